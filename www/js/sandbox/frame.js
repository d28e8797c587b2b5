// The seal: a worker inside a frame that has no origin, and whose policy allows no network. The worker inherits both.

import { element } from "../ui/dom.js";

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";

/** A frame with no origin can fetch nothing, so the worker's real script comes in a message. */
const FIRST_SCRIPT = "onmessage = ({ data, ports }) => { onmessage = null; self.port = ports[0]; (0, eval)(data); }";

const FRAME_SCRIPT = `onmessage = ({ source, data: { script, type }, ports: [port, alarm] }) => {
  if (source !== parent) return;
  onmessage = null;
  self.worker = new Worker(${JSON.stringify(`data:text/javascript,${encodeURIComponent(FIRST_SCRIPT)}`)}, { type });
  worker.onerror = (event) => { event.preventDefault(); alarm.postMessage(event.message ?? ""); };
  worker.postMessage(script, [port]);
}`;

/**
 * @param {string} script It finds its end of the channel in `self.port`.
 * @param {WorkerType} type
 * @param {(cause: string) => void} onFailure
 * @returns The page's end of the channel, and what ends the worker, whatever it is doing.
 */
export function sealedWorker(script, type, onFailure) {
  const [channel, alarm] = [new MessageChannel(), new MessageChannel()];
  alarm.port1.onmessage = ({ data }) => onFailure(String(data));
  const frame = element("iframe", { sandbox: "allow-scripts", hidden: "", title: "The sandbox for your code" });
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
  // It has no origin to name.
  const begin = () => frame.contentWindow?.postMessage({ script, type }, "*", [channel.port2, alarm.port2]);
  frame.addEventListener("load", begin, { once: true });
  document.body.append(frame);
  return {
    port: channel.port1,
    end() {
      channel.port1.close();
      alarm.port1.close();
      frame.remove();
    },
  };
}
