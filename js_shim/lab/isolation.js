// Starts a worker in an opaque origin, by way of frame.js, and hands it the runtime's files.

/** @import {Build, WorkerLike} from "../protocol" */

/** @type {Map<string, Promise<Blob>>} Kept for the next worker, by when a new release may have taken their place. */
const files = new Map();

/** @param {string} url */
function fileAt(url) {
  const file =
    files.get(url) ??
    fetch(url).then((response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.blob();
    });
  files.set(url, file);
  file.catch(() => files.delete(url));
  return file;
}

/** @implements {WorkerLike} */
export class IsolatedWorker {
  /** @type {WorkerLike["onmessage"]} */
  onmessage = null;
  /** @type {WorkerLike["onerror"]} */
  onerror = null;

  /**
   * @param {Build} build
   * @param {Promise<unknown>} runtimeArrived until when a second request would download a file twice
   */
  constructor({ runner, runtime }, runtimeArrived) {
    const { port1: port, port2 } = new MessageChannel();
    const frame = document.createElement("iframe");
    frame.setAttribute("sandbox", "allow-scripts");
    Object.assign(frame, { hidden: true, srcdoc: `<script>${runner.frame}</script>` });
    const loaded = new Promise((resolve) => (frame.onload = resolve));
    document.body.append(frame);
    Promise.all([fileAt(runner.worker).then((file) => file.text()), loaded, runtimeArrived]).then(
      ([script]) => frame.contentWindow?.postMessage(script, "*", [port2]),
      (error) => this.onerror?.(error),
    );

    const urls = Object.values(runtime).map((/** @type {any} */ entry) => entry.url ?? entry);
    port.onmessage = async ({ data: { asks, url, id, value, error, packet, crashed } }) => {
      if (!asks) return this.onmessage?.({ data: { id, value, error, packet, crashed } });
      const ours = urls.includes(url) && url.startsWith(location.origin);
      port.postMessage({ answers: asks, file: ours ? await fileAt(url).catch(() => undefined) : undefined });
    };
    this.port = port;
    this.frame = frame;
  }

  /** @type {WorkerLike["postMessage"]} */
  postMessage(message, transfer) {
    this.port.postMessage(message, transfer);
  }

  interrupt() {
    this.port.postMessage({ name: "interrupt" });
  }

  terminate() {
    this.port.onmessage = this.onerror = null;
    this.port.close();
    this.frame.remove();
  }
}
