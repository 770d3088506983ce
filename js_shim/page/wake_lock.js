// Keeps the screen on. A browser may lack the means, or refuse them to save its battery.

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

document.addEventListener("visibilitychange", renew); // A page that is hidden loses its lock.

/** @param {boolean} value */
export function keepAwake(value) {
  wanted = value;
  renew();
}
