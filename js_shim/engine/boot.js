// Starts Pyodide on the trimmed libraries, and fetches the rest of them when asked.

import { gunzip, unpack } from "../packet.js";
import { Downloads } from "./downloads.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const STDLIB = "/lib/python314.zip";
const SITE_PACKAGES = "/lib/python3.14/site-packages";

/**
 * @param {import("../protocol").Runtime} runtime
 * @param {string} room
 * @param {number} maxTouchPoints the page's
 * @returns {Promise<{pyodide: Pyodide, downloads: Downloads}>}
 */
export async function bootPython(runtime, room, maxTouchPoints) {
  // By this Pyodide tells an iPad from a Mac, to avoid a crash on iOS 18, but a worker's navigator lacks it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: maxTouchPoints });
  const scripts = Promise.all([runtime.loader, runtime.glue].map(importModule));
  const files = [runtime.wasm, runtime.stdlib, runtime.numpy, runtime.engine];
  if (room !== "studio") files.push(runtime.rooms);
  const downloads = new Downloads(
    files.reduce((total, file) => total + file.bytes, 0),
    runtime.afresh ? "reload" : "default",
  );
  const started = await Promise.all(
    files.map(async (file) => (await downloads.kept(file, runtime.cache)) ?? downloads.start(file)),
  );
  const [wasm, ...packs] = started;
  const [stdlib, ...packages] = packs.map(async ({ response, whole }) => {
    await whole;
    return openPack(await response);
  });

  // Pyodide fetches these two itself and offers no way to hand them over, nor any error if they fail.
  const plainFetch = self.fetch;
  const stdLibURL = new URL("stdlib.zip", runtime.loader).href;
  self.fetch = async (url, options) => {
    if (String(url) === runtime.wasm.url) return wasm.response;
    return String(url) === stdLibURL ? new Response((await stdlib).buffers[0]) : plainFetch(url, options);
  };
  const python = scripts.then(([{ loadPyodide }, glue]) =>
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
  for (const pack of unpacked) install(pyodide, pack);
  if (!runtime.cache) downloads.copies = [];
  return { pyodide, downloads };
}

/**
 * In an opaque origin only `fetch` reaches the site's files: see isolated.js.
 * @param {string} url
 */
async function importModule(url) {
  return import(self.origin === "null" ? URL.createObjectURL(await (await fetch(url)).blob()) : url);
}

/** @param {Response} response */
async function openPack(response) {
  return unpack(await new Response(gunzip(response.body)).arrayBuffer());
}

/** @type {(pyodide: Pyodide, pack: ReturnType<typeof unpack>) => void} */
function install(pyodide, { header, buffers }) {
  header.paths.forEach((/** @type {string} */ path, /** @type {number} */ index) => {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, buffers[index], { canOwn: true });
  });
}

/**
 * All of the standard library, numpy and our own package that start-up left out.
 * @param {Pyodide} pyodide
 * @param {import("../protocol").Runtime} runtime
 */
export async function loadWholeLibraries(pyodide, runtime) {
  const [stdlib, micropip, rooms] = await Promise.all(
    [runtime.wholeStdlib, runtime.micropip, runtime.rooms.url].map(async (url) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}`);
      return response;
    }),
  );
  pyodide.FS.writeFile(STDLIB, new Uint8Array(await stdlib.arrayBuffer()));
  install(pyodide, await openPack(rooms));
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  pyodide.unpackArchive(await micropip.arrayBuffer(), "wheel", { extractDir: SITE_PACKAGES });
  await pyodide.runPythonAsync(`import micropip; await micropip.install("${runtime.wholeNumpy}", deps=False)`);
}
