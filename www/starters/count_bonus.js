// A count bonus: a move pays extra while it is seldom tried.
const CELL = 1, BONUS = 1, RATE = 0.9, DISCOUNT = 0.9;
const UNTRIED = BONUS / (1 - DISCOUNT); // A bonus at every step.

function agent(context) {
  const { actions, randomAction } = context;
  const moves = Array.from({ length: actions || 9 },
    (_, number) => (actions ? number : randomAction()));
  const table = {}; // For each cell, each move's worth q.
  function best(state) {
    const cell = state.map((x) => Math.floor(x / CELL));
    const row = (table[cell] ??=
      moves.map((action) => ({ action, q: UNTRIED, tries: 0 })));
    return row.reduce((a, b) => (b.q > a.q ? b : a));
  }
  let move;
  return {
    act(state) {
      move = best(state);
      return move.action;
    },
    observe({ reward, next, terminated }) {
      move.tries += 1;
      const bonus = BONUS / Math.sqrt(move.tries);
      const future = terminated ? 0 : DISCOUNT * best(next).q;
      move.q += RATE * (reward + bonus + future - move.q);
    },
    value: (state) => best(state).q,
  };
}
