// Runs the editor's code in the Lab's experiment, and gives the Lab the recording.

import { show } from "../api/experiment.js";
import { floorLayer, layerSwitches, toggled } from "../lab/layer-list.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { record } from "./recording.js";
import { setupLink, withStandIn } from "./setup.js";
import { ValueMap } from "./value-map.js";

/** @import { Store } from "../app/store.js" */
/** @import { Code, Snapshot } from "../engine/types.js" */
/** @import { Fault, Played } from "../sandbox/types.js" */

/**
 * @typedef {object} Listener
 * @property {(words: string, share?: number) => void} progress The words are empty when there is nothing to wait for.
 * @property {(text: string) => void} output
 * @property {(fault: Fault) => void} failOfValue
 * @property {() => void} redraw
 */

const VALUE = "value";
/** Milliseconds for which a run waits for a map of values. One that takes longer may never end. */
const PATIENCE = 1000;
const STUCK = "The value method did not end.";

export class CodeRunner {
  #store;
  #listener;
  /** @type {Sandbox | undefined} */
  #sandbox;
  /** Stands for the run that is under way. @type {object | undefined} */
  #running;
  /** The map of the latest run's values, and that run's link. @type {{ map: ValueMap, link: string } | undefined} */
  #values;
  #hasOfferedValues = false;

  /**
   * @param {Store} store
   * @param {Listener} listener
   */
  constructor(store, listener) {
    this.#store = store;
    this.#listener = listener;
  }

  get isRunning() {
    return this.#running !== undefined;
  }

  /**
   * Gets a sandbox ready, so that a run need not wait for it. It runs nothing.
   * @param {Code["language"]} language
   */
  prepare(language) {
    if (this.#sandbox?.language === language && !this.#sandbox.hasEnded) return this.#sandbox;
    this.close();
    const tell = (/** @type {string} */ words, /** @type {number | undefined} */ share = undefined) =>
      this.#sandbox === sandbox && this.#listener.progress(words, share);
    const sandbox = new Sandbox(language, (share) =>
      share < 1 ? tell("Downloading Python…", share) : tell("Starting Python…"),
    );
    this.#sandbox = sandbox;
    if (language === "python") tell("Starting Python…");
    sandbox.ready.then(() => tell(this.isRunning ? "Running…" : ""));
    return sandbox;
  }

  /**
   * @param {Code} code
   * @param {boolean} amends Whether it follows an edit, and is one step of the history with that.
   * @returns {Promise<Played | undefined>} Nothing if something else has taken its place.
   */
  async run(code, amends) {
    if (this.isRunning) this.close();
    const { map } = this.#values ?? {};
    this.#dropValues();
    const sandbox = this.prepare(code.language);
    const running = (this.#running = {});
    if (code.language !== "python" || sandbox.isReady) this.#listener.progress("Running…");
    const impatience = setTimeout(() => map?.isBusy && this.#running === running && sandbox.end(STUCK), PATIENCE);

    const link = setupLink(this.#store.experiment);
    const job = { text: code.text, link, needsAgent: Boolean(this.#store.experiment.view.task?.code) };
    const { recording, ...played } = await record(sandbox, job, {
      onOutput: this.#listener.output,
      onShare: (share) => this.#listener.progress("Running…", share),
    });
    clearTimeout(impatience);
    if (this.#running !== running) return void recording?.free();
    this.#running = undefined;
    if (played.fault?.message === STUCK) return this.run(code, amends);
    this.#listener.progress("");
    if (!recording) return played;

    this.#store.takeRecording(recording, { ...code, ...lostBy(played, link) }, amends);
    if (played.hasValues && !sandbox.hasEnded) this.#offerValues(sandbox);
    return played;
  }

  /** The run keeps the episodes that it has finished. */
  stop() {
    if (this.isRunning) this.#sandbox?.end("Stopped.");
  }

  /** Gives up any run, and keeps nothing of it. */
  abandon() {
    if (this.isRunning) this.close();
  }

  /** The same, and frees the sandbox. */
  close() {
    this.#dropValues();
    this.#sandbox?.end();
    this.#sandbox = this.#running = undefined;
    this.#listener.progress("");
  }

  /** @param {Snapshot} snapshot */
  withValues(snapshot) {
    const { map, link } = this.#values ?? {};
    const isShown = link === this.#store.experiment.link && floorLayer(this.#store.view.layers)?.name === VALUE;
    if (map && isShown) return map.drawnOn(snapshot);
    map?.hide();
    return snapshot;
  }

  /** @param {Sandbox} sandbox */
  #offerValues(sandbox) {
    const store = this.#store;
    const { redraw, failOfValue: fail } = this.#listener;
    this.#values = { map: new ValueMap(sandbox, { redraw, fail }), link: store.experiment.link };
    const layer = layerSwitches().find(({ name }) => name === VALUE);
    // Only once, so that the layer stays off if the user turns it off.
    if (layer && !this.#hasOfferedValues && !floorLayer(store.view.layers))
      store.setView({ layers: toggled(store.view.layers, layer) });
    this.#hasOfferedValues = true;
    redraw();
  }

  #dropValues() {
    this.#values?.map.end();
    this.#values = undefined;
  }
}

/**
 * What the next run needs of the setup, and the recording does not have.
 * @param {Played} played
 * @param {string} link Of the setup.
 */
function lostBy({ actions, hasAgent }, link) {
  const { agent, changes, episodes, horizon } = show(hasAgent ? withStandIn(link) : link);
  const isWhole = actions.length === episodes * horizon;
  return { ...(!hasAgent && { agent, changes }), ...(!isWhole && { episodes, changes }) };
}
