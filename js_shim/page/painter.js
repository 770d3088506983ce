// The page's handle on the paint worker.

import { callsTo, startWorker } from "../calls.js";
import { build } from "./build.js";
import { all } from "./dom.js";
import { screens } from "./surroundings.js";

/** A canvas can be handed to only one worker, so each painter gets new ones. */
function newCanvases() {
  const renew = (/** @type {HTMLCanvasElement} */ old) => {
    const canvas = document.createElement("canvas");
    old.replaceWith(canvas);
    return canvas.transferControlToOffscreen();
  };
  return Object.fromEntries(
    all("[data-surface]").map((surface) => [surface.dataset.surface, all("canvas", surface).map(renew)]),
  );
}

/** @param {(notice: any) => void} onNotice */
export function startPainter(onNotice) {
  const start = () => {
    const started = callsTo(startWorker(build.paintWorker), (notice) =>
      notice.lostForGood ? replace() : onNotice(notice),
    );
    const canvases = newCanvases();
    started.call("adopt", [canvases, build.fonts], Object.values(canvases).flat());
    return started;
  };
  let worker = start();
  let replacing = false;
  const replace = async () => {
    if (replacing) return;
    replacing = true;
    await new Promise(requestAnimationFrame); // Not while the page is hidden, when a new context would be lost too.
    worker.stop();
    [worker, replacing] = [start(), false];
    for (const surface of all("[data-surface]")) onNotice({ lost: surface.dataset.surface });
  };
  let inked = false;
  return {
    /** @returns {Promise<boolean>} */
    hasGraphicsCard: () => worker.call("hasGraphicsCard"),

    /**
     * Resolves once drawn, to any bytes that the drawing asked for.
     * @param {ArrayBuffer} packet
     * @param {boolean} [inkOnly] for a frame that the next one is about to cover
     * @returns {Promise<ArrayBuffer | undefined>}
     */
    async draw(packet, inkOnly = false) {
      const result = await worker.call("draw", [packet, screens, inkOnly], [packet]);
      if (!inked) {
        inked = true;
        if (!performance.getEntriesByName("first-ink").length) performance.mark("first-ink"); // A picture may be first.
        document.documentElement.classList.add("inked");
      }
      return result;
    },
  };
}
