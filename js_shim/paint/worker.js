// The painter's worker. It owns every canvas, so the picture outlives Python starting, stalling or dying.

import { answerCalls } from "../calls.js";
import { unpack } from "../packet.js";
import { hasGraphicsCard } from "./gl.js";
import { Surface } from "./surface.js";

/** @import {Drawing, Font, Screen} from "../protocol" */

/** @type {Map<string, Surface>} */
const surfaces = new Map();
/** @type {Font[]} */
let fonts = [];
/** @type {Promise<unknown> | undefined} */
let fontsLoaded;

/** Before any text is drawn: a font that is named too early stays on its fallback for good. */
function loadFonts() {
  fontsLoaded ??= Promise.all(
    fonts.map(async ({ family, style, url }) => {
      const face = new FontFace(family, `url("${url}")`, { style, weight: "100 900" });
      /** @type {any} */ (self).fonts.add(await face.load());
    }),
  ).catch(() => {
    fontsLoaded = undefined;
    throw new Error("The typefaces could not be loaded. Check the connection and try again.");
  });
  return fontsLoaded;
}

/**
 * @param {string} name
 * @param {OffscreenCanvas[]} [canvases] without them, the surface is off screen
 */
function surfaceCalled(name, canvases) {
  if (!surfaces.has(name)) {
    const [ink, overlay] = canvases ?? [new OffscreenCanvas(1, 1), new OffscreenCanvas(1, 1)];
    const onLost = () => self.postMessage({ lost: name });
    const onLostForGood = () => self.postMessage({ lostForGood: true });
    surfaces.set(name, new Surface(ink, overlay, { offScreen: !canvases, onLost, onLostForGood, loadFonts }));
  }
  return /** @type {Surface} */ (surfaces.get(name));
}

answerCalls({
  hasGraphicsCard,

  /** @type {(canvases: Record<string, OffscreenCanvas[]>, typefaces: Font[]) => void} */
  adopt(canvases, typefaces) {
    fonts = typefaces;
    for (const [name, pair] of Object.entries(canvases)) surfaceCalled(name, pair);
  },

  /** @type {(packet: ArrayBuffer, screens: Record<string, Screen>, inkOnly: boolean) => Promise<unknown>} */
  async draw(packet, screens, inkOnly) {
    const { header, buffers } = unpack(packet);
    const results = await Promise.all(
      header.drawings.map((/** @type {Drawing} */ { surface, ops, firstBuffer }) =>
        surfaceCalled(surface).draw(
          inkOnly ? ops.filter(([name]) => name === "wipe" || name === "ink") : ops,
          buffers.slice(firstBuffer),
          screens[surface],
        ),
      ),
    );
    return results.find((result) => result instanceof ArrayBuffer);
  },
});
