// The npm package, packed and installed outside the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "./fixtures.js";

export const test = base.extend({
  // A copy of the homework starter, with the package installed in it.
  homework: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "sightline-"));
      const npm = (words, cwd) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" }).trim();
      // dist/ is built already.
      const tarball = npm(["pack", "--ignore-scripts", "--pack-destination", folder]);
      writeFileSync(join(folder, "package.json"), "{}");
      npm(["install", "--prefer-offline", "--no-audit", `./${tarball}`], folder);
      cpSync(join(folder, "node_modules/sightline/examples/homework"), folder, { recursive: true });
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
});
