# A random walker. Can you earn more than it does?
# "Start from…", above, has agents that learn.
class Agent:
    def __init__(self, context):
        self.context = context

    # Chooses an action, from 0 to context.actions - 1.
    # In a maze, state is (x, y), and action 0 goes right.
    def act(self, state, step):
        return self.context.random_action()

    # Is told experience.state, .action, .reward and .next.
    def observe(self, experience):
        pass
