// The file to change. It holds Q-learning on a cover: states within RADIUS of a centre share one row of values.
// It explores only by chance, so it seldom finds the goal.

const RADIUS = 0.7;
const DITHER = 0.1;
const RATE = 0.5;
const DISCOUNT = 0.9;
const FIRST_GUESS = 0;

/**
 * @param {import("sightline").Equipment} equipment
 * @returns {import("sightline").Agent}
 */
export function agent({ actions, distance, random, randomAction }) {
  /** @type {{ centre: import("sightline").State, values: number[] }[]} */
  const cover = [];

  /** @param {import("sightline").State} state */
  function valuesAt(state) {
    const near = cover.find(({ centre }) => distance(centre, state) <= RADIUS);
    if (near) return near.values;
    const values = Array(actions).fill(FIRST_GUESS);
    cover.push({ centre: state, values });
    return values;
  }

  return {
    act(state) {
      if (random() < DITHER) return randomAction();
      const values = valuesAt(state);
      const best = [...values.keys()].filter((action) => values[action] === Math.max(...values));
      return best[Math.floor(random() * best.length)];
    },

    observe({ state, action, reward, next }) {
      const values = valuesAt(state);
      const target = reward + DISCOUNT * Math.max(...valuesAt(next));
      values[action] += RATE * (target - values[action]);
    },
  };
}
