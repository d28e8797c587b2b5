// Serves the playground on this machine only.

import { once } from "node:events";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { DIST } from "./files.js";

/** @param {string[]} args */
export async function perform(args) {
  const { port } = parseArgs({ args, options: { port: { type: "string", default: "8080" } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`--port must be a whole number from 0 to 65535, not "${port}".`);
  }
  const server = createServer(sirv(DIST)).listen(Number(port), "127.0.0.1");
  await once(server, "listening").catch(({ message }) => {
    throw new Error(`cannot listen on port ${port}: ${message}. Choose another with --port.`);
  });
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Sightline is at http://127.0.0.1:${address.port}/`);
}
