// Ink as a density for each of five inks, accumulated additively and developed into colour on demand.

import { bindFramebufferInfo, createTexture, setUniforms } from "twgl.js";
import { compile, createTarget, deleteTarget, SEGMENTS_PER_ROW } from "./gl.js";

/** @import {Ink, Sheet, Tone} from "../protocol" */
/** @import {Target} from "./gl.js" */

const SEGMENTS_PER_DRAW = 16384; // Four vertices each fill a 16-bit index.
// A half float stops growing at some 2,000 equal additions and overflows at 65,504. These limits keep clear of both.
const FOLD_AFTER_S = 30;
const FOLD_BELOW_KEPT = 1 / 256;
const GLOW_CELL = 6; // In world units, and anchored there, so the glow is the same at any size and across tiles.

/** @implements {Ink} */
export class GlInk {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} onLost
   */
  constructor(gl, onLost) {
    this.gl = gl;
    /** @type {Map<string, import("twgl.js").ProgramInfo>} */
    this.programs = new Map();
    /** @type {{sheet: Sheet, fresh: Target, settled: Target | null, grids: Target[], corner: number[]} | null} */
    this.layers = null;
    /** @type {WebGLTexture | null} */
    this.segments = null;
    this.kept = 1;
    this.unfoldedS = 0;
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.layers = null;
    });
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.prepare();
      onLost();
    });
    this.prepare();
  }

  prepare() {
    const { gl } = this;
    gl.getExtension("EXT_color_buffer_float");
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
  wipe(sheet, width, height) {
    const { gl, layers } = this;
    this.kept = 1;
    this.unfoldedS = 0;
    const { width: oldWidth, height: oldHeight } = layers?.fresh ?? {};
    if (
      layers &&
      !layers.settled &&
      `${[oldWidth, oldHeight, layers.sheet.camera]}` === `${[width, height, sheet.camera]}`
    ) {
      layers.sheet = sheet; // The sandbox wipes on every frame, so the targets are kept.
      bindFramebufferInfo(gl, layers.fresh);
      gl.clear(gl.COLOR_BUFFER_BIT);
      return;
    }
    for (const target of layers ? [layers.fresh, layers.settled, ...layers.grids] : []) deleteTarget(gl, target);
    if (gl.isContextLost()) return;
    const [x, y, span] = sheet.camera;
    const halves = [width, height].map((side) => (side * span) / Math.min(width, height) / 2);
    const corner = [x - halves[0], -y - halves[1]]; // The bottom left, with y up as GL has it.
    const [columns, rows] = halves.map((half) => Math.ceil((2 * half) / GLOW_CELL) + 1);
    const grids = [0, 1].map(() => createTarget(gl, [gl.RGBA16F], columns, rows, gl.LINEAR));
    const fresh = createTarget(gl, [gl.RGBA16F, gl.R16F], width, height);
    this.layers = { sheet, fresh, settled: null, grids, corner };
  }

  /** @type {Ink["add"]} */
  add(segments, keep, seconds) {
    const { gl } = this;
    if (this.layers && keep === 0) this.wipe(this.layers.sheet, this.layers.fresh.width, this.layers.fresh.height);
    else this.kept *= keep;
    if (!this.layers) return;
    this.unfoldedS += seconds;
    if (this.kept < FOLD_BELOW_KEPT || this.unfoldedS > FOLD_AFTER_S + seconds) this.fold(this.layers);
    const { sheet, fresh } = this.layers;
    const program = this.use("stroke", fresh, { ...this.placing(this.layers), u_segments: this.segments });
    gl.enable(gl.BLEND);
    const floatsPerDraw = (SEGMENTS_PER_DRAW - 1) * SEGMENT_FLOATS;
    for (let at = 0; at < segments.length; at += floatsPerDraw) {
      const count = this.upload(segments.subarray(at, at + floatsPerDraw));
      for (const u_copy of sheet.copies) {
        setUniforms(program, { u_copy });
        gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_SHORT, 0);
      }
    }
    gl.disable(gl.BLEND);
  }

  /** @type {Ink["scatter"]} */
  scatter(specks, { place, radius, weight }) {
    const { gl, layers } = this;
    if (!layers) return;
    const style = { u_place: place, u_radius: radius, u_weight: weight };
    this.use("speck", layers.fresh, { ...this.placing(layers), ...style });
    const buffers = specks.map((values, location) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
      gl.vertexAttribPointer(location, 1, values instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.FLOAT, true, 0, 0);
      gl.enableVertexAttribArray(location);
      return buffer;
    });
    gl.enable(gl.BLEND);
    gl.drawArrays(gl.POINTS, 0, specks[0].length);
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
    const { fresh, grids, corner, sheet } = layers;
    if (gl.canvas.width !== fresh.width || gl.canvas.height !== fresh.height) {
      Object.assign(gl.canvas, { width: fresh.width, height: fresh.height });
    }
    const cellPx = (GLOW_CELL * Math.min(fresh.width, fresh.height)) / sheet.camera[2];
    const cell = [cellPx / fresh.width, cellPx / fresh.height];
    const scale = [cell[0] * grids[0].width, cell[1] * grids[0].height];
    const offset = corner.map((edge, axis) => (Math.floor(edge / GLOW_CELL) - edge / GLOW_CELL) * cell[axis]);
    const u_inks = tone.inks.map((channel) => (tone.paper ? -Math.log(Math.max(channel, 0.02)) : channel * channel));
    const shared = { ...this.densities(layers), u_inks, u_cover: tone.cover, u_exposure: tone.exposure };
    const [first, second] = grids.map((grid) => grid.attachments[0]);
    this.cover("gather", grids[0], { ...shared, u_gridToInk: [...scale, ...offset], u_cell: cell });
    this.cover("blur", grids[1], { ...shared, u_grid: first, u_step: [1 / grids[0].width, 0], u_last: false });
    this.cover("blur", grids[0], { ...shared, u_grid: second, u_step: [0, 1 / grids[0].height], u_last: true });
    this.cover("develop", null, {
      ...shared,
      u_grid: first,
      u_inkToGrid: [1 / scale[0], 1 / scale[1], -offset[0] / scale[0], -offset[1] / scale[1]],
      u_ground: tone.ground,
      u_glow: tone.glow,
      u_grain: tone.grain,
      u_paper: tone.paper,
      u_transparent: tone.transparent,
    });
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
   * Move the half-float layer into the float32 one, without blending, which iOS cannot do in float32.
   * @param {NonNullable<GlInk["layers"]>} layers
   */
  fold(layers) {
    const { gl } = this;
    const settled = createTarget(gl, [gl.RGBA32F, gl.R32F], layers.fresh.width, layers.fresh.height);
    this.cover("fold", settled, this.densities(layers));
    deleteTarget(gl, layers.settled);
    layers.settled = settled;
    bindFramebufferInfo(gl, layers.fresh);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.kept = 1;
    this.unfoldedS = 0;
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
  placing({ sheet, fresh }) {
    return {
      u_centre: sheet.camera.slice(0, 2),
      u_pxToClip: [2 / fresh.width, -2 / fresh.height],
      u_pxPerWorld: Math.min(fresh.width, fresh.height) / sheet.camera[2],
      u_pen: sheet.pen,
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
    const settled = name !== "blur" && Boolean(uniforms.u_settled);
    const program = this.programs.get(name + settled) ?? compile(this.gl, name, settled);
    this.programs.set(name + settled, program);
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
