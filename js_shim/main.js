// Wires a page to its two workers.

import { _ } from "./language/words.js";
import { build } from "./page/build.js";
import { relayControls } from "./page/controls.js";
import { byId, reducedMotion, root } from "./page/dom.js";
import { Engine } from "./page/engine.js";
import { relayInput } from "./page/input.js";
import { causeOf, showNews, showProblem } from "./page/notices.js";
import { followUpdates, workOffline, worksOffline } from "./page/offline.js";
import { Overture } from "./page/overture.js";
import { startPainter } from "./page/painter.js";
import { followSections, fragment } from "./page/sections.js";
import { readToOpen, writeStore } from "./page/store.js";
import { watchSurroundings, whenSeen } from "./page/surroundings.js";
import { endWaiting, showGesture, showLink, showProgress } from "./page/waiting.js";

/** @import {RoomEvent} from "./protocol" */

const embedded = "embedded" in document.body.dataset;
const RESTARTS = 3;
const WARM_START_MS = 1500;
const SLOWEST_START_MS = 45_000; // From the last byte. Pyodide can hang without a word.

/** @type {Map<string, RoomEvent>} The latest on each topic, for an engine that starts later. */
const surroundings = new Map();
/** @type {RoomEvent[]} */
const waiting = [];
/** @type {Engine | undefined} */
let engine;
/** @type {Promise<Engine>} */
let ready;
/** @type {ReturnType<typeof startPainter>} */
let painter;
/** @type {Overture | undefined} */
let overture;
/** @type {import("./lab/workbench.js").Workbench | undefined} */
let workbench;
let restarts = 0;
let startTimer = 0;
let downloaded = () => {};
/** @type {Promise<void>} The browser then has the runtime's files, for the lab's second engine. */
const runtimeArrived = new Promise((resolve) => (downloaded = resolve));

/** @param {RoomEvent} event */
function send(event) {
  if (engine) return engine.send(event);
  waiting.push(event);
  showGesture(event);
}

/** @param {string} message */
function fail(message, retry = true) {
  root.dataset.engine = "failed";
  showProblem(message, retry);
}

/** @param {any} notice */
function onNotice({ progress, crashed, packet }) {
  if (packet) engine?.actOn(packet);
  if (progress) showProgress(progress);
  if (progress === 1) {
    if (overture) overture.yielding = true;
    downloaded();
    startTimer = setTimeout(() => fail("The engine has arrived but has not started."), SLOWEST_START_MS);
  }
  if (crashed && engine && restarts++ < RESTARTS) {
    showNews("The engine stopped and is starting again. Your work is safe.");
    restartEngine();
  } else if (crashed) fail(_("The engine could not run: {cause}.", { cause: crashed }));
}

/** What this entry of the browser's history holds. */
async function address() {
  const place = { fragment: fragment(), key: history.state?.key ?? "" };
  return { ...place, stored: await readToOpen(place.key) };
}

function restartEngine() {
  if (!engine) return;
  engine.stop();
  ready = startEngine();
}

const newEngine = () => new Engine((packet) => painter.draw(packet), onNotice);

/** @param {Promise<unknown>} [prepared] what must be done before the room starts */
async function startEngine(prepared, starting = newEngine()) {
  engine = undefined;
  root.dataset.engine = "loading";
  let place;
  try {
    await Promise.all([starting.booted, prepared]);
    place = await address();
  } catch (/** @type {any} */ error) {
    starting.stop();
    fail(_("The engine did not load. Check the connection. ({cause})", { cause: causeOf(error) }));
    throw error;
  } finally {
    clearTimeout(startTimer);
  }
  if (root.dataset.engine === "failed") showProblem(""); // It was only slow.
  const url = location.origin + location.pathname;
  const entropy = Math.floor(Math.random() * 2 ** 53);
  const start = { kind: "start", url, ...place, entropy, shown: overture?.stop() };
  Object.assign(start, workbench?.join(starting));
  [engine, overture] = [starting, undefined];
  await Promise.all([...surroundings.values(), start, ...waiting.splice(0)].map((event) => starting.send(event)));
  // At once, so that the handover drops no frame.
  starting.send({ kind: "frame", now_ms: performance.now() }).then(endWaiting);
  await workbench?.runnerStarted();
  root.dataset.engine = "ready";
  performance.mark("engine-ready");
  return starting;
}

async function open() {
  if (embedded) await whenSeen(); // A page may hold many frames, and each costs megabytes.
  const early = worksOffline() ? newEngine() : undefined; // Before the page is laid out, which takes a while.
  painter = startPainter(({ lost, crashed }) => {
    if (lost) engine?.send({ kind: "lost", surface: lost });
    if (crashed) fail(_("The painter stopped: {cause}.", { cause: crashed }));
  });
  watchSurroundings((topic, event) => {
    const before = surroundings.get(topic);
    // A gesture that waits is in pixels of the stage as it was then.
    if (waiting.length && before?.kind === "resize") waiting.splice(0, waiting.length, before, ...waiting, event);
    surroundings.set(topic, event);
    engine?.send(event);
  });
  relayInput(send);
  relayControls(send);
  addEventListener("popstate", async () => {
    if (history.state || fragment()) engine?.send({ kind: "address", ...(await address()) });
  });

  const prepared = showMeanwhile();
  // On a first visit the recording or the picture gets the line to itself for a moment.
  if (!early) await prepared.then(() => overture?.begun);
  return startEngine(Promise.all([prepared, byId("editor") && openWorkbench()]), early);
}

async function openWorkbench() {
  const { Workbench } = await import("./lab/workbench.js");
  workbench = new Workbench({ send, fail, writeStore, build, Engine, draw: painter.draw, runtimeArrived });
}

/** The recording, unless a link or saved work is on its way, which nothing else may stand in for. */
async function showMeanwhile() {
  root.classList.toggle("expecting", Boolean(fragment()));
  const { key, stored } = await address();
  if (key || stored[`${build.room}/current`]) root.classList.add("expecting");
  if (fragment() && !(key && Object.keys(stored).some((each) => each.startsWith(key)))) return showLink(fragment());
  const recording = build.overture?.[reducedMotion.matches ? "still" : "moving"];
  if (!recording || root.classList.contains("expecting")) return;
  if (worksOffline()) playIfWorthIt(recording);
  else overture = new Overture(recording, painter.draw);
}

/**
 * From the cache, Python is about a second away. Painting without a graphics card meanwhile would nearly double that.
 * @param {string} recording
 */
async function playIfWorthIt(recording) {
  if (!(await painter.hasGraphicsCard())) await new Promise((go) => setTimeout(go, WARM_START_MS));
  if (root.dataset.engine === "loading" && !engine) overture = new Overture(recording, painter.draw);
}

followSections();
if (!embedded) followUpdates();
if (self.OffscreenCanvas && self.WebAssembly) {
  ready = open();
  const evaluator = async () => ready.then((started) => workbench?.runnerStarted() ?? started);
  globalThis.orbits = { python: async (source) => (await evaluator()).worker.call("evaluate", [source]) };
  // Only now, so that it takes none of the line. Where storage is blocked the site simply stays online-only.
  if (!embedded) ready.then(({ worker }) => worker.call("keepDownloads").then(workOffline)).catch(() => {});
} else fail("This browser is too old to run the engine, but the gallery below shows what it paints.", false);
