// ε-greedy: does what has paid best, but sometimes anything.
const CELL = 1, EPSILON = 0.1, RATE = 0.5, DISCOUNT = 0.95;

function agent(context) {
  const { actions, random, randomAction } = context;
  const moves = Array.from({ length: actions || 9 },
    (_, number) => (actions ? number : randomAction()));
  const table = {}; // For each cell, each move's worth q.
  const rowOf = (state) =>
    (table[state.map((x) => Math.floor(x / CELL))] ??=
      moves.map((action) => ({ action, q: 0 })));
  const value = (state) => Math.max(...rowOf(state).map((m) => m.q));
  let move;
  return {
    act(state) {
      const best = value(state), explores = random() < EPSILON;
      const some = rowOf(state).filter((m) => explores || m.q === best);
      move = some[Math.floor(random() * some.length)];
      return move.action;
    },
    observe({ reward, next, terminated }) {
      const future = terminated ? 0 : DISCOUNT * value(next);
      move.q += RATE * (reward + future - move.q);
    },
    value,
  };
}
