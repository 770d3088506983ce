// The engine's worker, in an opaque origin. The site is a stranger to it and no service worker serves it, so the page
// hands it the runtime's files.

import "./worker.js";

/** @type {Map<number, (file?: Blob) => void>} */
const wanted = new Map();
const plainFetch = self.fetch;
let asked = 0;
/** @type {string[]} */
let handedOver = [];

const answerCall = /** @type {(event: MessageEvent) => void} */ (self.onmessage);
self.onmessage = (event) => {
  const { name, details, answers, file } = event.data;
  if (name === "boot") handedOver = Object.values(details[0]).map((entry) => entry?.url ?? entry);
  if (!answers) return answerCall(event);
  wanted.get(answers)?.(file);
  wanted.delete(answers);
};

self.fetch = async (request, options) => {
  const url = request instanceof Request ? request.url : String(request);
  if (!handedOver.includes(url)) return plainFetch(request, options);
  /** @type {Blob | undefined} */
  const file = await new Promise((take) => {
    wanted.set(++asked, take);
    self.postMessage({ asks: asked, url });
  });
  if (!file) throw new Error(`${url.split("/").pop()} could not be loaded`);
  return new Response(file);
};

// Pyodide refuses a worker that has this, though it needs only import().
Object.assign(self, { importScripts: undefined });
