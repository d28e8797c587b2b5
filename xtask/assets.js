// Bundles into dist/assets/, where each file's name holds a hash of its contents, so that no cache can mix two releases.

import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";
import { FOR_OLDEST } from "./targets.js";

const FOLDER = "dist/assets";

/**
 * @param {string[]} entries
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string[]>} The name that each entry was given.
 */
export async function bundleAssets(entries, options = {}) {
  const { metafile } = await build({
    ...FOR_OLDEST,
    entryPoints: entries,
    outdir: FOLDER,
    entryNames: "[name]-[hash]",
    chunkNames: "shared-[hash]",
    loader: { ".woff2": "file" },
    bundle: true,
    splitting: true,
    format: "esm",
    charset: "utf8",
    minify: true,
    sourcemap: true,
    ...options,
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  return entries.map((entry) => basename(outputs.find(([, { entryPoint }]) => entryPoint === entry)?.[0] ?? ""));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns The name that it was given.
 */
export async function writeAsset(name, bytes) {
  const hashed = name.replace(".", `-${createHash("sha256").update(bytes).digest("hex").slice(0, 10)}.`);
  await mkdir(FOLDER, { recursive: true });
  await writeFile(`${FOLDER}/${hashed}`, bytes);
  return hashed;
}

/**
 * Lets scripts import data from the build.
 * @param {string} name
 * @param {object} data
 * @returns {import("esbuild").Plugin}
 */
export const dataModule = (name, data) => ({
  name,
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^${name}$`) }, ({ path }) => ({ path, namespace: name }));
    bundler.onLoad({ filter: /./, namespace: name }, () => ({ contents: JSON.stringify(data), loader: "json" }));
  },
});
