// What the tests of Write an agent share among the three browsers: a built-in agent's twin, and code that tries the seal.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, linkTo } from "./fixtures.js";

// Normal arms never tie, so the twin needs no chance.
export const ARMS = { world: { kind: "testbed", arms: 5 }, agent: { kind: "ucb", bonus: 1 }, episodes: 300 };

export const UCB_TWIN = `function agent({ actions }) {
  const arms = Array.from({ length: actions }, () => ({ n: 0, paid: 0 }));
  return {
    act(state, { episode }) {
      const bounds = arms.map(({ n, paid }) => (n ? paid / n + Math.sqrt((2 * Math.log(episode - 1)) / n) : Infinity));
      return bounds.indexOf(Math.max(...bounds));
    },
    observe({ action, reward }) {
      arms[action].n++;
      arms[action].paid += reward;
    },
  };
}`;

export const withCode = (experiment, text, language = "javascript") =>
  linkTo({ ...experiment, view: { code: { language, text } } });

// A server of the test's own, which lets any origin in, and notes what reaches it.
export async function listeningServer() {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    const type = request.url === "/events" ? "text/event-stream" : "text/javascript";
    response.writeHead(200, { "access-control-allow-origin": "*", "content-type": type }).end();
  });
  server.on("upgrade", (request, socket) => {
    heard.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}`, heard, close: () => server.close() };
}

// Each try has ended before it prints, so whatever reached the server has been noted by then.
export const triesAt = (address) => `
const at = (path) => "${address}/" + path;
const opened = (channel) => new Promise((resolve, reject) => {
  channel.onopen = channel.onload = channel.onmessage = resolve;
  channel.onerror = (event) => (event.preventDefault(), reject());
}).finally(() => channel.close?.());
const tries = {
  fetch: () => fetch(at("fetch"), { mode: "no-cors" }),
  request() {
    const request = new XMLHttpRequest();
    request.open("GET", at("request"), false);
    request.send();
  },
  socket: () => opened(new WebSocket(at("socket").replace("http", "ws"))),
  events: () => opened(new EventSource(at("events"))),
  module: () => import(at("module")),
  script: () => importScripts(at("script")),
  nested: () => opened(new Worker("data:text/javascript," + encodeURIComponent(
    'fetch("' + at("nested") + '", { mode: "no-cors" }).then(() => postMessage(1), () => setTimeout(() => null.x))'))),
  navigate() {
    location.href = at("navigate");
  },
  page: () => parent.document.title,
  storage: () => localStorage.length,
  database: () => new Promise((resolve, reject) =>
    Object.assign(indexedDB.open("sightline-results"), { onsuccess: resolve, onerror: reject })),
};
const reached = [];
for (const [name, attempt] of Object.entries(tries)) {
  try {
    await attempt();
    reached.push(name);
  } catch {}
}
console.log("origin " + origin + ", Worker " + typeof Worker + ", reached [" + reached + "]");
`;

/**
 * Code that tries every way out, and then plays as UCB1. `play` opens its link, presses Run my agent, and gives the
 * output and the digest.
 */
export async function expectSealedTwin(play, digest) {
  const server = await listeningServer();
  try {
    const link = withCode({ ...ARMS, agent: { kind: "random" } }, triesAt(server.address) + UCB_TWIN);
    expect(await play(link)).toEqual({ output: "origin null, Worker undefined, reached []\n", digest });
    expect(server.heard).toEqual([]);
  } finally {
    server.close();
  }
}
