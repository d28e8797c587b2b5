// A run of code is shown and shared as a recording. Its setup is the experiment that the code was run in.

import { Experiment } from "../../pkg/sightline.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { Code, LinkView } from "../engine/types.js" */

/** It holds the place of the code's agent. */
export const STAND_IN = { kind: "random" };

/** @param {Pick<Opened, "agent">} document */
export const isRecording = ({ agent }) => agent.name !== undefined;

/** A task's starter stands until it is edited. @param {LinkView} view */
export const codeIn = (view) => view.code ?? view.task?.code;

/** Without what it says of a recording. @type {(code: Code) => Code} */
export const bare = ({ language, text }) => ({ language, text });

/**
 * @param {Opened} document
 * @returns Nothing, unless it is a recording with code beside it.
 */
export function setupOf(document) {
  const { experiment, view } = document;
  if (!view.code || !isRecording(document)) return undefined;
  const { agent, changes, episodes = document.episodes } = view.code;
  const plain = experiment.withAgent(JSON.stringify(STAND_IN), episodes);
  if (!agent && !changes) return plain;
  try {
    const fields = JSON.parse(plain.json());
    const whole = Experiment.fromText(
      JSON.stringify({ ...fields, agent: agent ?? STAND_IN, changes: changes ?? fields.changes }),
    );
    plain.free();
    return whole;
  } catch {
    // The core checks only their shape, and a link may hold anything.
    return plain;
  }
}

/**
 * The link of the same run by a random walker.
 * @param {string} link
 */
export function withStandIn(link) {
  const experiment = Experiment.fromLink(link);
  const standIn = experiment.withAgent(JSON.stringify(STAND_IN), JSON.parse(experiment.json()).episodes);
  const result = standIn.link();
  [experiment, standIn].forEach((each) => each.free());
  return result;
}

/**
 * The link of its setup, or else its own.
 * @param {Opened} document
 */
export function setupLink(document) {
  const setup = setupOf(document);
  const link = setup?.link() ?? document.link;
  setup?.free();
  return link;
}
