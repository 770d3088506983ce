// The lab's editor, output and Stop, which must work while Python is busy or gone.
// It imports nothing that main.js does: a shared chunk would cost every page a round trip.

import { Editor } from "./editor.js";

/** @import {Engine} from "../page/engine.js" */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

const PATIENCE_MS = 600;

export class Workbench {
  running = false;
  lifeline = "";
  lastResort = 0;
  /** Whether the editor holds more than the page came with. */
  filled = false;
  journal = JOURNAL + Math.random();

  /**
   * @param {object} page
   * @param {(event: import("../protocol").RoomEvent) => void} page.send
   * @param {() => void} page.restartEngine
   * @param {(changes: Record<string, unknown>) => Promise<unknown>} page.writeStore
   */
  constructor(page) {
    this.page = page;
    this.editor = new Editor(byId("editor"), () => this.relayEdit());
    byId("run").addEventListener("click", () => page.send({ kind: "run", text: this.editor.text }));
    byId("stop").addEventListener("click", () => this.stop());
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
      if (/** @type {Element} */ (event.target).closest("a")) return; // That opens a new tab.
      event.preventDefault();
      byId("run").click();
    });
  }

  get script() {
    return { text: this.editor.text, foreign: byId("editor").dataset.foreign === "true" };
  }

  /** Stored here first, since Python may be in an endless loop. It removes the record once it has saved the draft. */
  relayEdit() {
    this.filled = true;
    this.page.writeStore({ [this.journal]: this.script });
    this.page.send({ kind: "edit", live: true, text: this.editor.text, journal: this.journal });
  }

  /** By an interrupt if Python takes it, and else by a restart. */
  stop() {
    byId("run").focus(); // Stop is about to be disabled.
    URL.revokeObjectURL(this.lifeline);
    clearTimeout(this.lastResort);
    this.lastResort = setTimeout(
      () => {
        this.say(byId("stop").dataset.says, "note");
        this.restart();
      },
      this.running ? PATIENCE_MS : 0,
    );
  }

  restart() {
    byId("stop").disabled = true;
    this.running = false;
    this.page.restartEngine();
  }

  /**
   * Give an engine that is about to start the lab's effects.
   * @param {Engine} engine
   * @returns what its start event should add
   */
  join(engine) {
    const crashed = this.running;
    this.running = false;
    Object.assign(engine.effects, {
      say: this.say,
      restart: () => this.restart(),
      markLine: (/** @type {number} */ line) => this.editor.mark(line),
      reveal: (/** @type {string} */ id) => byId(id).scrollIntoView({ block: "nearest" }),
      fetchLibraries: () => engine.worker.call("fetchLibraries").catch(() => {}), // Run tries again, and says why.
      perform: (/** @type {boolean} */ needsLibraries) => this.perform(engine, needsLibraries),
      setCode: (/** @type {string} */ text) => ([this.editor.text, this.filled] = [text, true]),
      clearOutput: () => {
        byId("output").replaceChildren();
        this.editor.mark(0);
      },
    });
    return this.filled ? { typed: { ...this.script, crashed } } : {};
  }

  /** @type {(engine: Engine, needsLibraries: boolean) => Promise<void>} */
  async perform(engine, needsLibraries) {
    const lifeline = URL.createObjectURL(new Blob());
    [this.running, this.lifeline] = [true, lifeline];
    try {
      await Promise.all([this.page.writeStore({}), needsLibraries && engine.worker.call("fetchLibraries")]);
      await engine.worker.call("perform", [lifeline]);
    } catch (/** @type {any} */ error) {
      if (error.name === "AbortError") return;
      engine.send({ kind: "unperformed", reason: error.message.trim().split("\n").pop() });
    }
    URL.revokeObjectURL(lifeline);
    if (this.lifeline !== lifeline) return; // The next run began before word came that this one had ended.
    this.running = false;
    clearTimeout(this.lastResort);
  }

  /** @type {(text: string, kind: string) => void} */
  say(text, kind) {
    const output = byId("output");
    if (kind !== "printed" || output.lastChild?.className !== kind) {
      output.append(Object.assign(document.createElement("div"), { className: kind }));
    }
    if (kind === "error") output.lastChild.setAttribute("role", "alert");
    output.lastChild.append(text);
    scrolling ||= requestAnimationFrame(() => ([scrolling, output.scrollTop] = [0, output.scrollHeight]));
  }
}

let scrolling = 0;
