// One place to draw: an ink layer under a 2D overlay. Its ops are those of py/chromatic_orbits/drawing/display_list.py.

import { floatsIn } from "../packet.js";
import { floatContext } from "./gl.js";
import { contextOf, PlainInk } from "./ink_2d.js";
import { GlInk } from "./ink_gl.js";
import { drawMarks } from "./marks.js";
import { drawTrails } from "./trails.js";

/** @import {Camera, Drawing, Ink, Screen, InkSetup, Tone} from "../protocol" */

const MOST_SCREEN_PIXELS = 3840 * 2400; // Ink takes 30 bytes for each.

function wasReset() {
  return new Error("The graphics card was reset while the picture was being made. Try again.");
}

export class Surface {
  /** @type {Screen} */
  screen = { width: 1, height: 1, ratio: 1 };
  /** @type {Uint8Array[]} */
  buffers = [];
  /** @type {Ink | undefined} */
  inkLayer;
  /** @type {Awaited<ReturnType<typeof import("./video.js").startVideo>> | undefined} */
  video;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** False if a job began its picture with an earlier painter. */
  begun = false;

  /**
   * @param {OffscreenCanvas} inkCanvas
   * @param {OffscreenCanvas} overlay
   * @param {{offScreen: boolean, onLost: () => void, onLostForGood: () => void, loadFonts: () => Promise<unknown>}} services
   */
  constructor(inkCanvas, overlay, services) {
    this.inkCanvas = inkCanvas;
    // An export is read back whole, which is quicker from memory than from the graphics card.
    this.context = contextOf(overlay, services.offScreen);
    this.services = services;
  }

  /**
   * Carry out ops after all earlier ones. Resolves, once they are drawn, to the bytes that the last one gave.
   * @param {Drawing["ops"]} ops
   * @param {Uint8Array[]} buffers
   * @param {Screen} [screen]
   */
  async draw(ops, buffers, screen = this.screen) {
    const drawn = this.queue.then(async () => {
      Object.assign(this, { buffers, screen });
      let result;
      for (const [name, ...details] of ops) {
        /** @type {any} */
        const target = name in this ? this : this.context;
        result = target[name](...details);
        if (result instanceof Promise) result = await result;
      }
      return result;
    });
    this.queue = drawn.catch(() => {});
    const result = await drawn;
    await this.inkLayer?.settled();
    return result;
  }

  get pixels() {
    const { width, height, ratio } = this.screen;
    const scale = Math.min(ratio, Math.sqrt(MOST_SCREEN_PIXELS / (width * height)));
    return [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  }

  /** @param {InkSetup} setup */
  wipe(setup) {
    if (!this.inkLayer) {
      const gl = floatContext(this.inkCanvas, this.services.offScreen);
      this.inkLayer = gl
        ? new GlInk(gl, this.services.onLost, this.services.onLostForGood)
        : new PlainInk(this.inkCanvas);
    }
    const [width, height] = setup.size ?? this.pixels.map((side) => Math.ceil(side * setup.detail));
    this.inkLayer.wipe(setup, width, height);
  }

  /** @type {(buffer: number, keep: number, seconds: number) => void} */
  ink(buffer, keep, seconds) {
    this.inkLayer?.add(floatsIn(this.buffers[buffer]), keep, seconds);
  }

  /** @type {(x: number, y: number, tints: number, style: import("../protocol").PointStyle) => void} */
  points(x, y, tints, style) {
    this.inkLayer?.scatter([floatsIn(this.buffers[x]), floatsIn(this.buffers[y]), this.buffers[tints]], style);
  }

  /** @param {Tone} tone */
  develop(tone) {
    this.inkLayer?.develop(tone);
  }

  /** @param {number[] | null} size */
  begin(size) {
    const { context } = this;
    const [width, height] = size ?? this.pixels;
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    this.begun = true;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    if (!size) context.scale(width / this.screen.width, height / this.screen.height);
  }

  /** @param {Camera} camera */
  camera([x, y, span]) {
    const { width, height } = this.context.canvas;
    const scale = Math.min(width, height) / span;
    this.context.setTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
  }

  /** @param {object} properties */
  style(properties) {
    Object.assign(this.context, properties);
  }

  /** @type {(buffer: number, colours: string[]) => void} */
  marks(buffer, colours) {
    drawMarks(this.context, floatsIn(this.buffers[buffer]), colours);
  }

  /** @type {(buffer: number, shades: string[], passes: number[][]) => void} */
  trails(buffer, shades, passes) {
    drawTrails(this.context, floatsIn(this.buffers[buffer]), shades, passes);
  }

  /** @type {(buffer: number, dash: number[]) => void} */
  line(buffer, dash) {
    const { context } = this;
    const points = floatsIn(this.buffers[buffer]);
    context.beginPath();
    for (let at = 0, down = false; at < points.length; at += 2) {
      if (down) context.lineTo(points[at], points[at + 1]);
      else context.moveTo(points[at], points[at + 1]);
      down = Number.isFinite(points[at] + points[at + 1]);
    }
    context.setLineDash(dash);
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * Copy developed ink onto the overlay.
   * @param {[number, number, number, number, number, number, number, number]} boxes from, then to
   */
  stamp(...boxes) {
    if (!this.inkLayer || this.inkLayer.lost) throw wasReset();
    this.context.globalAlpha = 1;
    this.context.drawImage(this.inkCanvas, ...boxes);
  }

  fonts() {
    return this.services.loadFonts();
  }

  /** @param {string} type */
  async encode(type) {
    if (!this.begun) throw wasReset();
    return (await this.context.canvas.convertToBlob({ type })).arrayBuffer();
  }

  /** @type {(top: number, height: number) => ArrayBufferLike} */
  readRows(top, height) {
    if (!this.begun) throw wasReset();
    return this.context.getImageData(0, top, this.context.canvas.width, height).data.buffer;
  }

  /** @param {number} frameRate */
  async startVideo(frameRate) {
    await this.video?.cancel();
    this.video = await (await import("./video.js")).startVideo(this.context.canvas, frameRate);
  }

  /** @param {number} count */
  videoFrames(count) {
    if (!this.video) throw wasReset();
    return this.video.add(count);
  }

  endVideo() {
    if (!this.video) throw wasReset();
    return this.video.end();
  }

  /** Give back the memory of a large job. */
  async release() {
    await this.video?.cancel();
    this.video = undefined;
    this.inkLayer?.wipe({ camera: [0, 0, 1], pen: 1, copies: [], size: null, detail: 1 }, 1, 1);
    for (const canvas of [this.inkCanvas, this.context.canvas]) Object.assign(canvas, { width: 1, height: 1 });
  }
}
