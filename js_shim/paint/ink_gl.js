// Ink as a density for each of five inks, accumulated additively and developed into colour on demand.

import { bindFramebufferInfo, createTexture, setUniforms } from "twgl.js";
import { Bounds } from "./bounds.js";
import { compile, createTarget, deleteTarget, longestSide, SEGMENTS_PER_ROW } from "./gl.js";

/** @import {Ink, InkSetup, Tone} from "../protocol" */
/** @import {Target} from "./gl.js" */

const SEGMENTS_PER_DRAW = 16384; // Four vertices each fill a 16-bit index.
// A half float stops growing at some 2,000 equal additions and overflows at 65,504. These limits keep clear of both.
const FOLD_AFTER_S = 30;
const FOLD_BELOW_KEPT = 1 / 256;
const WIDE_FOLD_BELOW_KEPT = 1e-20;
const RESTORED_WITHIN_MS = 3000; // Or never: iOS 17 may not give a worker its context back.
const SMALLEST_SIDE = 64;
const GLOW_CELL = GLOW_REACH / 11; // In world units and anchored there, so the glow is the same at any size.

/** @implements {Ink} */
export class GlInk {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} onLost the ink has gone, and can be painted again
   * @param {() => void} [onLostForGood]
   */
  constructor(gl, onLost, onLostForGood = () => {}) {
    this.gl = gl;
    this.onLost = onLost;
    this.longestSide = 0;
    /** @type {Map<string, import("twgl.js").ProgramInfo>} */
    this.programs = new Map();
    /** @type {{setup: InkSetup, fresh: Target, settled: Target | null, grids: Target[], corner: number[]} | null} */
    this.layers = null;
    /** @type {WebGLTexture | null} */
    this.segments = null;
    this.wide = false;
    this.kept = 1;
    this.unfoldedS = 0;
    this.inked = new Bounds();
    let waiting = 0;
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.layers = null;
      waiting = setTimeout(onLostForGood, RESTORED_WITHIN_MS);
    });
    gl.canvas.addEventListener("webglcontextrestored", () => {
      clearTimeout(waiting);
      this.prepare();
      onLost();
    });
    this.prepare();
  }

  prepare() {
    const { gl } = this;
    gl.getExtension("EXT_color_buffer_float");
    // Float32 throughout is simpler and, on software GL, twice as fast. An iPhone can neither blend nor filter it.
    this.wide = ["EXT_float_blend", "OES_texture_float_linear"].every((name) => gl.getExtension(name));
    this.longestSide = longestSide(gl);
    // Every corner of a shape has the same flat values. To take them from the last, Metal rewrites each draw's indices.
    const provoking = /** @type {any} */ (gl.getExtension("WEBGL_provoking_vertex"));
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    gl.blendFunc(gl.ONE, gl.ONE);
    this.programs.clear();
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint16Array(6 * SEGMENTS_PER_DRAW).map((_, at) => 4 * Math.floor(at / 6) + corners[at % 6]);
    indices.fill(0, -6); // Index 65535 restarts a primitive, so the last quad is never used.
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    const size = { width: (SEGMENTS_PER_ROW * SEGMENT_FLOATS) / 4, height: SEGMENTS_PER_DRAW / SEGMENTS_PER_ROW };
    this.segments = createTexture(gl, { ...size, internalFormat: gl.RGBA32F, minMag: gl.NEAREST, auto: false });
  }

  /** @type {Ink["wipe"]} */
  wipe(setup, wantedWidth, wantedHeight) {
    const { gl, layers } = this;
    // A screen can do with fewer pixels. A print cannot.
    const scale = setup.size ? 1 : Math.min(1, this.longestSide / Math.max(wantedWidth, wantedHeight));
    const [width, height] = [wantedWidth, wantedHeight].map((side) => Math.max(1, Math.round(side * scale)));
    this.kept = 1;
    this.unfoldedS = 0;
    this.inked = new Bounds();
    const { width: oldWidth, height: oldHeight } = layers?.fresh ?? {};
    if (
      layers &&
      !layers.settled &&
      `${[oldWidth, oldHeight, layers.setup.camera]}` === `${[width, height, setup.camera]}`
    ) {
      layers.setup = setup; // The sandbox wipes on every frame, so the targets are kept.
      this.clear(layers.fresh);
      return;
    }
    this.dropLayers();
    if (gl.isContextLost()) return;
    const [x, y, span] = setup.camera;
    const halves = [width, height].map((side) => (side * span) / Math.min(width, height) / 2);
    const corner = [x - halves[0], -y - halves[1]]; // The bottom left, with y up as GL has it.
    const [columns, rows] = halves.map((half) => Math.ceil((2 * half) / GLOW_CELL) + 1);
    const formats = this.wide ? [gl.RGBA32F, gl.R32F] : [gl.RGBA16F, gl.R16F];
    const [first, second] = [0, 1].map(() => createTarget(gl, [formats[0]], columns, rows, gl.LINEAR));
    const fresh = Math.max(width, height) <= this.longestSide ? createTarget(gl, formats, width, height) : null;
    if (first && second && fresh) {
      this.layers = { setup, fresh, settled: null, grids: [first, second], corner };
      return;
    }
    for (const target of [first, second, fresh]) deleteTarget(gl, target);
    if (this.askForLess(setup, width, height)) this.wipe(setup, wantedWidth, wantedHeight);
  }

  /**
   * After a target could not be made. Returns whether to try again.
   * @type {(setup: InkSetup, width: number, height: number) => boolean}
   */
  askForLess(setup, width, height) {
    if (this.gl.isContextLost()) return false;
    if (setup.size) throw new Error("The graphics card has no room for this. Choose a smaller size, or less zoom.");
    if (Math.max(width, height) <= SMALLEST_SIDE) throw new Error("The graphics card has no room to paint.");
    this.longestSide = Math.floor(0.7 * Math.max(width, height));
    return true;
  }

  dropLayers() {
    const { gl, layers } = this;
    for (const target of layers ? [layers.fresh, layers.settled, ...layers.grids] : []) deleteTarget(gl, target);
    this.layers = null;
  }

  /** @type {Ink["add"]} */
  add(segments, keep, seconds) {
    const { gl } = this;
    if (this.layers && keep === 0) this.wipe(this.layers.setup, this.layers.fresh.width, this.layers.fresh.height);
    else this.kept *= keep;
    if (!this.layers) return;
    this.unfoldedS += seconds;
    const halfFloatsFull = this.kept < FOLD_BELOW_KEPT || this.unfoldedS > FOLD_AFTER_S + seconds;
    if (this.wide ? this.kept < WIDE_FOLD_BELOW_KEPT : halfFloatsFull) this.fold(this.layers);
    if (!this.layers) return;
    const { setup, fresh } = this.layers;
    this.inked.takeIn(segments, setup.copies);
    const program = this.use("stroke", fresh, { ...this.placing(this.layers), u_segments: this.segments });
    gl.enable(gl.BLEND);
    const floatsPerDraw = (SEGMENTS_PER_DRAW - 1) * SEGMENT_FLOATS;
    for (let at = 0; at < segments.length; at += floatsPerDraw) {
      const count = this.upload(segments.subarray(at, at + floatsPerDraw));
      for (const u_copy of setup.copies) {
        setUniforms(program, { u_copy });
        gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_SHORT, 0);
      }
    }
    gl.disable(gl.BLEND);
  }

  /** @type {Ink["scatter"]} */
  scatter(points, { place, radius, weight }) {
    const { gl, layers } = this;
    if (!layers) return;
    this.inked.takeInEverything();
    const style = { u_place: place, u_radius: radius, u_weight: weight };
    this.use("point", layers.fresh, { ...this.placing(layers), ...style });
    const buffers = points.map((values, location) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
      gl.vertexAttribPointer(location, 1, values instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.FLOAT, true, 0, 0);
      gl.enableVertexAttribArray(location);
      return buffer;
    });
    gl.enable(gl.BLEND);
    gl.drawArrays(gl.POINTS, 0, points[0].length);
    gl.disable(gl.BLEND);
    buffers.forEach((buffer, location) => {
      gl.disableVertexAttribArray(location);
      gl.deleteBuffer(buffer);
    });
  }

  /** @type {Ink["develop"]} */
  develop(tone) {
    const { gl, layers } = this;
    if (!layers) return;
    const { fresh, grids, corner, setup } = layers;
    if (gl.canvas.width !== fresh.width || gl.canvas.height !== fresh.height) {
      Object.assign(gl.canvas, { width: fresh.width, height: fresh.height });
    }
    const cellPx = (GLOW_CELL * Math.min(fresh.width, fresh.height)) / setup.camera[2];
    const cell = [cellPx / fresh.width, cellPx / fresh.height];
    const scale = [cell[0] * grids[0].width, cell[1] * grids[0].height];
    const offset = corner.map((edge, axis) => (Math.floor(edge / GLOW_CELL) - edge / GLOW_CELL) * cell[axis]);
    const u_inks = tone.inks.map((channel) => (tone.paper ? -Math.log(Math.max(channel, 0.02)) : channel * channel));
    const shared = { u_inks, u_cover: tone.cover, u_exposure: tone.exposure };
    const [first, second] = grids.map((grid) => grid.attachments[0]);
    this.cover("gather", grids[0], {
      ...shared,
      ...this.densities(layers),
      u_gridToInk: [...scale, ...offset],
      u_cell: cell,
    });
    this.cover("blur", grids[1], { ...shared, u_grid: first, u_step: [1 / grids[0].width, 0], u_last: false });
    this.cover("blur", grids[0], { ...shared, u_grid: second, u_step: [0, 1 / grids[0].height], u_last: true });
    this.clear(null, tone.transparent ? undefined : [...tone.ground, 1]);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(...this.inked.pixels(setup.camera, fresh.width, fresh.height, GLOW_REACH));
    this.cover("develop", null, {
      ...shared,
      ...this.densities(layers),
      u_grid: first,
      u_inkToGrid: [1 / scale[0], 1 / scale[1], -offset[0] / scale[0], -offset[1] / scale[1]],
      u_ground: tone.ground,
      u_glow: tone.glow,
      u_grain: tone.grain,
      u_paper: tone.paper,
      u_transparent: tone.transparent,
    });
    gl.disable(gl.SCISSOR_TEST);
  }

  /** Resolves once the graphics card has caught up, so that work never piles up in front of it. */
  async settled() {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await new Promise((go) => setTimeout(go));
    gl.deleteSync(fence);
  }

  get lost() {
    return !this.layers;
  }

  /**
   * Apply Fade's factor, and move any half-float layer into the float32 one without blending.
   * @param {NonNullable<GlInk["layers"]>} layers
   */
  fold(layers) {
    const { gl } = this;
    const settled = createTarget(gl, [gl.RGBA32F, gl.R32F], layers.fresh.width, layers.fresh.height);
    if (!settled) {
      this.dropLayers();
      if (this.askForLess(layers.setup, layers.fresh.width, layers.fresh.height)) this.onLost();
      return;
    }
    this.cover("fold", settled, this.densities(layers));
    const role = this.wide ? "fresh" : "settled";
    deleteTarget(gl, layers[role]);
    layers[role] = settled;
    if (!this.wide) this.clear(layers.fresh);
    this.kept = 1;
    this.unfoldedS = 0;
  }

  /** @type {(target: Target | null, colour?: number[]) => void} */
  clear(target, [red, green, blue, alpha] = [0, 0, 0, 0]) {
    bindFramebufferInfo(this.gl, target);
    this.gl.clearColor(red, green, blue, alpha);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** @param {Float32Array} segments */
  upload(segments) {
    const { gl } = this;
    const count = segments.length / SEGMENT_FLOATS;
    const [rows, rest] = [Math.floor(count / SEGMENTS_PER_ROW), count % SEGMENTS_PER_ROW];
    /** @type {(row: number, width: number, height: number) => void} */
    const send = (row, width, height) => {
      const [texels, from] = [(width * SEGMENT_FLOATS) / 4, row * SEGMENTS_PER_ROW * SEGMENT_FLOATS];
      if (width && height)
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, texels, height, gl.RGBA, gl.FLOAT, segments, from);
    };
    send(0, SEGMENTS_PER_ROW, rows);
    send(rows, rest, 1);
    return count;
  }

  /** @param {NonNullable<GlInk["layers"]>} layers */
  placing({ setup, fresh }) {
    return {
      u_centre: setup.camera.slice(0, 2),
      u_pxToClip: [2 / fresh.width, -2 / fresh.height],
      u_pxPerWorld: Math.min(fresh.width, fresh.height) / setup.camera[2],
      u_pen: setup.pen,
      u_gain: 1 / this.kept,
    };
  }

  /** @param {NonNullable<GlInk["layers"]>} layers */
  densities({ fresh, settled }) {
    return { u_fresh: fresh.attachments, u_settled: settled?.attachments, u_kept: this.kept };
  }

  /**
   * @param {Parameters<typeof compile>[1]} name
   * @param {Target | null} target
   * @param {Record<string, any>} uniforms
   */
  use(name, target, uniforms) {
    const flags = ["SETTLED", "PAPER", "TRANSPARENT"].filter((flag) => uniforms[`u_${flag.toLowerCase()}`]);
    const program = this.programs.get(name + flags) ?? compile(this.gl, name, flags);
    this.programs.set(name + flags, program);
    this.gl.useProgram(program.program);
    bindFramebufferInfo(this.gl, target);
    setUniforms(program, uniforms);
    return program;
  }

  /** @type {(...details: Parameters<GlInk["use"]>) => void} */
  cover(name, target, uniforms) {
    this.use(name, target, uniforms);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}
