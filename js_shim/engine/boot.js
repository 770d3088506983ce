// Starts Pyodide on the trimmed libraries, and fetches the rest of them when asked.

import { unpack } from "../packet.js";
import { Downloads, WASM } from "./downloads.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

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
  const packs = [runtime.numpy, runtime.engine, ...(room === "studio" ? [] : [runtime.rooms])];
  const total = [runtime.wasm, runtime.stdlib, ...packs].reduce((sum, file) => sum + file.bytes, 0);
  const downloads = new Downloads(runtime.afresh ? "reload" : "default", total);
  /** @param {import("../protocol").Download} file */
  const pack = async (file) => (runtime.offline && (await downloads.kept(file, runtime.cache))) || downloads.pack(file);
  const stdlib = pack(runtime.stdlib).then(unpack);
  const wasm = downloads.start(runtime.wasm, WASM);
  // Over a network these come last, so that Python starts while they arrive.
  const packages = (runtime.offline ? Promise.resolve() : downloads.nearlyDone()).then(() =>
    Promise.all(packs.map(pack)),
  );

  // Compiled while Pyodide's scripts load. If that fails, the download says why.
  const compiled = WebAssembly.compileStreaming(wasm.response).catch(async (error) => {
    await wasm.whole;
    throw error;
  });

  // Pyodide fetches these two itself and offers no way to hand them over, nor any error if they fail.
  const [plainFetch, { instantiateStreaming }] = [self.fetch, WebAssembly];
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const stdLibURL = new URL("stdlib.zip", runtime.loader).href;
  self.fetch = async (url, options) => {
    if (String(url) === new URL("pyodide.asm.wasm", runtime.loader).href) return new Response();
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
  const [pyodide, arrived] = await Promise.all([python, packages, stdlib, wasm.whole, compiled]);
  self.fetch = plainFetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  for (const each of arrived) install(pyodide, each);
  if (!runtime.cache) downloads.decoded = [];
  return { pyodide, downloads };
}

/**
 * In an opaque origin only `fetch` reaches the site's files: see isolated.js.
 * @param {string} url
 */
async function importModule(url) {
  return import(self.origin === "null" ? URL.createObjectURL(await (await fetch(url)).blob()) : url);
}

/** @type {(pyodide: Pyodide, pack: ArrayBuffer) => void} */
function install(pyodide, pack) {
  const { header, buffers } = unpack(pack);
  header.paths.forEach((/** @type {string} */ path, /** @type {number} */ index) => {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, buffers[index], { canOwn: true });
  });
}

/**
 * All of the standard library, numpy and our own package that start-up left out, and micropip.
 * @param {Pyodide} pyodide
 * @param {import("../protocol").Runtime} runtime
 */
export async function loadWholeLibraries(pyodide, runtime) {
  const downloads = new Downloads("default");
  const packs = [runtime.wholeStdlib, runtime.wholeNumpy, runtime.rooms].map((file) => downloads.pack(file));
  for (const pack of await Promise.all(packs)) install(pyodide, pack);
  pyodide.runPython("import importlib; importlib.invalidate_caches(); import _docstrings; _docstrings.restore()");
}
