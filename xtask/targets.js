// Rewrites scripts and styles for the oldest browsers that Sightline supports.

import { readFile } from "node:fs/promises";
import { transform } from "lightningcss";

/**
 * The first versions with all four features that www/index.html checks for, by MDN's compatibility data. That page and
 * docs/hosting.md name them.
 *
 * | Feature          | Used for               | Chrome | Firefox | Safari |
 * | WebAssembly SIMD | The core               | 91     | 89      | 16.4   |
 * | OffscreenCanvas  | Drawing, and PNG files | 69     | 105     | 16.4   |
 * | :has()           | Layout                 | 105    | 121     | 15.4   |
 * | color-mix()      | Tinted panels          | 111    | 113     | 16.2   |
 *
 * Newer features do not raise them. The build rewrites `light-dark()` and nested CSS, a browser without popovers fetches
 * a polyfill, and without anchor positioning the More menu opens in the middle of the screen.
 */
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

/** For the scripts that must get as far as telling a browser that it is too old. The element also needs custom elements. */
export const EARLY_SYNTAX = "es2017";
