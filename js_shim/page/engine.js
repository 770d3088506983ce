// One running engine, and the two loops that keep it busy: frames for the screen, and slices of long jobs.

import { callsTo, startWorker } from "../calls.js";
import { _ } from "../language/words.js";
import { unpack } from "../packet.js";
import { showView } from "./bindings.js";
import { build } from "./build.js";
import { effectsFor } from "./effects.js";
import { catalogue } from "./language.js";
import { causeOf, showNews, showProblem } from "./notices.js";
import { worksOffline } from "./offline.js";

/** @import {Reply, RoomEvent} from "../protocol" */

const FRAMES_IN_FLIGHT = 2; // One being painted while the next is worked out.

export class Engine {
  awake = false;
  working = false;
  framing = false;
  slicing = false;
  frames = 0;

  /**
   * @param {(packet: ArrayBuffer) => Promise<ArrayBuffer | undefined>} draw
   * @param {(notice: any) => void} onNotice
   * @param {import("../protocol").Isolation} [isolation] for an engine that is not trusted
   */
  constructor(draw, onNotice, isolation) {
    this.draw = draw;
    this.admit = isolation?.admit ?? ((/** @type {Reply} */ reply) => reply);
    this.worker = callsTo(isolation?.worker ?? startWorker(build.engineWorker), onNotice);
    this.effects = effectsFor((event) => this.send(event));
    const runtime = { ...build.runtime, offline: worksOffline(), ...(isolation && { cache: "" }) };
    const room = isolation?.room ?? build.room;
    const python = this.worker.call("boot", [runtime, room, navigator.maxTouchPoints]);
    this.booted = Promise.all([python, catalogue.then((words) => this.worker.call("open", [room, words]))]);
  }

  /** @param {RoomEvent} event */
  send(event) {
    return this.exchange(event).catch((error) => this.report(error));
  }

  stop() {
    this.awake = this.working = false;
    this.worker.stop();
  }

  /** @param {any} error */
  report(error) {
    if (error.name === "AbortError") return;
    console.error(error);
    showProblem(_("Something went wrong: {cause}", { cause: causeOf(error) }));
  }

  /**
   * Send an event and act on the reply. Resolves once any drawing in it is done.
   * @param {RoomEvent} event
   */
  async exchange(event) {
    return this.actOn(await this.worker.call("receive", [event], event.data ? [event.data] : []));
  }

  /** @param {ArrayBuffer} packet */
  actOn(packet) {
    const { header: reply, buffers } = unpack(packet);
    const header = this.admit(reply);
    showView(header.view);
    if (header.problem) showProblem(header.problem);
    if (header.news) showNews(header.news);
    for (const [name, ...details] of header.effects ?? []) {
      this.effects[name](...details.map((detail) => buffers[detail?.buffer] ?? detail));
    }
    const drawn = header.drawings && this.draw(packet);
    Object.assign(this, { awake: header.awake, working: header.working });
    if (this.awake && !this.framing) this.runFrames();
    if (this.working && !this.slicing) this.runWork();
    return drawn;
  }

  async runFrames() {
    this.framing = true;
    while (this.awake) {
      const now_ms = await new Promise(requestAnimationFrame);
      if (!this.awake || this.frames >= FRAMES_IN_FLIGHT) continue;
      this.frames++;
      this.send({ kind: "frame", now_ms }).then(() => this.frames--);
    }
    this.framing = false;
  }

  async runWork() {
    this.slicing = true;
    for (let outcome = {}; this.working; ) {
      outcome = await this.exchange({ kind: "work", ...outcome }).then(
        (data) => ({ data }),
        (error) => ({ error: causeOf(error) }),
      );
    }
    this.slicing = false;
  }
}
