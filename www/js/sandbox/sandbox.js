// The page's side of running code. All that it keeps of a run is the actions, which it then replays for itself.

import { moduleBytes, sandboxScript } from "../engine/sources.js";
import { messageOf } from "../ui/dom.js";
import { sealedWorker } from "./frame.js";
import { MOST_PRINTED, MOST_SHOWN } from "./limits.js";
import { fetchPython } from "./python-files.js";

/** @import { Code } from "../engine/types.js" */
/** @import { Ending, Fault, Job, Message, Order, Played } from "./types.js" */

const RUNAWAY = `The code printed more than ${MOST_PRINTED.toLocaleString("en")} characters, so the run was ended. Print less often.`;
const MAX_MESSAGE = 1000;

/** The worker's script and the core. A compiled module cannot be sent to another origin. @type {Promise<[string, BufferSource]> | undefined} */
let parts;

export class Sandbox {
  language;
  /** @type {ReturnType<typeof sealedWorker> | undefined} */
  #worker;
  /** Settles when the worker has done all that it was told. @type {Promise<unknown>} */
  #turn;
  /** Settles when it can take its first run, or has ended. */
  ready;
  isReady = false;
  /** Why it has ended. @type {Fault | undefined} */
  #cause;
  /** Settles the wait that is under way. @type {(ending: Ending) => void} */
  #interrupt = () => {};

  /**
   * It starts at once, and runs nothing until it is asked to.
   * @param {Code["language"]} language
   * @param {(share: number) => void} onDownload Of Python.
   */
  constructor(language, onDownload = () => {}) {
    this.language = language;
    this.ready = this.#turn = this.#start(onDownload).catch((error) => this.end(messageOf(error)));
  }

  get hasEnded() {
    return this.#cause !== undefined;
  }

  /**
   * Never throws. What went wrong is in the result, with the actions so far.
   * @param {Job} job
   * @param {{ steps: number, onOutput?: (text: string) => void, onSteps?: (steps: number) => void }} watch `steps` are the whole run's.
   * @returns {Promise<Played>}
   */
  async run(job, { steps, onOutput, onSteps }) {
    const actions = new Float64Array(steps);
    let [taken, printed] = [0, 0];
    /** @type {Pick<Played, "hasAgent" | "hasMetric" | "doubt">} */
    const known = { hasAgent: true, hasMetric: false };
    const ending = await this.#inTurn({ type: "run", ...job }, (message) => {
      if (message.type === "began") {
        known.hasAgent = job.needsAgent || Boolean(message.hasAgent);
        known.hasMetric = Boolean(message.hasMetric);
      } else if (message.type === "actions") {
        actions.set(message.actions, taken);
        taken += message.actions.length;
        onSteps?.(taken);
      } else if (message.type === "output" && printed <= MOST_SHOWN) {
        const text = String(message.text).slice(0, MOST_SHOWN + 1 - printed);
        printed += text.length;
        onOutput?.(text);
      } else if (message.type === "doubt") known.doubt = checked(message.fault);
      else if (message.type === "runaway") this.end(RUNAWAY);
    });
    const fault = ending.fault ?? (taken === steps ? undefined : { message: "The run stopped before its end." });
    return { ...known, actions: actions.subarray(0, taken), hasValues: Boolean(ending.hasValues), fault };
  }

  /**
   * Works for a moment toward the map of the latest run's values.
   * @param {number} cursor The steps of the whole run that its agent has been told.
   */
  look(cursor) {
    return this.#inTurn({ type: "look", cursor });
  }

  /** @param {string} message What a run that is under way is told. */
  end(message = "Stopped.") {
    this.#cause ??= { message };
    this.#worker?.end();
    this.#interrupt({ fault: this.#cause });
  }

  /** @param {(share: number) => void} onDownload */
  async #start(onDownload) {
    parts ??= Promise.all([sandboxScript(), moduleBytes()]);
    parts.catch(() => (parts = undefined));
    const isPython = this.language === "python";
    const ended = new Promise((resolve) => (this.#interrupt = resolve));
    const fetched = Promise.all([parts, isPython ? fetchPython(onDownload) : undefined]);
    await Promise.race([fetched, ended]);
    if (this.#cause) return;
    const [[script, core], python] = await fetched;
    // Pyodide needs a module worker, and Chromium starts none from a file.
    this.#worker = sealedWorker(script, isPython ? "module" : "classic", (cause) =>
      this.end(`The sandbox failed. ${cause}`),
    );
    await this.#ask({ type: "start", core, python });
    this.isReady = true;
  }

  /**
   * @param {Order} order
   * @param {(message: Message) => void} [hear]
   */
  #inTurn(order, hear) {
    const ending = this.#turn.then(() => this.#ask(order, hear));
    this.#turn = ending;
    return ending;
  }

  /**
   * @param {Order} order
   * @param {(message: Message) => void} [hear] It may throw at nonsense.
   * @returns {Promise<Ending>}
   */
  async #ask(order, hear) {
    const port = this.#worker?.port;
    if (this.#cause || !port) return { fault: this.#cause };
    return new Promise((resolve) => {
      this.#interrupt = resolve;
      port.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
        try {
          if (data.type !== "done") return hear?.(data);
          const fault = data.fault && checked(data.fault);
          port.onmessage = null;
          resolve({ ...data, fault });
          if (data.fault?.isFatal) this.end(fault?.message);
        } catch {
          this.end("The code has interfered with its sandbox.");
        }
      };
      port.postMessage(order);
    });
  }
}

/**
 * @param {Fault} fault As the sandbox gave it.
 * @returns {Fault}
 */
const checked = ({ message, line, method }) => ({
  message: String(message).slice(0, MAX_MESSAGE),
  line: Number.isInteger(line) ? line : undefined,
  method: String(method ?? "").match(/^\w{1,80}$/)?.[0],
});

/** @param {Fault} fault */
export const faultInWords = ({ message, line }) => (line ? `Line ${line}: ${message}` : message);
