// The one script of a sandboxed frame, whose origin is opaque. The worker that it starts shares that origin, and so has
// none of the site's storage, caches or service worker. The frame itself runs no script of a user's.

self.onmessage = ({ source, data: script, ports: [page] }) => {
  if (source !== parent || origin !== "null") return;
  // Not a module worker, which Chromium will not start from an opaque origin's blob.
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  let lifeline = ""; // See engine/interrupts.js.
  /** @param {unknown[]} values */
  const movable = (...values) => values.filter((value) => value instanceof ArrayBuffer);
  worker.onmessage = ({ data }) => page.postMessage(data, movable(data?.value, data?.packet));
  worker.onerror = ({ message }) => page.postMessage({ crashed: message || "a script could not be loaded" });
  page.onmessage = ({ data }) => {
    if (data.name === "interrupt") return URL.revokeObjectURL(lifeline);
    if (data.name === "perform") data.details = [(lifeline = URL.createObjectURL(new Blob()))];
    worker.postMessage(data, movable(data.details?.[0]?.data));
  };
};
