// Draws the rows that kernels/drawing/trails.py describes. Neighbouring points that look alike share one path.

const STRENGTHS = 40;
const OVERLAP = 0.2; // Each path starts this far inside the last, which closes the crack between them.

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Float32Array} points
 * @param {string[]} shades from tint 0 to tint 1
 * @param {number[][]} passes each a width and an opacity
 */
export function drawTrails(context, points, shades, passes) {
  /** @type {{path: Path2D, strength: number, shade: string}[]} */
  const pieces = [];
  for (let at = POINT_FLOATS, joined = false; at < points.length; at += POINT_FLOATS) {
    const strength = Math.round(points[at + 2] * STRENGTHS) / STRENGTHS;
    const shade = shades[Math.round(points[at + 3] * (shades.length - 1))];
    if (strength > 0) {
      const last = pieces[pieces.length - 1];
      if (!joined || last.strength !== strength || last.shade !== shade) {
        pieces.push({ path: new Path2D(), strength, shade });
        const { path } = pieces[pieces.length - 1];
        const [x, y] = [points[at - POINT_FLOATS], points[at - POINT_FLOATS + 1]];
        const [dx, dy] = joined ? [points[at - 2 * POINT_FLOATS] - x, points[at - 2 * POINT_FLOATS + 1] - y] : [0, 0];
        const back = OVERLAP / (Math.hypot(dx, dy) || 1);
        path.moveTo(x + back * dx, y + back * dy);
        path.lineTo(x, y);
      }
      pieces[pieces.length - 1].path.lineTo(points[at], points[at + 1]);
    }
    joined = strength > 0;
  }
  context.lineJoin = "bevel";
  for (const { path, strength, shade } of pieces.reverse()) {
    context.strokeStyle = shade;
    for (const [width, opacity] of passes) {
      context.lineWidth = width * (0.4 + 0.6 * strength);
      context.globalAlpha = opacity * strength;
      context.stroke(path);
    }
  }
}
