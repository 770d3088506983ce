// Fetches the runtime's large files with honest progress, and notices when one stalls or is cut short.

const STALL_MS = 15_000;

export class Downloads {
  /**
   * @param {number} total bytes expected, as the builder counted them: Content-Length is the compressed size
   * @param {RequestCache} cache
   */
  constructor(total, cache) {
    this.cache = cache;
    this.total = total;
    this.received = 0;
    /** @type {[string, Response][]} */
    this.copies = [];
  }

  /**
   * The same as `start` gives, if the service worker's cache has the file. It is whole there, so nothing need watch it.
   * @param {import("../protocol").Download} file
   * @param {string} cacheName
   */
  async kept(file, cacheName) {
    if (!cacheName) return undefined;
    const response = this.cache === "default" && (await self.caches?.match(file.url, { cacheName }).catch(() => {}));
    if (!response) return undefined;
    this.count(file.bytes);
    // Only a fetched and uncloned response comes with the machine code that the browser compiled last time.
    const fetched = file.url.endsWith(".wasm") && fetch(file.url).catch(() => response);
    return { response: fetched || Promise.resolve(response), whole: Promise.resolve() };
  }

  /**
   * The response as soon as it starts, and `whole`, which settles once all of it has come.
   * @param {import("../protocol").Download} file
   */
  start(file) {
    const abort = new AbortController();
    const name = file.url.split("/").pop();
    let timer = 0;
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => abort.abort(new Error("it stopped arriving")), STALL_MS);
    };
    expectMore();
    const response = fetch(file.url, { signal: abort.signal, cache: this.cache });
    const whole = response.then(async (arrived) => {
      if (!arrived.ok) throw new Error(`the server answered ${arrived.status}`);
      this.copies.push([file.url, arrived.clone()]);
      const reader = /** @type {ReadableStream} */ (arrived.clone().body).getReader();
      let bytes = 0;
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        bytes += next.value.length;
        this.count(next.value.length);
        expectMore();
      }
      if (bytes !== file.bytes) throw new Error("it was cut short");
    });
    return {
      response,
      whole: whole
        .finally(() => clearTimeout(timer))
        .catch((error) => {
          throw new Error(`${name} could not be loaded: ${error.message}`);
        }),
    };
  }

  /** @param {number} bytes */
  count(bytes) {
    const percent = (/** @type {number} */ count) => Math.floor((100 * count) / this.total);
    if (percent(this.received + bytes) > percent(this.received)) {
      self.postMessage({ progress: (this.received + bytes) / this.total });
    }
    this.received += bytes;
  }

  /**
   * Put the files where the service worker keeps them, so that it need not download them again.
   * @param {string} name
   */
  async keepIn(name) {
    const copies = this.copies.splice(0);
    const cache = await caches.open(name);
    for (const [url, response] of copies) {
      await ((await cache.match(url)) ? response.body?.cancel() : cache.put(url, response));
    }
  }
}
