// Draws charts, and is fetched when the first is shown. Python has put every tick and point between 0 and 1.
// It imports nothing that main.js does: a shared chunk would cost every page a round trip.

/** @typedef {{label: string, dots: boolean, width: number, colour: string}} Line */
/** @typedef {{ticks: [places: number[], labels: string[]][], lines: Line[], square: boolean}} Layout */

const [ABOVE_PX, RIGHT_PX, BELOW_PX, GAP_PX, LETTER_PX] = [6, 4, 18, 6, 10];
const GUTTER_STEP_PX = 18; // So that a running chart does not shake as its labels change.

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) target.isConnected ? painters.get(target)?.() : sizes.unobserve(target);
});

/**
 * @param {string} name of a `data-chart` element
 * @param {Layout} layout
 * @param {Float64Array[]} points for each line, all its x and then all its y
 */
export function showChart(name, layout, points) {
  const place = [...document.querySelectorAll("[data-chart]")].find((each) => each.getAttribute("data-chart") === name);
  if (!place) return;
  const canvas = place.querySelector("canvas") ?? place.appendChild(document.createElement("canvas"));
  const keys = layout.lines.filter(({ label }) => label).map(keyFor);
  place.parentElement?.querySelector(".keys")?.replaceChildren(...keys);
  painters.set(canvas, () => paint(canvas, layout, points));
  paint(canvas, layout, points);
  sizes.observe(canvas);
}

/** @param {Line} line */
function keyFor({ label, colour }) {
  const key = Object.assign(document.createElement("span"), { textContent: label });
  key.style.color = colour;
  return key;
}

/** @type {(canvas: HTMLCanvasElement, layout: Layout, points: Float64Array[]) => void} */
function paint(canvas, { ticks: [across, up], lines, square }, points) {
  const [{ clientWidth, clientHeight }, style] = [canvas, getComputedStyle(canvas)];
  Object.assign(canvas, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `${LETTER_PX}px ${style.getPropertyValue("--mono")}`;
  /** @param {string[]} labels */
  const widest = (labels) => Math.max(0, ...labels.map((label) => context.measureText(label).width));

  const gutter = GAP_PX + GUTTER_STEP_PX * Math.max(2, Math.ceil(widest(up[1]) / GUTTER_STEP_PX));
  const room = [clientWidth - gutter - RIGHT_PX, clientHeight - ABOVE_PX - BELOW_PX];
  const [width, height] = square ? room.map(() => Math.min(...room)) : room;
  const [left, bottom] = [gutter + (room[0] - width) / 2, ABOVE_PX + height];

  /** @type {(axis: Layout["ticks"][0], length: number, needed: number, draw: (px: number, label: string) => void) => void} */
  const eachTick = ([places, labels], length, needed, draw) => {
    let last = -Infinity;
    for (const [at, place] of places.entries()) {
      const fits = place * length - last >= needed;
      if (fits) last = place * length;
      draw(Math.round(place * length), fits ? labels[at] : "");
    }
  };
  /** @type {(rule: [number, number, number, number], label: string, x: number, y: number) => void} */
  const tick = (rule, label, x, y) => {
    context.fillStyle = style.getPropertyValue("--wash");
    context.fillRect(...rule);
    context.fillStyle = style.getPropertyValue("--soft");
    context.fillText(label, Math.min(x, clientWidth - widest([label])), y);
  };
  eachTick(across, width, 1.5 * widest(across[1]) + GAP_PX, (x, label) =>
    tick([left + x, ABOVE_PX, 1, height], label, left + x - widest([label]) / 2, bottom + BELOW_PX - 4),
  );
  eachTick(up, height, LETTER_PX + 2, (y, label) =>
    tick([left, bottom - y, width, 1], label, left - GAP_PX - widest([label]), bottom - y + 4),
  );

  for (const [at, { dots, colour, width: lineWidth }] of lines.entries()) {
    const [values, count] = [points[at], points[at].length / 2];
    context.beginPath();
    for (let k = 0; k < count; k++) {
      const [x, y] = [left + values[k] * width, bottom - values[count + k] * height];
      if (dots || !k || Number.isNaN(values[k - 1])) context.moveTo(x, y);
      context.lineTo(x + (dots ? 0.01 : 0), y); // With round caps, a dot.
    }
    Object.assign(context, { strokeStyle: colour, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
  }
}
