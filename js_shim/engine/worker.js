// The engine's worker: events in, packets out.

import { answerCalls } from "../calls.js";
import { bootPython, loadWholeLibraries } from "./boot.js";
import { interruptBuffer } from "./interrupts.js";

/** @type {ReturnType<typeof bootPython>} */
let booting;
/** @type {any} */
let host;
/** @type {() => Promise<void>} */
let needWholeLibraries;
/** @type {() => Promise<void>} */
let keepDownloads;
/** @type {(buffer: any) => void} */
let setInterrupts;
/** @type {unknown} */
let interrupts;
let performing = 0; // The next run can begin before the last one's promise has settled.

/** @type {(key: string, value: unknown) => unknown} */
function readLongTexts(_, value) {
  try {
    if (value instanceof ArrayBuffer) return new TextDecoder().decode(value);
    return value instanceof Blob ? new FileReaderSync().readAsText(value) : value;
  } catch {
    return null; // One lost record must not keep the others from opening.
  }
}

answerCalls({
  /**
   * @param {import("../protocol").Runtime} runtime
   * @param {string} room
   * @param {number} maxTouchPoints
   */
  async boot(runtime, room, maxTouchPoints) {
    const { pyodide, downloads } = await (booting = bootPython(runtime, room, maxTouchPoints));
    // The only word that Pyodide gives of a fatal error inside a coroutine.
    /** @type {any} */ (pyodide)._api.on_fatal = (/** @type {unknown} */ error) =>
      self.postMessage({ crashed: String(error) });
    /** @type {Promise<void> | undefined} */
    let loading;
    needWholeLibraries = () =>
      (loading ??= loadWholeLibraries(pyodide, runtime).catch((error) => {
        loading = undefined;
        throw error;
      }));
    setInterrupts = pyodide.setInterruptBuffer;
    keepDownloads = () => downloads.keepIn(runtime.cache);
  },

  /** @type {(room: string, catalogue: string) => Promise<void>} */
  async open(room, catalogue) {
    host = (await booting).pyodide.pyimport("chromatic_orbits.hosts.browser").Host(room, catalogue);
  },

  keepDownloads: () => keepDownloads(),

  /** Only to show that it is not stuck. */
  answer() {},

  /**
   * Only a script can be interrupted. An event may come while it awaits, or before word of its end has.
   * @param {import("../protocol").RoomEvent} event
   */
  receive({ data, ...event }) {
    setInterrupts(undefined);
    try {
      return host.receive(JSON.stringify(event, readLongTexts), data && new Uint8Array(data)).buffer;
    } finally {
      setInterrupts(interrupts);
    }
  },

  fetchLibraries: () => needWholeLibraries(),

  /**
   * It may never return, so its packets come as notices.
   * @param {string} lifeline a blob URL, which the worker's frame revokes to interrupt it
   */
  async perform(lifeline) {
    /** @param {Uint8Array<ArrayBuffer>} packet */
    const send = ({ buffer }) => self.postMessage({ packet: buffer }, { transfer: [buffer] });
    setInterrupts((interrupts = interruptBuffer(lifeline)));
    performing++;
    await host.perform(send).finally(() => --performing || setInterrupts((interrupts = undefined)));
  },

  /** @param {string} source */
  async evaluate(source) {
    if (host.imports_anything(source)) await needWholeLibraries();
    return host.evaluate(source);
  },
});
