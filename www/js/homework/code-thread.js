// Marks answers to a task that asks for an agent. The recording in a student's link counts for nothing: their code is run
// afresh on the lecturer's cases, in a sandbox that no other student's code has been in.

import { Experiment } from "../../pkg/sightline.js";
import { show, withExperiment } from "../api/experiment.js";
import { opened } from "../app/opened.js";
import { record } from "../code/recording.js";
import { Scorer } from "../code/scorer.js";
import { setupLink, withStandIn } from "../code/setup.js";
import { Sandbox, faultInWords } from "../sandbox/sandbox.js";
import { messageOf } from "../ui/dom.js";
import { inFigures } from "./dialog-parts.js";

/** @import { Report, Task, Verdict } from "../api/api.js" */
/** @import { Thread } from "../marking/marker.js" */

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {object} fields They take the place of the attempt's.
 */

/** From the least sure. */
const PRECISIONS = /** @type {const} */ (["estimate", "lower bound", "exact"]);

/**
 * @param {Task} task
 * @param {Case[]} cases
 * @returns {Promise<Thread>}
 */
export async function startCodeThread(task, cases) {
  const scorer = new Scorer();
  /** @type {Sandbox | undefined} */
  let sandbox;
  // The agent is settled here, so what is left to judge is the other edits and the figure.
  const rules = JSON.stringify({ ...task, code: undefined, may_change: [...task.may_change, "agent"] });
  const figure = task.goal.figure ?? "regret";

  /**
   * @param {string} link
   * @returns {Promise<Verdict>}
   */
  async function judge(link) {
    const answer = opened(Experiment.fromLink(link));
    const setup = show(withStandIn(setupLink(answer)));
    answer.experiment.free();
    const { code } = answer.view;
    if (!code) throw new Error("This link holds no code.");
    /** @type {(scores: object | null) => Verdict} */
    const verdict = (scores) => withExperiment(setup, (attempt) => attempt.judged(rules, JSON.stringify(scores)));
    const unrun = verdict(null);
    if (unrun.edits.some(({ isAllowed }) => !isAllowed)) return unrun;

    sandbox = new Sandbox(code.language);
    /** @type {Report["measures"][string][]} */
    const results = [];
    for (const { name, fields } of cases) {
      const job = { text: code.text, link: withExperiment({ ...setup, ...fields }, (each) => each.link()) };
      const { recording, fault } = await record(sandbox, { ...job, needsAgent: true });
      const recorded = recording?.link() ?? "";
      recording?.free();
      if (fault) throw new Error(`On ${name}: ${faultInWords(fault)}`);
      const measured = (await scorer.ask({ report: recorded })).measures[figure];
      if (!measured) return verdict({});
      results.push(measured);
    }
    const value = results.reduce((sum, result) => sum + result.value, 0) / results.length;
    const precision = PRECISIONS.find((kind) => results.some((result) => result.precision === kind));
    const judged = verdict({ [figure]: { value, precision: precision ?? results[0].precision } });
    const each = results.map((result, place) => `${inFigures(result.value)} on ${cases[place].name}`);
    return { ...judged, words: `${judged.words} That is the mean of ${each.join("; ")}.` };
  }

  return {
    judge: (link) =>
      judge(link)
        .then(
          (answer) => ({ answer }),
          (error) => ({ error: messageOf(error), isCrash: false }),
        )
        .finally(() => sandbox?.end()),
    end: () => [sandbox, scorer].forEach((worker) => worker?.end()),
  };
}
