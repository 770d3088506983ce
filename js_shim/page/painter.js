// The page's handle on the paint worker.

import { startWorker } from "../calls.js";
import { build } from "./build.js";
import { all } from "./dom.js";
import { screens } from "./surroundings.js";

/** @param {(notice: any) => void} onNotice */
export function startPainter(onNotice) {
  const worker = startWorker(build.paintWorker, onNotice);
  const canvases = Object.fromEntries(
    all("[data-surface]").map((surface) => [
      surface.dataset.surface,
      all("canvas", surface).map((canvas) => canvas.transferControlToOffscreen()),
    ]),
  );
  worker.call("adopt", [canvases, build.fonts], Object.values(canvases).flat());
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
        performance.mark("first-ink");
        document.documentElement.classList.add("inked");
      }
      return result;
    },
  };
}
