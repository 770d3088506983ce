// What the stage shows until the engine is ready: the link that is coming, how far off it is, and gestures made meanwhile.

import { build } from "./build.js";
import { all, byId, root } from "./dom.js";
import { previewOf } from "./preview.js";

const DOWNLOAD_SHARE = 0.9; // Of a first visit's wait. The rest is Python starting.
const PICTURE_ALONE_MS = 1000;
const FADE_MS = 2000;

const ROOMS = ["studio", "sandbox", "embed"]; // Those whose links are a picture on the stage.
const [stage] = ROOMS.includes(build.room) ? all('[data-surface="stage"]') : [];

/** @type {(name: string, attributes: Record<string, unknown>) => SVGElement} */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, `${value}`);
  return element;
}

/** @param {number} share of the bytes */
export function showProgress(share) {
  byId("progress").value = DOWNLOAD_SHARE * share;
  stage?.style.setProperty("--progress", DOWNLOAD_SHARE * share);
}

/**
 * An orbit in each ink, which closes as the engine comes.
 * @param {string[]} colours
 */
function orbitsIn([, sun, ...inks]) {
  const orbits = shape("svg", { viewBox: "-60 -60 120 120" });
  orbits.append(shape("circle", { r: 6, fill: sun }));
  inks.forEach((stroke, place) => {
    const circle = { r: 22 + 9 * place, stroke, fill: "none", pathLength: 1 };
    orbits.append(shape("circle", { ...circle, class: "whole" }), shape("circle", { ...circle, class: "done" }));
  });
  return orbits;
}

/**
 * Resolves once the line is free for the runtime.
 * @param {string} fragment
 */
export async function showLink(fragment) {
  if (!stage) return;
  const { colours, picture, frame = [] } = await previewOf(fragment);
  const preview = Object.assign(document.createElement("div"), { className: "link-preview" });
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colours[0].slice(at, at + 2), 16));
  document.body.dataset.paper = `${0.3 * red + 0.6 * green + 0.1 * blue > 127.5}`;
  preview.style.background = colours[0];
  stage.append(preview);
  if (!picture) return preview.append(orbitsIn(colours));
  const image = Object.assign(new Image(), { src: new URL(picture, build.root).href, alt: "" });
  for (const [at, name] of ["--x", "--y", "--side"].entries()) image.style.setProperty(name, `${frame[at]}`);
  root.classList.add("previewed");
  const shown = image.decode().then(
    () => {
      preview.append(image);
      if (root.dataset.engine === "loading") performance.mark("first-ink");
    },
    () => root.classList.remove("previewed"),
  );
  await Promise.race([shown, new Promise((go) => setTimeout(go, PICTURE_ALONE_MS))]);
}

/** @type {Map<number, SVGElement>} By pointer. */
const traces = new Map();

/**
 * A ring where a gesture began, and the line that it took.
 * @param {import("../protocol").RoomEvent} event which waits for the engine
 */
export function showGesture({ kind, phase, id, x, y }) {
  if (kind !== "pointer" || !stage) return;
  if (phase === "down") {
    const trace = shape("svg", { class: "gesture" });
    trace.append(shape("polyline", { points: `${x},${y}` }), shape("circle", { cx: x, cy: y, r: 12 }));
    traces.set(Number(id), trace);
    stage.append(trace);
  }
  const trace = traces.get(Number(id));
  const line = trace?.firstElementChild;
  line?.setAttribute("points", `${line.getAttribute("points")} ${x},${y}`);
  if (phase === "cancel") trace?.remove();
  if (phase === "cancel" || phase === "up") traces.delete(Number(id));
}

/** The stylesheet fades them meanwhile, as the painting itself arrives. */
export function endWaiting() {
  const shown = all(".link-preview, .gesture");
  for (const each of shown) each.classList.add("over");
  setTimeout(() => {
    for (const each of shown) each.remove();
  }, FADE_MS);
  root.classList.remove("previewed");
}
