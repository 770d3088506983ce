// The lab's editor and output, between the page's own engine and the runner of scripts.
// It imports nothing that main.js does: a shared chunk would cost every page a round trip.

import { Editor } from "./editor.js";
import { Runner } from "./runner.js";

/** @import {Engine} from "../page/engine.js" */
/** @import {Build, RoomEvent} from "../protocol" */

/**
 * @typedef {object} Page
 * @property {(event: RoomEvent) => void} send to the page's own engine
 * @property {(message: string) => void} fail
 * @property {(changes: Record<string, unknown>) => Promise<unknown>} writeStore
 * @property {Engine["draw"]} draw
 * @property {typeof import("../page/engine.js").Engine} Engine
 * @property {Build} build
 * @property {Promise<unknown>} runtimeArrived
 */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const root = document.documentElement;

export class Workbench {
  /** Whether the editor holds typing, and not what Python put there. */
  edited = false;
  journal = JOURNAL + Math.random();
  /** @type {((engine: Engine) => void)[]} */
  waiting = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.editor = new Editor(byId("editor"), () => this.relayEdit());
    this.consoleEffects = {
      say: this.say,
      markLine: (/** @type {number} */ line) => this.editor.mark(line),
      reveal: (/** @type {string} */ id) => byId(id).closest(".lab") && byId(id).scrollIntoView({ block: "nearest" }),
    };
    this.runner = new Runner(page, this.consoleEffects); // At once, so that both engines start side by side.
    byId("run").addEventListener("click", () => page.send({ kind: "run", text: this.editor.text }));
    byId("stop").addEventListener("click", () => {
      byId("run").focus(); // Stop is about to be disabled.
      this.runner.interrupt();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
      if (/** @type {Element} */ (event.target).closest("a")) return; // That opens a new tab.
      event.preventDefault();
      byId("run").click();
    });
  }

  get typed() {
    const foreign = byId("editor").dataset.foreign === "true";
    return { [this.journal]: { text: this.editor.text, foreign, key: history.state?.key } };
  }

  /**
   * Stored here first, since Python may not have started. It removes the record once it has saved the draft.
   * Each edit has a new key, or a Python that lags would remove typing that it has yet to hear of.
   */
  relayEdit() {
    const superseded = this.journal;
    [this.edited, this.journal] = [true, JOURNAL + Math.random()];
    this.page.writeStore({ [superseded]: null, ...this.typed });
    this.page.send({ kind: "edit", live: true, text: this.editor.text, journal: this.journal });
  }

  /**
   * Give the page's own engine, which is about to start, the lab's effects.
   * @param {Engine} engine
   * @returns what its start event should add
   */
  join(engine) {
    engine.draw = async () => undefined; // The painter is the runner's.
    Object.assign(engine.effects, {
      say: this.say,
      clearOutput: () => {
        byId("output").replaceChildren();
        this.editor.mark(0);
      },
      setCode: (/** @type {string} */ text) => ([this.editor.text, this.edited] = [text, false]),
      startRunner: () => this.startRunner(),
      tellRunner: (/** @type {RoomEvent} */ event, /** @type {Uint8Array<ArrayBuffer> | undefined} */ data) =>
        this.runner.tell({ ...event, data: data?.slice().buffer }),
      fetchLibraries: () => this.runner.fetchLibraries().catch(() => {}), // Run tries again, and says why.
      allowDownload: (/** @type {string} */ ending) => (this.runner.deliveries.expected = ending),
    });
    return this.edited ? { typed: this.typed } : {};
  }

  /** @returns {Promise<Engine>} whichever runner is the first to start, from now on */
  runnerStarted() {
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      this.serveWaiting();
    });
  }

  async serveWaiting() {
    const { runner } = this;
    await runner.started;
    if (!runner.gone) for (const resolve of this.waiting.splice(0)) resolve(runner.engine);
  }

  startRunner() {
    if (!this.runner.told) return;
    this.runner.end();
    this.runner = new Runner(this.page, this.consoleEffects);
    root.dataset.engine = "loading";
    this.runnerStarted().then(() => (root.dataset.engine = "ready"));
  }

  /** @type {(text: string, kind: string) => void} */
  say(text, kind) {
    const output = byId("output");
    if (!["printed", "note", "error"].includes(kind)) return; // It becomes a class, which could cover the page.
    if (kind !== "printed" || output.lastChild?.className !== kind) {
      output.append(Object.assign(document.createElement("div"), { className: kind }));
    }
    if (kind === "error") output.lastChild.setAttribute("role", "alert");
    output.lastChild.append(text);
    scrolling ||= requestAnimationFrame(() => ([scrolling, output.scrollTop] = [0, output.scrollHeight]));
  }
}

let scrolling = 0;
