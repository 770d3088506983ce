// The page's handle on one runner: the isolated engine of py/chromatic_orbits/lab/runner.py.

import { IsolatedWorker } from "./isolation.js";
import { admit, Deliveries } from "./permissions.js";

/** @import {Reply, RoomEvent} from "../protocol" */
/** @import {Page} from "./workbench.js" */

const PATIENCE_MS = 600; // For an interrupt, before Stop starts Python afresh.
const STALL_MS = 1000;
const SLOWEST_START_MS = 60_000; // Pyodide can hang without a word.

export class Runner {
  /** Whether it has been told anything, which a spare has not. */
  told = false;
  /** Whether it has been given a script, which may then be to blame for a crash. */
  ran = false;
  gone = false;
  failure = "";
  deliveries = new Deliveries();
  lastResort = 0;
  /** @type {Promise<unknown> | undefined} */
  libraries;
  installing = false;

  /**
   * @param {Page} page
   * @param {Record<string, (...details: any[]) => unknown>} consoleEffects
   */
  constructor(page, consoleEffects) {
    this.page = page;
    this.worker = new IsolatedWorker(page.build, page.runtimeArrived);
    const isolation = { worker: this.worker, room: "lab/runner", admit: this.admit.bind(this) };
    this.engine = new page.Engine(page.draw, (notice) => this.onNotice(notice), isolation);
    const usual = this.engine.effects;
    this.engine.effects = {
      ...consoleEffects,
      ...this.deliveries.effects(usual),
      chart: usual.chart,
      clearProblem: usual.clearProblem,
      perform: (needsLibraries) => this.perform(needsLibraries),
      ended: (status) => this.onEnded(String(status)),
      restart: () => this.lose(),
      scene: (/** @type {Uint8Array<ArrayBuffer>} */ text) => page.send({ kind: "scene", data: text.slice().buffer }),
    };
    this.started = this.start();
  }

  /** Never settles if it fails, which the page is told. */
  async start() {
    await this.page.runtimeArrived;
    const timer = setTimeout(() => this.onNotice({ crashed: "it has arrived but has not started" }), SLOWEST_START_MS);
    await this.engine.booted.catch((error) => this.onNotice({ crashed: error.message.trim().split("\n").pop() }));
    clearTimeout(timer);
    if (this.gone) await new Promise(() => {});
    this.watchForStalls();
  }

  /** @param {RoomEvent} event */
  async tell(event) {
    this.told = true;
    if (this.failure) this.page.fail(this.failure); // The page takes it down when its own engine starts.
    await this.started;
    this.ran ||= event.kind === "run";
    await this.engine.send(event);
  }

  /** All of them, which start-up leaves out. */
  fetchLibraries() {
    this.libraries ??= this.started
      .then(() => {
        this.installing = true;
        return this.engine.worker.call("fetchLibraries");
      })
      .catch((error) => {
        this.libraries = undefined;
        throw error;
      })
      .finally(() => (this.installing = false));
    return this.libraries;
  }

  /** By an interrupt if Python takes it, and else by a restart. */
  interrupt() {
    this.worker.interrupt();
    this.lastResort ||= setTimeout(() => this.lose("stopped"), PATIENCE_MS);
  }

  end() {
    this.gone = true;
    clearTimeout(this.lastResort);
    this.engine.stop();
  }

  /** Another takes its place, unless it failed with no script to blame. */
  lose(cause = "", reason = cause) {
    if (this.gone) return;
    this.end();
    if (this.ran || cause === "stopped") this.page.send({ kind: "runner_lost", cause });
    else this.page.fail((this.failure = `The engine could not run: ${reason}.`));
  }

  /** @param {any} notice */
  onNotice({ packet, crashed }) {
    if (this.gone) return;
    if (crashed) this.lose("crashed", crashed);
    else if (packet) (async () => this.engine.actOn(packet))().catch(() => this.lose("refused"));
  }

  /** @param {Reply} reply */
  admit(reply) {
    try {
      if (!this.gone) return admit(reply, this.page.build.runner, this.engine.effects);
    } catch {
      this.lose("refused");
    }
    return { view: {}, awake: false, working: false };
  }

  /** @param {boolean} needsLibraries */
  async perform(needsLibraries) {
    try {
      await Promise.all([this.page.writeStore({}), needsLibraries && this.fetchLibraries()]);
      await this.engine.worker.call("perform");
    } catch (/** @type {any} */ error) {
      if (!this.gone) this.engine.send({ kind: "unperformed", reason: error.message.trim().split("\n").pop() });
    }
  }

  /** @param {string} status */
  onEnded(status) {
    clearTimeout(this.lastResort);
    this.lastResort = 0;
    this.page.send({ kind: "ended", status });
  }

  /** A script's code can go on after it has ended, as an extra force or a task. */
  async watchForStalls() {
    while (!this.gone) {
      await new Promise((go) => setTimeout(go, STALL_MS));
      let stalled = false;
      const report = (/** @type {boolean} */ value) => this.gone || this.page.send({ kind: "stalled", value });
      const timer = setTimeout(() => this.ran && !this.installing && report((stalled = true)), STALL_MS);
      await this.engine.worker.call("answer").catch(() => {});
      clearTimeout(timer);
      if (stalled) report(false);
    }
  }
}
