// A run of code is shown and shared as a recording. Its setup is the experiment that the code was run in.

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
  const { experiment, episodes, view } = document;
  if (!view.code || !isRecording(document)) return undefined;
  return experiment.withAgent(JSON.stringify(view.code.agent ?? STAND_IN), view.code.episodes ?? episodes);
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
