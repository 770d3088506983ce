// Plays the opening that the build recorded, until the engine takes over. A recording is packets like any others.

import { packetsIn, unpack } from "../packet.js";
import { unxz } from "../xz.js";
import { screens } from "./surroundings.js";

const LONGEST_FRAME_MS = 700;
const SLOW_FRAME_MS = 25;

export class Overture {
  /** @type {{packet: ArrayBuffer, tick: number, ms: number}[]} */
  frames = [];
  next = 0;
  playedMs = 0;
  stopped = false;
  yielding = false;

  /**
   * @param {string} url
   * @param {(packet: ArrayBuffer, inkOnly: boolean) => Promise<unknown>} draw
   */
  constructor(url, draw) {
    this.draw = draw;
    /** Settles when the line is free for the runtime: the first frames have come, or never will. */
    this.begun = new Promise((resolve) => this.load(url, resolve).then(resolve, resolve));
    this.play();
  }

  /** @type {(url: string, begun: (value?: unknown) => void) => Promise<void>} */
  async load(url, begun) {
    setTimeout(begun, 1000);
    for await (const packet of packetsIn(unxz((await fetch(url)).body))) {
      const { tick, ms } = unpack(packet).header;
      this.frames.push({ packet, tick, ms });
      if (ms > 1000) begun();
    }
  }

  async play() {
    let [before, drawnFor] = [0, ""];
    while (!this.stopped) {
      const now = await new Promise(requestAnimationFrame);
      if (this.stopped || !this.frames.length) continue;
      // The last frame is held, and so is any that the download has not reached yet.
      this.playedMs = Math.min(
        this.playedMs + Math.min(now - (before || now), LONGEST_FRAME_MS),
        this.frames.at(-1)?.ms ?? 0,
      );
      before = now;
      if (drawnFor !== JSON.stringify(screens)) this.next = 0;
      drawnFor = JSON.stringify(screens);
      const due = this.frames.slice(this.next).filter((frame) => frame.ms <= this.playedMs);
      this.next += due.length;
      await Promise.all(due.map(({ packet }) => this.draw(packet.slice(0), packet !== due.at(-1)?.packet)));
      // Frames this slow are drawn by the processor, which Python needs more.
      const tookMs = performance.now() - now;
      if (this.yielding && tookMs > SLOW_FRAME_MS) await new Promise((go) => setTimeout(go, Math.min(8 * tookMs, 600)));
    }
  }

  /** @returns {number} the tick on show */
  stop() {
    this.stopped = true;
    const tick = this.frames[this.next - 1]?.tick ?? 0;
    this.frames = [];
    return tick;
  }
}
