// Python, by Pyodide. bridge.py is the other half. States cross as numbers, since a call with only numbers is quick.

import { source } from "sightline:bridge";
import { reasonOf } from "../../api/errors.js";

/** @import { Equipment, State } from "../../api/api.js" */
/** @import { CodeAgent, Language, PythonFiles } from "../types.js" */
/** @import { Output } from "./output.js" */

/**
 * @param {PythonFiles} files
 * @param {Output} output
 * @returns {Promise<Language>}
 */
export async function loadPython(files, output) {
  const pyodide = await startPyodide(files);
  if (files["numpy.whl"]) pyodide.FS.writeFile("/numpy.whl", new Uint8Array(files["numpy.whl"]));
  pyodide.FS.writeFile("bridge.py", source);
  const bridge = pyodide.pyimport("bridge");
  bridge.install((/** @type {string} */ text) => output.write(text));
  return {
    wants: { agent: "class Agent", metric: "def metric(a, b)" },
    async define(text, seed) {
      const program = bridge.Program(text, seed);
      const { measure } = program;
      return {
        agent: program.has_agent ? (equipment) => adapted(program, equipment) : undefined,
        metric: program.has_metric ? (a, b) => measure(...a, ...b) : undefined,
      };
    },
    explain(thrown) {
      const isOfPython = thrown instanceof pyodide.ffi.PythonError;
      return isOfPython ? JSON.parse(bridge.explain()) : { message: reasonOf(thrown) };
    },
  };
}

/** @param {PythonFiles} files */
async function startPyodide(files) {
  const text = (/** @type {string} */ name) => new TextDecoder().decode(files[name]);
  const imported = (/** @type {string} */ name) =>
    import(`data:text/javascript;charset=utf-8,${encodeURIComponent(`${text(name)}\n//# sourceURL=${name}`)}`);
  const [{ loadPyodide }, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const sealedFetch = fetch;
  // Pyodide fetches its other two files, and here they are in hand already.
  self.fetch = async (address) =>
    new Response(files[String(address).replace(/.*\//, "")], { headers: { "content-type": "application/wasm" } });
  try {
    const lockFileContents = text("pyodide-lock.json");
    return await loadPyodide({ indexURL: "held://python/", createPyodideModule: runtime.default, lockFileContents });
  } finally {
    self.fetch = sealedFetch;
  }
}

/**
 * @param {any} program
 * @param {Equipment} equipment
 * @returns {CodeAgent}
 */
function adapted(program, { distance, pairDistance, features, ...rest }) {
  /** @type {State[]} */
  const states = [];
  /** @type {Map<string, number>} */
  const numbers = new Map();
  const player = program.player({
    ...rest,
    distance: (/** @type {number} */ a, /** @type {number} */ b) => distance(states[a], states[b]),
    distances: (/** @type {number} */ a, /** @type {number[]} */ ...others) =>
      Float64Array.from(others, (b) => distance(states[a], states[b])),
    pairDistance: (/** @type {number[]} */ ...[a, actionA, b, actionB]) =>
      pairDistance({ state: states[a], action: actionA }, { state: states[b], action: actionB }),
    features: (/** @type {number} */ state, /** @type {number} */ action) =>
      Float64Array.from(features({ state: states[state], action })),
  });
  const { show, act, observe, value } = player;
  /** @type {string[]} */
  const methods = player.methods.toJs();

  /** @param {State} state */
  function numberOf(state) {
    const key = state.join();
    const known = numbers.get(key);
    if (known !== undefined) return known;
    show(...state);
    numbers.set(key, states.length);
    return states.push(state) - 1;
  }

  const learns = methods.includes("observe");
  /** The state that was last acted in. */
  let here = 0;
  return {
    methods,
    act: (state, { step }) => act((here = numberOf(state)), step - 1),
    observe({ episode, step, action, reward, next, terminated = false }) {
      if (learns) observe(episode - 1, step - 1, here, action, reward, numberOf(next), terminated);
    },
    value: methods.includes("value") ? (state, step) => value(numberOf(state), step - 1) : undefined,
  };
}
