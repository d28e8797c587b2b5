// How a recorded run stands against a random walker's, in the same world and with the same seed.

import { share } from "../engine/pool.js";
import { inFigures } from "../homework/dialog-parts.js";
import { withStandIn } from "./setup.js";

/** @import { Opened } from "../app/opened.js" */

/** With fewer, few agents have time to learn. */
const FEW_EPISODES = 100;

/**
 * @param {Pick<Opened, "link" | "episodes">} recording
 * @param {{ value: number, precision: string }} regret Of its whole run.
 */
export async function standingInWords({ link, episodes }, { value, precision }) {
  const errands = [{ totalReward: link }, { totalReward: withStandIn(link) }];
  /** @type {number[]} */
  const earned = [];
  await share(errands, (/** @type {number} */ total) => earned.push(total));
  // Both regrets are measured from one optimum.
  const lead = earned[0] - earned[1];
  const figures = `Your agent's regret is ${inFigures(value)} (${precision})`;
  if (lead === 0) return `**Level with a random walker.** ${figures}. Lower is better.`;
  const both = `${figures}, and the walker's is ${inFigures(value + lead)} (${precision}), with the same seed.`;
  if (lead > 0) return `**It beats a random walker.** ${both}`;
  const hint =
    episodes < FEW_EPISODES
      ? " Learning may need more episodes, which are under World."
      : ` Your agent earned ${inFigures(earned[0])} in all. If it seldom finds reward, see how the starter **A count bonus** explores.`;
  return `**A random walker does better.** ${both}${hint}`;
}
