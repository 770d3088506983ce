// Ink without WebGL2: the same segments as plain strokes, with no glow and 8 bits of depth.

import { rendersToFloats } from "./gl.js";

/** @import {Ink, InkSetup} from "../protocol" */

const CORE_OPACITY = 0.75;
const FAINT_STROKES = 31;
const MOST_SPECKS = 20000;

/** @param {number[]} channels */
const css = (channels) => `rgb(${channels.map((channel) => 255 * channel).join(" ")})`;

/** @implements {Ink} */
export class PlainInk {
  lost = false;
  /** One for each ink, as coverage, so that the painting can still be recoloured. */
  layers = Array.from({ length: INKS }, () => contextOf(new OffscreenCanvas(1, 1)));
  /** @type {InkSetup | undefined} */
  setup;
  kept = 1;

  /** @param {OffscreenCanvas} canvas */
  constructor(canvas) {
    this.context = contextOf(canvas);
  }

  /** @type {Ink["wipe"]} */
  wipe(setup, width, height) {
    this.setup = setup;
    for (const { canvas } of this.layers) Object.assign(canvas, { width, height });
    this.add(new Float32Array(), 1, 0); // Sets the layers' transform, for points.
  }

  /** @type {Ink["add"]} */
  add(segments, keep) {
    if (!this.setup) return;
    const { camera, copies, pen } = this.setup;
    const { width, height } = this.layers[0].canvas;
    const scale = Math.min(width, height) / camera[2];
    this.kept *= keep;
    if (this.kept < 0.5) {
      // In large steps, because a small one rounds to nothing in 8 bits and leaves a ghost.
      for (const layer of this.layers) fill(layer, "destination-out", `rgb(0 0 0 / ${1 - this.kept})`);
      this.kept = 1;
    }
    for (const [a, b, c, d] of copies.map((copy) => copy.map((value) => value * scale))) {
      for (const layer of this.layers) {
        layer.setTransform(a, b, c, d, width / 2 - camera[0] * scale, height / 2 - camera[1] * scale);
      }
      for (let at = 0; at < segments.length; at += SEGMENT_FLOATS) {
        // Eight bits cannot hold a faint stroke, so one in several stands for them all.
        const standsFor = segments[at + 9] < 1 / FAINT_STROKES ? FAINT_STROKES : 1;
        if (segments[at + 11] % standsFor) continue;
        const [x0, y0, acrossX, acrossY, x1, y1, , , , weight, ink] = segments.subarray(at, at + SEGMENT_FLOATS);
        const layer = this.layers[ink];
        layer.globalAlpha = Math.min(1, weight * standsFor * CORE_OPACITY);
        layer.lineWidth = 2 * pen * Math.hypot(acrossX, acrossY);
        layer.beginPath();
        layer.moveTo(x0, y0);
        layer.lineTo(x1, y1);
        layer.stroke();
      }
    }
  }

  /** @type {Ink["scatter"]} */
  scatter([xs, ys, tints], { place: [a, b, c, d, e, f], radius }) {
    const stride = Math.ceil(xs.length / MOST_SPECKS);
    for (let at = 0; at < xs.length; at += stride) {
      const layer = this.layers[Math.round((tints[at] / 255) * (INKS - 1))];
      layer.globalAlpha = CORE_OPACITY;
      layer.fillRect(a * xs[at] + c * ys[at] + e, b * xs[at] + d * ys[at] + f, 2 * radius, 2 * radius);
    }
  }

  /** @type {Ink["develop"]} */
  develop(tone) {
    const { context } = this;
    Object.assign(context.canvas, { width: this.layers[0].canvas.width, height: this.layers[0].canvas.height });
    if (!tone.transparent) fill(context, "source-over", css(tone.ground));
    context.globalCompositeOperation = tone.paper ? "multiply" : "lighter";
    this.layers.forEach((layer, ink) => {
      fill(layer, "source-atop", css(tone.inks.slice(3 * ink, 3 * ink + 3)));
      context.drawImage(layer.canvas, 0, 0);
    });
  }

  async settled() {}
}

/**
 * Where WebGL is not to be had, 2D stays off the graphics card too: WebKitGTK crashes on a worker's textures.
 * @param {OffscreenCanvas} canvas
 */
export function contextOf(canvas, inMemory = false) {
  const options = inMemory || !rendersToFloats() ? { willReadFrequently: true } : {};
  return /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", options));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {GlobalCompositeOperation} globalCompositeOperation
 * @param {string} fillStyle
 */
function fill(context, globalCompositeOperation, fillStyle) {
  context.save();
  context.resetTransform();
  Object.assign(context, { globalCompositeOperation, fillStyle, globalAlpha: 1 });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.restore();
}
