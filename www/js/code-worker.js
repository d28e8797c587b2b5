// The sandbox's thread, in which users' code runs. The page trusts nothing that it says.

import { initSync } from "../pkg/sightline.js";
import { loadJavaScript } from "./sandbox/inside/javascript.js";
import { Output } from "./sandbox/inside/output.js";
import { play } from "./sandbox/inside/play.js";
import { loadPython } from "./sandbox/inside/python.js";
import { SecondAgent } from "./sandbox/inside/second-agent.js";
import { messageOf } from "./ui/dom.js";

/** @import { Language, Message, Order } from "./sandbox/types.js" */

/** The frame has left it here. */
const { port } = /** @type {{ port: MessagePort }} */ (/** @type {unknown} */ (self));
const post = (/** @type {Message} */ message) => port.postMessage(message);
const output = new Output(post);

/** @type {Language} */
let language;
/** Of the latest run. @type {SecondAgent | undefined} */
let second;

// What the code leaves for later has no run to end.
for (const type of ["error", "unhandledrejection"]) addEventListener(type, (event) => event.preventDefault());

// An agent cannot wait for another thread, and Firefox can freeze a worker that starts one.
Reflect.deleteProperty(self, "Worker");

port.onmessage = async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  try {
    post({ type: "done", ...(await obey(order)) });
  } catch (error) {
    post({ type: "done", fault: { message: messageOf(error), isFatal: true } });
  }
};

/** @param {Order} order */
async function obey(order) {
  if (order.type === "start") {
    initSync({ module: order.core });
    language = order.python ? await loadPython(order.python, output) : loadJavaScript(output);
    return {};
  }
  output.begin({ isHeard: order.type === "run" });
  if (order.type === "look") return (await second?.look(order.cursor)) ?? {};
  second?.free();
  const { actions, ...ending } = await play(language, order, post);
  second = new SecondAgent(language, order, actions);
  return ending;
}
