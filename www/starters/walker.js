// A random walker. Can you earn more than it does?
// "Start from…", above, has agents that learn.
function agent(context) {
  return {
    // Chooses an action, from 0 to context.actions - 1.
    // In a maze, state is [x, y], and action 0 goes right.
    act(state) {
      return context.randomAction();
    },

    // Is told what each step paid, and where it led.
    observe({ state, action, reward, next }) {},
  };
}
