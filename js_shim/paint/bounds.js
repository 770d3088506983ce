// The box, in world units, that holds all the ink on a surface. Outside it there is only ground to draw.

export class Bounds {
  low = [Infinity, Infinity];
  high = [-Infinity, -Infinity];

  /**
   * @param {Float32Array} segments
   * @param {number[][]} copies the matrices through which they are repeated
   */
  takeIn(segments, copies) {
    const { low, high } = this;
    for (const [a, b, c, d] of copies) {
      for (let at = 0; at < segments.length; at += SEGMENT_FLOATS) {
        for (let end = at; end <= at + 4; end += 4) {
          const x = a * segments[end] + c * segments[end + 1];
          const y = b * segments[end] + d * segments[end + 1];
          if (x < low[0]) low[0] = x;
          if (x > high[0]) high[0] = x;
          if (y < low[1]) low[1] = y;
          if (y > high[1]) high[1] = y;
        }
      }
    }
  }

  takeInEverything() {
    this.low = [-Infinity, -Infinity];
    this.high = [Infinity, Infinity];
  }

  /**
   * With a margin, as GL's x, y, width and height.
   * @type {(camera: import("../protocol").Camera, width: number, height: number, margin: number) => [number, number, number, number]}
   */
  pixels([x, y, span], width, height, margin) {
    const scale = Math.min(width, height) / span;
    const onto = (/** @type {number} */ side, /** @type {number} */ offset) =>
      Math.round(Math.max(0, Math.min(side, side / 2 + offset * scale)));
    const [left, right] = [onto(width, this.low[0] - margin - x), onto(width, this.high[0] + margin - x)];
    const [bottom, top] = [onto(height, y - this.high[1] - margin), onto(height, y - this.low[1] + margin)];
    return [left, bottom, Math.max(0, right - left), Math.max(0, top - bottom)];
  }
}
