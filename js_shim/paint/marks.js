// Draws the rows that kernels/drawing/marks.py describes.

import { contextOf } from "./ink_2d.js";

const GLOW_PX = 256;
const MOST_GLOWS = 32;
/** @type {Map<string, OffscreenCanvas>} */
const glows = new Map();

/** @param {string} colour as #rrggbb */
function glowOf(colour) {
  if (!glows.has(colour)) {
    if (glows.size > MOST_GLOWS) glows.clear();
    const context = contextOf(new OffscreenCanvas(GLOW_PX, GLOW_PX));
    const half = GLOW_PX / 2;
    const gradient = context.createRadialGradient(half, half, 0, half, half, half);
    for (let stop = 0; stop <= 16; stop++) {
      const opacity = Math.round(255 * (1 - stop / 16) ** 2.4);
      gradient.addColorStop(stop / 16, colour + opacity.toString(16).padStart(2, "0"));
    }
    context.fillStyle = gradient;
    context.fillRect(0, 0, GLOW_PX, GLOW_PX);
    glows.set(colour, context.canvas);
  }
  return /** @type {OffscreenCanvas} */ (glows.get(colour));
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Float32Array} marks
 * @param {string[]} colours
 */
export function drawMarks(context, marks, colours) {
  context.save();
  context.lineCap = "round";
  for (let at = 0; at < marks.length; at += MARK_FLOATS) {
    const [x, y, radius, opacity, colour, shape, tailX, tailY] = marks.subarray(at, at + MARK_FLOATS);
    context.globalAlpha = opacity;
    if (shape === MARK_SHAPES.glow) {
      context.drawImage(glowOf(colours[colour]), x - radius, y - radius, 2 * radius, 2 * radius);
      continue;
    }
    context.beginPath();
    if (shape === MARK_SHAPES.streak) {
      context.moveTo(x, y);
      context.lineTo(x + tailX, y + tailY);
    } else context.arc(x, y, radius, 0, 2 * Math.PI);
    if (shape === MARK_SHAPES.disc) {
      context.fillStyle = colours[colour];
      context.fill();
    } else {
      context.strokeStyle = colours[colour];
      context.lineWidth = shape === MARK_SHAPES.ring ? 1.5 : 2 * radius;
      context.stroke();
    }
  }
  context.restore();
}
