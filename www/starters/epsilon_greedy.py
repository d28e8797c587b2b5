# ε-greedy: does what has paid best, but sometimes anything.
CELL, EPSILON, RATE, DISCOUNT = 1, 0.1, 0.5, 0.95


class Agent:
    def __init__(self, context):
        self.random, self.table = context.random, {}
        self.moves = list(range(context.actions))
        if not self.moves:  # The actions are continuous.
            self.moves = [context.random_action() for _ in range(9)]

    def row(self, state):  # Each move's worth in this cell.
        cell = tuple(x // CELL for x in state)
        return self.table.setdefault(cell, [0.0] * len(self.moves))

    def value(self, state, step=0):
        return max(self.row(state))

    def act(self, state, step):
        q, explores = self.row(state), self.random() < EPSILON
        some = [m for m in range(len(q)) if explores or q[m] == max(q)]
        self.move = some[int(self.random() * len(some))]
        return self.moves[self.move]

    def observe(self, e):
        future = 0 if e.terminated else DISCOUNT * self.value(e.next)
        q = self.row(e.state)
        q[self.move] += RATE * (e.reward + future - q[self.move])
