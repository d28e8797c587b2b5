// The task and its marking, for check.js and worker.js alike.

const EXPERIMENT = {
  world: {
    // prettier-ignore
    rows: [
      "############",
      "#S...#.....#",
      "#....#.....#",
      "#....#..#..#",
      "#.......#..#",
      "#.......#.G#",
      "############",
    ],
    moves: 8,
  },
  metric: { kind: "sight-euclid" },
  horizon: 30,
  episodes: 1000,
};
const SEEDS = [1, 2, 3];
/** To pass, the agent's mean regret must be below this share of the random agent's. */
const PASS = 0.75;

/** @param {import("sightline").Report[]} reports */
const meanRegret = (reports) => reports.reduce((sum, { regret }) => sum + Number(regret), 0) / reports.length;

/**
 * Sightline allows an agent that never learns, but here that can only be a slip.
 * @param {import("sightline").Agent} made
 */
function withObserve(made) {
  if (typeof made?.act !== "function" || typeof made.observe === "function") return made;
  throw new Error(`It has no function named observe, so it cannot learn. It has: ${Object.keys(made).join(", ")}.`);
}

/**
 * Throws a RunError if the agent goes wrong. The pictures are of the first seed.
 * @param {typeof import("sightline")} sightline
 * @param {typeof import("./agent.js").agent} agent
 * @param {(progress: string) => void} onProgress
 */
export function mark({ Run, regretSvg, run }, agent, onProgress = () => {}) {
  if (typeof agent !== "function") throw new Error("agent.js must export a function named agent.");
  const runs = SEEDS.map((seed) => new Run({ ...EXPERIMENT, seed }, { agent: (given) => withObserve(agent(given)) }));
  const yours = runs.map((one, place) => {
    for (let episode = 1; !one.isFinished; episode++) {
      onProgress(`Running seed ${place + 1} of ${SEEDS.length}, episode ${episode} of ${EXPERIMENT.episodes}…`);
      one.episode();
    }
    return one.report();
  });
  const chance = SEEDS.map((seed) => run({ ...EXPERIMENT, seed, agent: { kind: "random" } }));
  const regret = meanRegret(yours);
  const target = PASS * meanRegret(chance);
  const passes = regret < target;
  return {
    passes,
    verdict:
      `Mean regret over ${SEEDS.length} seeds: ${regret.toFixed(1)} (each run's is ${yours[0].regret_is}). ` +
      `To pass, get below ${target.toFixed(1)}. ${passes ? "Passed." : "Not yet."}`,
    pictures: { map: runs[0].mapSvg(), regret: regretSvg({ yours: yours[0], random: chance[0] }) },
  };
}
