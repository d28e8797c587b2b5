// The package's own files, and the user's.

import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/**
 * @param {string} file
 * @param {string} encoding Of a file that has no byte order mark.
 */
export const readText = async (file, encoding = "utf-8") => legacyHookDecode(await readFile(file), encoding);

/** @param {string} word A link, an example's name, or the name of a JSON file. */
export const readSource = async (word) => (/[./\\]/.test(word) && !word.includes("#") ? readText(word) : word);

/** @param {string} folder Gets the element's script, and the playground to which its figures lead. */
export async function copyElement(folder) {
  await cp(join(DIST, "sightline.js"), join(folder, "sightline.js"));
  await cp(join(DIST, "sightline.html"), join(folder, "index.html"));
}
