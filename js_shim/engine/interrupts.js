// Lets the page interrupt Python. Without SharedArrayBuffer a busy worker hears no message, but it can still ask
// whether a blob URL exists, and the frame that started it can revoke that.

const SIGINT = 2;
const LOOK_EVERY_MS = 100;

/** @param {string} url */
function exists(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * What Pyodide takes for an interrupt buffer. It reads as SIGINT, now and then, once the URL has been revoked.
 * @param {string} lifeline
 * @returns {any}
 */
export function interruptBuffer(lifeline) {
  if (!exists(lifeline)) return undefined; // Stop then restarts the worker, as it does for a long numpy call.
  let [lookedAt, cut] = [performance.now(), false];
  return {
    get 0() {
      if (performance.now() - lookedAt < LOOK_EVERY_MS) return 0;
      cut ||= !exists(lifeline);
      lookedAt = performance.now();
      return cut ? SIGINT : 0;
    },
    set 0(_) {},
  };
}
