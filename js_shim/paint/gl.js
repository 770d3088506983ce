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
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} formats one attachment for each
 * @param {number} width
 * @param {number} height
 * @param {number} filter
 */
export function createTarget(gl, formats, width, height, filter = gl.NEAREST) {
  const attachments = formats.map((internalFormat) => ({ internalFormat, minMag: filter, wrap: gl.CLAMP_TO_EDGE }));
  return createFramebufferInfo(gl, attachments, width, height);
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
  floats ??= glHolds((gl) => gl.getExtension("EXT_color_buffer_float"));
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
