// A state shares the counts of its nearest neighbour, by the metric.
const RADIUS = 0.9, BONUS = 1, RATE = 0.9, DISCOUNT = 0.9;
const UNTRIED = BONUS / (1 - DISCOUNT); // A bonus at every step.

function agent(context) {
  const { actions, randomAction, distance } = context;
  const moves = Array.from({ length: actions || 9 },
    (_, number) => (actions ? number : randomAction()));
  const states = [], rows = [];
  function best(state, keepsIt) {
    const gaps = states.map((other) => distance(state, other));
    const gap = Math.min(...gaps);
    const row = gap <= RADIUS ? rows[gaps.indexOf(gap)]
      : moves.map((action) => ({ action, q: UNTRIED, tries: 0 }));
    if (gap > RADIUS && keepsIt) states.push(state), rows.push(row);
    return row.reduce((a, b) => (b.q > a.q ? b : a));
  }
  let move;
  return {
    act: (state) => (move = best(state, true)).action,
    observe({ reward, next, terminated }) {
      move.tries += 1;
      const bonus = BONUS / Math.sqrt(move.tries);
      const future = terminated ? 0 : DISCOUNT * best(next).q;
      move.q += RATE * (reward + bonus + future - move.q);
    },
    value: (state) => best(state).q,
  };
}
