// What Python may ask the page to do, by name.

import { _ } from "../language/words.js";
import { all, byId, root } from "./dom.js";
import { inThisLanguage } from "./language.js";
import { showNews, showProblem } from "./notices.js";
import { fragment as fragmentOfWork, showSection } from "./sections.js";
import { holdRecord, readStore, writeStore } from "./store.js";
import { keepAwake } from "./wake_lock.js";

const LARGEST_SHARE = 50 * 2 ** 20; // Chromium offers to share a larger file, and then refuses.

/** @type {ShareData | undefined} */
let made;
/** @type {Record<string, number>} */
const timers = {};

/** @type {(element: any, attribute: string, blob: Blob) => void} */
function pointAt(element, attribute, blob) {
  URL.revokeObjectURL(element[attribute]);
  element[attribute] = URL.createObjectURL(blob);
}

/**
 * Open a dialog with this text in its `data-offered` element.
 * @type {(id: string, text: string) => void}
 */
function offer(id, text) {
  const [place] = all("[data-offered]", byId(id));
  place["value" in place ? "value" : "textContent"] = text;
  byId(id).showModal();
  place.select?.();
}

byId("share")?.addEventListener("click", () =>
  navigator
    .share(made)
    .catch(
      (error) => error.name === "AbortError" || showProblem(_("Sharing failed: {cause}", { cause: error.message })),
    ),
);

/**
 * @param {(event: import("../protocol").RoomEvent) => void} send
 * @param {Blob[]} parts of the file that this engine is making
 * @returns {Record<string, (...details: any[]) => unknown>}
 */
export const effectsFor = (send, parts = []) => ({
  offer,
  showSection,
  clearProblem: () => showProblem(""),
  holdRecord,

  /** @type {(kind: string, start: string) => Promise<void>} */
  readStore: async (kind, start) => send({ kind, stored: await readStore(start) }),

  /** @type {(changes: Record<string, any>, retired: string | null, ...keysAndLongTexts: any[]) => void} */
  store(changes, retired, ...long) {
    for (let at = 0; at < long.length; at += 2) changes[long[at]].text = new Blob([long[at + 1]]);
    writeStore(changes, retired);
  },

  // Or Safari forgets everything after a week. Firefox asks the visitor.
  keepStorage: () => navigator.storage?.persist?.().catch(() => {}),

  /** @type {(kind: string, ms: number) => void} */
  sendLater(kind, ms) {
    clearTimeout(timers[kind]);
    timers[kind] = setTimeout(() => send({ kind }), ms);
  },

  /** @type {(fragment: string, key: string, push: boolean) => void} */
  setAddress(fragment, key, push) {
    const section = push || fragmentOfWork() ? "" : location.hash;
    const url = location.pathname + location.search + (fragment ? `#${fragment}` : section);
    history[push ? "pushState" : "replaceState"]({ key }, "", url);
  },

  /**
   * Leave for another page, once what it is to read has been stored.
   * @type {(url: string, needsStore?: boolean) => Promise<void>}
   */
  async go(url, needsStore) {
    if ((await writeStore({})) || !needsStore) location.assign(inThisLanguage(url));
    else showProblem("This browser’s storage is full or blocked, and this is too large to pass on without it.");
  },

  /** @param {string} url */
  async copyLink(url, news = "Link copied.") {
    try {
      await navigator.clipboard.writeText(url);
      showNews(news);
    } catch {
      offer("link", url);
    }
  },

  /** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
  showPicture(name, bytes, type = "image/png") {
    const [image] = all(`img[data-picture="${name}"], [data-key="${name}"] img`);
    if (image) pointAt(image, "src", new Blob([bytes], { type }));
  },

  /** @type {(name: string, layout: import("./charts.js").Layout, ...columns: Uint8Array[]) => Promise<void>} */
  async chart(name, layout, ...columns) {
    const data = columns.map((bytes) => new Float64Array(bytes.slice().buffer)); // The packet moves on to the painter.
    (await import("./charts.js")).showChart(name, layout, data);
  },

  /** @param {string} link */
  showQrCode: async (link) => (await import("./qr_code.js")).showQrCode(link),

  print: () => print(),

  /** @param {string} id */
  resetForm: (id) => byId(id).reset(),

  startFile: () => parts.splice(0),

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  addToFile: (bytes) => parts.push(new Blob([bytes])),

  /**
   * Download the file. Given `shown`, also leave it on the page: to share, or to press and hold where downloads are blocked.
   * @type {(name: string, type: string, shown?: boolean) => void}
   */
  saveFile(name, type, shown) {
    const file = new File(parts.splice(0), name, { type });
    const link = byId(shown ? "made-file" : "download");
    link.download = name;
    pointAt(link, "href", file);
    link.click();
    if (!shown) return;
    if (type === "image/png") pointAt(byId("made-picture"), "src", file);
    made = { files: [file] }; // Alone: given text as well, many iOS apps drop the file.
    byId("share").hidden = file.size > LARGEST_SHARE || !navigator.canShare?.(made);
  },

  /** @param {boolean} wanted */
  fullScreen(wanted) {
    keepAwake(wanted);
    for (const dialog of wanted ? all("dialog") : []) dialog.close();
    // An iPhone has no full screen; the stylesheet still hides the page.
    if (wanted) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },
});
