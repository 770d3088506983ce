// Line charts, fetched when the first is shown. The stylesheet gives their colours.
// It imports nothing that main.js does: a shared chunk would cost every page a round trip.

import uPlot from "uplot";

/** @type {Map<string, uPlot>} */
const charts = new Map();

/**
 * @param {string} name of a `data-chart` element
 * @param {Float64Array[]} data the times, then each line's values
 */
export function showChart(name, data) {
  const place = /** @type {HTMLElement} */ (document.querySelector(`[data-chart="${name}"]`));
  const size = { width: place.clientWidth, height: place.clientHeight };
  const chart = charts.get(name) ?? startChart(place, size, data.length - 1);
  charts.set(name, chart);
  if (chart.width !== size.width) chart.setSize(size);
  chart.setData(data);
}

/**
 * The options that every chart shares, and a reader of the stylesheet's settings for this one.
 * @param {HTMLElement} place
 */
export function chartStyle(place) {
  const style = getComputedStyle(place);
  /** @param {string} name */
  const setting = (name) => style.getPropertyValue(`--${name}`).trim();
  /** @type {uPlot.Axis} */
  const axis = {
    stroke: setting("soft"),
    font: `10px ${setting("mono")}`,
    grid: { stroke: setting("wash"), width: 1 },
    ticks: { show: false },
    gap: 4,
    values: (_, splits) => splits.map(tickText),
  };
  const frame = {
    padding: /** @type {uPlot.Padding} */ ([8, 8, 0, 0]),
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false } },
  };
  return { setting, axis, frame };
}

/** @type {(place: HTMLElement, size: {width: number, height: number}, lines: number) => uPlot} */
function startChart(place, size, lines) {
  const { setting, axis, frame } = chartStyle(place);
  const options = {
    ...size,
    ...frame,
    axes: [
      { ...axis, size: 20, space: 64 },
      { ...axis, size: 54, space: 26 },
    ],
    series: [
      {},
      ...Array.from({ length: lines }, (_, at) => ({
        stroke: setting(`line-${at}`),
        width: 1.5,
        points: { show: false },
      })),
    ],
  };
  return new uPlot(options, [], place);
}

/** @param {number} value */
function tickText(value) {
  const short = Number(value.toPrecision(6));
  return short && (Math.abs(short) >= 1e6 || Math.abs(short) < 1e-3) ? short.toExponential() : String(short);
}
