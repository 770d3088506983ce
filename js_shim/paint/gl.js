// The WebGL objects that ink is made of: its programs and its render targets.

import { createFramebufferInfo, createProgramInfo } from "twgl.js";
import blur from "./shaders/blur.frag.glsl";
import cover from "./shaders/cover.vert.glsl";
import density from "./shaders/density.glsl";
import develop from "./shaders/develop.frag.glsl";
import developVertex from "./shaders/develop.vert.glsl";
import fold from "./shaders/fold.frag.glsl";
import gather from "./shaders/gather.frag.glsl";
import pointFragment from "./shaders/point.frag.glsl";
import pointVertex from "./shaders/point.vert.glsl";
import strokeFragment from "./shaders/stroke.frag.glsl";
import strokeVertex from "./shaders/stroke.vert.glsl";

export const SEGMENTS_PER_ROW = 256;

/** @typedef {import("twgl.js").FramebufferInfo} Target */

const SOURCES = {
  stroke: [strokeVertex, strokeFragment],
  point: [pointVertex, pointFragment],
  fold: [cover, density + fold],
  gather: [cover, density + gather],
  blur: [cover, blur],
  develop: [developVertex, density + develop],
};

/**
 * @param {WebGL2RenderingContext} gl
 * @param {keyof typeof SOURCES} name
 * @param {string[]} flags the shaders' #ifdef names to switch on
 */
export function compile(gl, name, flags) {
  const head = `#version 300 es
precision highp float;
precision highp sampler2D;
#define SEGMENTS_PER_ROW ${SEGMENTS_PER_ROW}
${flags.map((flag) => `#define ${flag}`).join("\n")}
`;
  const sources = SOURCES[name].map((source) => head + source);
  return createProgramInfo(gl, sources, (/** @type {string} */ log) => {
    if (!gl.isContextLost()) throw new Error(log);
  });
}

/**
 * Null if the graphics card cannot draw to it: for its size, its formats or a lack of memory.
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} formats one attachment for each
 * @param {number} width
 * @param {number} height
 * @param {number} filter
 */
export function createTarget(gl, formats, width, height, filter = gl.NEAREST) {
  const attachments = formats.map((internalFormat) => ({ internalFormat, minMag: filter, wrap: gl.CLAMP_TO_EDGE }));
  const target = createFramebufferInfo(gl, attachments, width, height);
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE) return target;
  deleteTarget(gl, target);
  return null;
}

/** @type {(gl: WebGL2RenderingContext, formats: number[]) => boolean} */
export function rendersTo(gl, formats) {
  const target = createTarget(gl, formats, 1, 1);
  deleteTarget(gl, target);
  return Boolean(target);
}

/**
 * Of any target or canvas, in pixels.
 * @param {WebGL2RenderingContext} gl
 */
export function longestSide(gl) {
  const sides = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE].map((limit) => gl.getParameter(limit));
  return Math.min(...sides, ...(gl.getParameter(gl.MAX_VIEWPORT_DIMS) ?? []));
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Target | null} target
 */
export function deleteTarget(gl, target) {
  gl.deleteFramebuffer(target?.framebuffer ?? null);
  for (const texture of target?.attachments ?? []) gl.deleteTexture(texture);
}

/**
 * Ask a scratch context, since a canvas keeps the first one that it is given. Without WebGL2 the answer is no.
 * @param {(gl: WebGL2RenderingContext) => unknown} question
 */
function glHolds(question) {
  const scratch = new OffscreenCanvas(1, 1).getContext("webgl2");
  const answer = Boolean(scratch && question(scratch));
  scratch?.getExtension("WEBGL_lose_context")?.loseContext();
  return answer;
}

/** @type {boolean | undefined} */
let floats;

export function rendersToFloats() {
  floats ??= glHolds(
    (gl) =>
      gl.getExtension("EXT_color_buffer_float") &&
      rendersTo(gl, [gl.RGBA32F, gl.R32F]) &&
      rendersTo(gl, [gl.RGBA16F, gl.R16F]),
  );
  return floats;
}

/**
 * A context that can render to floats, or null.
 * @param {OffscreenCanvas} canvas
 * @param {boolean} alpha
 */
export function floatContext(canvas, alpha) {
  return rendersToFloats() ? canvas.getContext("webgl2", { alpha, antialias: false, depth: false }) : null;
}

export function hasGraphicsCard() {
  return glHolds((gl) => {
    const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    return !/swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(name) ?? "software");
  });
}
