// Calls from the page into a worker, as promises.

/**
 * Start a worker from a blob that imports the real module: only then does the page's CSP cover it.
 * @param {string} url
 */
export function startWorker(url) {
  const source = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(source), { type: "module" });
}

/**
 * @param {import("./protocol").WorkerLike} worker
 * @param {(notice: any) => void} onNotice messages that answer no call, and `{crashed}` if the worker fails
 */
export function callsTo(worker, onNotice) {
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let calls = 0;
  worker.onerror = (event) => onNotice({ crashed: event.message || "a script could not be loaded" });
  let stopped = false;
  worker.onmessage = ({ data }) => {
    // A worker that is killed sends no word, but the lock that it held comes free.
    if (data.holds) navigator.locks.request(data.holds, () => stopped || onNotice({ crashed: "it was shut down" }));
    const caller = waiting.get(data.id);
    waiting.delete(data.id);
    if (!caller) onNotice(data);
    else if (data.error === undefined) caller.resolve(data.value);
    else caller.reject(new Error(data.error));
  };
  return {
    /** @type {(name: string, details?: any[], transfer?: Transferable[]) => Promise<any>} */
    call: (name, details = [], transfer = []) =>
      new Promise((resolve, reject) => {
        waiting.set(++calls, { resolve, reject });
        worker.postMessage({ id: calls, name, details }, transfer);
      }),
    stop() {
      stopped = true;
      worker.terminate();
      for (const { reject } of waiting.values()) reject(new DOMException("The worker was stopped.", "AbortError"));
    },
  };
}

/**
 * The worker's side. An ArrayBuffer that a function returns is moved, not copied.
 * @param {Record<string, (...details: any[]) => any>} functions
 */
export function answerCalls(functions) {
  const holds = `chromatic-orbits:${Math.random()}`;
  navigator.locks?.request(holds, () => new Promise(() => self.postMessage({ holds }))).catch(() => {});
  self.onmessage = async ({ data: { id, name, details } }) => {
    try {
      const value = await functions[name](...details);
      self.postMessage({ id, value }, { transfer: value instanceof ArrayBuffer ? [value] : [] });
    } catch (/** @type {any} */ error) {
      self.postMessage({ id, error: String(error?.message ?? error) });
    }
  };
}
