// The runs of a study whose entries are code: each is played in a sandbox, and scored from its recording.

import { Study } from "../../pkg/sightline.js";
import { Sandbox, faultInWords } from "../sandbox/sandbox.js";
import { record } from "./recording.js";
import { Scorer } from "./scorer.js";

/** @import { StudyDocument } from "../engine/types.js" */

/**
 * Throws at the first fault of any code.
 * @template {{ study: string, run: number }} Task
 * @param {Task[]} errands Of one study. The user must have allowed their code.
 * @param {(outcome: string, errand: Task) => void} onOutcome
 * @param {AbortSignal} signal
 */
export async function performCodeRuns(errands, onOutcome, signal) {
  if (signal.aborted) return;
  const study = Study.fromText(errands[0].study);
  /** @type {StudyDocument} */
  const { entries } = JSON.parse(study.json());
  const scorer = new Scorer();
  /** @type {Sandbox | undefined} */
  let sandbox;
  const end = () => [sandbox, scorer].forEach((worker) => worker?.end());
  signal.addEventListener("abort", end);
  try {
    for (const [place, { code, label }] of entries.entries()) {
      const own = errands.filter(({ run }) => run % entries.length === place);
      if (!code || own.length === 0) continue;
      sandbox?.end();
      sandbox = new Sandbox(code.language);
      for (const errand of own) {
        const setup = study.experiment(errand.run);
        const link = setup?.link() ?? "";
        setup?.free();
        const { recording, fault } = await record(sandbox, { text: code.text, link, needsAgent: false });
        const recorded = recording?.link();
        recording?.free();
        if (fault) throw new Error(`${label}: ${faultInWords(fault)}`);
        onOutcome(await scorer.ask({ ...errand, recorded }), errand);
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    end();
    study.free();
  }
}
