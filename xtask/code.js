// What Write an agent needs from the build: the starters, the sandbox's script, and Python.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, readdir } from "node:fs/promises";
import { build } from "esbuild";
import { dataModule, writeAsset } from "./assets.js";
import { FOR_OLDEST } from "./targets.js";

const PYODIDE = "node_modules/pyodide";
/** From PyPI. It must be built for the Python and the ABI of the Pyodide in package-lock.json. */
const NUMPY = { version: "2.6.0", sha256: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc" };
const WHEELS = "target/pyodide";

export async function startersModule() {
  const names = (await readdir("www/starters")).filter((name) => /\.(js|py)$/.test(name));
  const files = names.map(async (name) => [name, await readFile(`www/starters/${name}`, "utf8")]);
  return dataModule("sightline:starters", Object.fromEntries(await Promise.all(files)));
}

/** One script with no imports, since the page posts it into the sandbox as text. */
export async function sandboxScript() {
  const source = await readFile("www/js/sandbox/inside/bridge.py", "utf8");
  const { outputFiles } = await build({
    entryPoints: ["www/js/code-worker.js"],
    target: FOR_OLDEST.target,
    plugins: [dataModule("sightline:bridge", { source })],
    format: "iife",
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** @returns The files that the page fetches when Python is chosen. */
export async function writePython() {
  const { info } = JSON.parse(await readFile(`${PYODIDE}/pyodide-lock.json`, "utf8"));
  /** @type {Record<string, Buffer>} */
  const files = { "pyodide-lock.json": Buffer.from(JSON.stringify({ info, packages: {} })) };
  for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"])
    files[name] = await readFile(`${PYODIDE}/${name}`);
  const numpy = await numpyWheel(info);
  if (numpy) files["numpy.whl"] = numpy;
  else console.error("NumPy could not be downloaded with pip, so Python in the page will say that it is absent.");
  const written = Object.entries(files).map(async ([name, bytes]) => ({
    name,
    asset: await writeAsset(name, bytes),
    size: bytes.length,
  }));
  return Promise.all(written);
}

/** @param {{ python: string, abi_version: string }} pyodide */
async function numpyWheel({ python, abi_version: abi }) {
  const [major, minor] = python.split(".");
  const [tag, platform] = [`cp${major}${minor}`, `pyemscripten_${abi}_wasm32`];
  const file = `${WHEELS}/numpy-${NUMPY.version}-${tag}-${tag}-${platform}.whl`;
  const wanted = [`numpy==${NUMPY.version}`, "--platform", platform, "--python-version", `${major}.${minor}`];
  const options = ["--no-deps", "--only-binary", ":all:", "--retries", "1", "--dest", WHEELS];
  for (const program of ["python3", "python"]) {
    try {
      if (!existsSync(file))
        execFileSync(program, ["-m", "pip", "download", ...wanted, ...options], { stdio: "ignore" });
    } catch {
      // The site is whole without it.
    }
  }
  if (!existsSync(file)) return undefined;
  const bytes = await readFile(file);
  if (createHash("sha256").update(bytes).digest("hex") === NUMPY.sha256) return bytes;
  throw new Error(`${file} is not the wheel that xtask/code.js names. Delete it, or update the hash there.`);
}
