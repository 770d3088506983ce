// Fetches and decodes the runtime's large files with honest progress, and notices when one stalls or is cut short.

import { unxz } from "../xz.js";

/** @import {Download} from "../protocol" */

const STALL_MS = 15_000;
const SECOND_CHANCE_MS = 1000; // For bytes that came while Python had this thread.
const IN_FLIGHT_BYTES = 250_000; // What a line carries in the time that a new request takes to be answered.
// The offline cache keeps a file decoded, under its own URL, and these types tell it from one that is still xz.
export const WASM = "application/wasm";
const PACK = "application/x-chromatic-orbits-pack";

export class Downloads {
  received = 0;
  requested = 0;
  /** @type {[string, Blob][]} */
  decoded = [];
  onNearlyDone = () => {};

  /**
   * @param {RequestCache} cache
   * @param {number} [total] the bytes that progress is a share of, if it is reported
   */
  constructor(cache, total) {
    this.cache = cache;
    this.total = total;
  }

  /**
   * The decoded response as soon as it starts, and `whole`, which settles once all of it has come.
   * @param {Download} file
   * @param {string} type
   */
  start(file, type) {
    const abort = new AbortController();
    let timer = 0;
    const expectMore = () => {
      const giveUp = () => abort.abort(new Error("it stopped arriving"));
      clearTimeout(timer);
      timer = setTimeout(() => (timer = setTimeout(giveUp, SECOND_CHANCE_MS)), STALL_MS);
    };
    expectMore();
    this.requested += file.bytes;
    const begun = fetch(file.url, { signal: abort.signal, cache: this.cache }).then((arrived) => {
      if (!arrived.ok) throw new Error(`the server answered ${arrived.status}`);
      // Only a fetched and uncloned response comes with the machine code that the browser compiled last time.
      if (arrived.headers.get("Content-Type") === type) return { response: arrived, whole: this.count(file.bytes) };
      const counted = this.countAll(arrived.clone(), file.bytes, expectMore).finally(() => clearTimeout(timer));
      const response = new Response(unxz(arrived.body), { headers: { "Content-Type": type } });
      const copy = response.clone().blob();
      copy.catch(() => {}); // The count knows the cause better.
      return { response, whole: counted.then(() => this.keep(file.url, copy)) };
    });
    const whole = begun
      .then((each) => each.whole)
      .finally(() => clearTimeout(timer))
      .catch((error) => {
        throw new Error(`${file.url.split("/").pop()} could not be loaded: ${error.message}`);
      });
    return { response: begun.then((each) => each.response, Response.error), whole };
  }

  /** @param {Download} file */
  async pack(file) {
    const { response, whole } = this.start(file, PACK);
    return (await Promise.all([response, whole]))[0].arrayBuffer();
  }

  /**
   * A decoded pack straight from the offline cache, which is quicker than through the service worker.
   * @param {Download} file
   * @param {string} cacheName
   */
  async kept(file, cacheName) {
    const response = cacheName ? await caches.match(file.url, { cacheName }).catch(() => undefined) : undefined;
    if (response?.headers.get("Content-Type") !== PACK) return undefined;
    this.count(file.bytes);
    return response.arrayBuffer();
  }

  /** Resolves when so little is still to come that the next request should go out. */
  nearlyDone() {
    return new Promise((resolve) => (this.onNearlyDone = () => resolve(null)));
  }

  /** @type {(response: Response, expected: number, onMore: () => void) => Promise<void>} */
  async countAll(response, expected, onMore) {
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    let bytes = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      bytes += next.value.length;
      this.count(next.value.length);
      onMore();
    }
    if (bytes !== expected) throw new Error("it was cut short");
  }

  /** @param {number} bytes */
  count(bytes) {
    const [before, { total }] = [this.received, this];
    this.received += bytes;
    if (this.requested - this.received < IN_FLIGHT_BYTES) this.onNearlyDone();
    if (total && Math.floor((100 * this.received) / total) > Math.floor((100 * before) / total)) {
      self.postMessage({ progress: this.received / total });
    }
  }

  /** @type {(url: string, copy: Promise<Blob>) => Promise<void>} */
  async keep(url, copy) {
    this.decoded.push([url, await copy.catch(() => Promise.reject(new Error("it is damaged")))]);
  }

  /**
   * Put the files where the service worker keeps them, so that they are neither downloaded nor decoded again.
   * @param {string} name
   */
  async keepIn(name) {
    const decoded = this.decoded.splice(0);
    const cache = await caches.open(name);
    for (const [url, file] of decoded) await cache.put(url, new Response(file));
  }
}
