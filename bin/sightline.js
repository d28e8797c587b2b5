#!/usr/bin/env node
// `npx sightline`: serves the playground on this machine only.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE =
  "Usage: npx sightline [--port N]\nServes the playground. The default port is 8080, and 0 picks a free one.\n" +
  "Commands such as run, show and link belong to the native program of this name, which cargo install gives.";

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(`sightline: ${message}`);
  process.exit(2);
}

function options() {
  try {
    return parseArgs({ options: { port: { type: "string", default: "8080" }, help: { type: "boolean" } } }).values;
  } catch (error) {
    return refuse(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  }
}

const { port, help } = options();
if (help) {
  console.log(USAGE);
} else if (!/^\d+$/.test(port) || Number(port) > 65535) {
  refuse(`--port must be a whole number from 0 to 65535, not "${port}".`);
} else {
  const server = createServer(sirv(fileURLToPath(new URL("../dist", import.meta.url))));
  server.on("error", ({ message }) => refuse(`cannot listen on port ${port}: ${message}. Choose another with --port.`));
  server.listen(Number(port), "127.0.0.1", () => {
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    console.log(`Sightline is at http://127.0.0.1:${address.port}/`);
  });
}
