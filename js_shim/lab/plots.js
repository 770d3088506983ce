// Draws a script's charts. Python has put every tick and point between 0 and 1.

import uPlot from "uplot";
import { chartStyle } from "../page/charts.js";

const COLOURS = 6;
const DIGIT_PX = 6.2;
const BELOW_PX = 20;
const FEW_DOTS = 100;

/** @typedef {{label: string, dots: boolean, points: Float64Array}} Line all its x, then all its y */
/** @typedef {[places: number[], labels: string[]]} Ticks */

/**
 * @param {HTMLElement} figure
 * @param {Ticks[]} ticks for x and for y
 * @param {Line[]} lines
 * @param {boolean} square
 */
export function showPlot(figure, ticks, lines, square) {
  const place = document.createElement("div");
  figure.querySelector("[role=img]")?.replaceChildren(place);
  figure.querySelector(".keys")?.replaceChildren(...lines.flatMap(keyFor));
  const { setting, axis, frame } = chartStyle(figure);
  const sizes = [BELOW_PX, 10 + DIGIT_PX * Math.max(2, ...ticks[1][1].map((label) => label.length))];
  const unit = { time: false, range: /** @type {uPlot.Range.MinMax} */ ([0, 1]) };
  const options = {
    ...frame,
    width: 0,
    height: 0,
    scales: { x: unit, y: unit },
    axes: ticks.map(([places, labels], at) => ({
      ...axis,
      size: sizes[at],
      splits: () => places,
      values: () => labels,
    })),
    series: [{}, { paths: () => null, points: { show: false } }],
    hooks: {
      draw: [
        (/** @type {uPlot} */ chart) => {
          for (const [at, line] of lines.entries()) drawLine(chart, line, setting(`line-${at % COLOURS}`));
        },
      ],
    },
  };
  const chart = new uPlot(
    options,
    [
      [0, 1],
      [0, 1],
    ],
    place,
  );
  const observer = new ResizeObserver(() => {
    const [width, height] = [place.clientWidth, place.clientHeight];
    const side = Math.min(width - sizes[1], height - sizes[0]);
    if (width) chart.setSize(square ? { width: side + sizes[1], height: side + sizes[0] } : { width, height });
    if (place.isConnected) return;
    observer.disconnect();
    chart.destroy();
  });
  observer.observe(place);
}

/** @type {(line: Line, at: number) => HTMLElement[]} */
const keyFor = ({ label }, at) =>
  label
    ? [Object.assign(document.createElement("span"), { className: `line-${at % COLOURS}`, textContent: label })]
    : [];

/** @type {(chart: uPlot, line: Line, colour: string) => void} */
function drawLine({ ctx, bbox }, { points, dots }, colour) {
  const count = points.length / 2;
  const radius = (count > FEW_DOTS ? 1.1 : 3) * uPlot.pxRatio;
  const path = new Path2D();
  for (let at = 0; at < count; at++) {
    const [x, y] = [bbox.left + points[at] * bbox.width, bbox.top + (1 - points[count + at]) * bbox.height];
    if (dots || !at || Number.isNaN(points[at - 1])) path.moveTo(x, y);
    path.lineTo(x + (dots ? 0.01 : 0), y); // With round caps, a dot.
  }
  ctx.save();
  Object.assign(ctx, { strokeStyle: colour, lineCap: "round", lineJoin: "round" });
  ctx.lineWidth = dots ? 2 * radius : 1.5 * uPlot.pxRatio;
  ctx.stroke(path);
  ctx.restore();
}
