// Rewrites scripts and styles for the oldest browsers that Sightline supports.

import { readFile } from "node:fs/promises";
import { transform } from "lightningcss";

/** As docs/hosting.md explains them, and as www/index.html checks and names them. */
export const OLDEST = { chrome: "111", firefox: "121", safari: "16.4" };

/** Lightning CSS takes a version as one number, with a byte for each part. */
const STYLE_TARGETS = Object.fromEntries(
  Object.entries(OLDEST).map(([browser, version]) => {
    const [major, minor = 0] = version.split(".").map(Number);
    return [browser, (major << 16) | (minor << 8)];
  }),
);

/**
 * By Lightning CSS, since esbuild cannot rewrite `light-dark()`, nor any style that a script imports as text.
 * @type {import("esbuild").Plugin}
 */
const OLDER_STYLES = {
  name: "older-styles",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, async ({ path, with: { type } }) => {
      const { code } = transform({ filename: path, code: await readFile(path), targets: STYLE_TARGETS, minify: true });
      return { contents: code, loader: type === "text" ? "text" : "css" };
    }),
};

/** Options for esbuild. */
export const FOR_OLDEST = {
  target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
  plugins: [OLDER_STYLES],
};

/** For the scripts that must get as far as telling a browser that it is too old. */
export const EARLY_SYNTAX = "es2017";
