// Starts Pyodide on the trimmed libraries, and fetches the rest of them when asked.

import { gunzip, unpack } from "../packet.js";
import { Downloads } from "./downloads.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const STDLIB = "/lib/python314.zip";

/**
 * @param {import("../protocol").Runtime} runtime
 * @returns {Promise<{pyodide: Pyodide, downloads: Downloads}>}
 */
export async function bootPython(runtime) {
  const files = [runtime.wasm, runtime.stdlib, runtime.numpy, runtime.engine];
  const downloads = new Downloads(
    files.reduce((total, file) => total + file.bytes, 0),
    runtime.afresh ? "reload" : "default",
  );
  const started = files.map((file) => downloads.start(file));
  const [wasm, ...packs] = started;
  const [stdlib, ...packages] = packs.map(async ({ response, whole }) => {
    await whole;
    return unpack(await new Response(gunzip((await response).body)).arrayBuffer());
  });

  // Pyodide fetches these two itself and offers no way to hand them over, nor any error if they fail.
  const plainFetch = self.fetch;
  const stdLibURL = new URL("stdlib.zip", runtime.loader).href;
  self.fetch = async (url, options) => {
    if (String(url) === runtime.wasm.url) return wasm.response;
    return String(url) === stdLibURL ? new Response((await stdlib).buffers[0]) : plainFetch(url, options);
  };
  const python = Promise.all([import(runtime.loader), import(runtime.glue)]).then(([{ loadPyodide }, glue]) =>
    loadPyodide({
      indexURL: new URL(".", runtime.loader).href,
      packageBaseUrl: new URL(".", runtime.loader).href,
      lockFileContents: { info: { abi_version: "2026_0", python: "3.14" }, packages: {} },
      createPyodideModule: glue.default,
      stdLibURL,
      env: { PYTHONDONTWRITEBYTECODE: "1" },
    }),
  );
  const [pyodide, unpacked] = await Promise.all([python, Promise.all(packages), stdlib, wasm.whole]);
  self.fetch = plainFetch;
  for (const { header, buffers } of unpacked) {
    header.paths.forEach((/** @type {string} */ path, /** @type {number} */ index) => {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, buffers[index], { canOwn: true });
    });
  }
  return { pyodide, downloads };
}

/**
 * All of the standard library and numpy, which start-up left out.
 * @param {Pyodide} pyodide
 * @param {import("../protocol").Runtime} runtime
 */
export async function loadWholeLibraries(pyodide, runtime) {
  const [stdlib, micropip] = await Promise.all(
    [runtime.wholeStdlib, runtime.micropip].map(async (url) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}`);
      return new Uint8Array(await response.arrayBuffer());
    }),
  );
  pyodide.FS.writeFile(STDLIB, stdlib);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.unpackArchive(micropip, "wheel");
  await pyodide.runPythonAsync(`import micropip; await micropip.install("${runtime.wholeNumpy}", deps=False)`);
}
