// What the page takes from the runner. A script can make it send anything, so all else is refused.

/** @import {Build, Reply} from "../protocol" */

const SURFACES = ["stage", "offscreen"];
const STYLE = /^(font|letterSpacing|(fill|stroke)Style|(global|line|text)[A-Z]\w+)$/;
// Under any other type a file could be opened as a page of this site, with the site's storage.
const HARMLESS_TYPES = ["image/png", "video/mp4"];

/**
 * The part of a reply that the page may act on. It throws if that is not what a runner sends.
 * @param {Reply} reply
 * @param {Build["runner"]} allowed
 * @param {object} effects
 * @returns {Reply}
 */
export function admit(reply, allowed, effects) {
  /** @param {import("../protocol").Drawing["ops"][0]} op */
  const mayDraw = ([name, first]) =>
    allowed.ops.includes(name) && (name !== "style" || Object.keys(first).every((key) => STYLE.test(key)));
  const fair =
    (reply.effects ?? []).every(([name]) => Object.hasOwn(effects, name)) &&
    (reply.drawings ?? []).every(({ surface, ops }) => SURFACES.includes(surface) && ops.every(mayDraw));
  if (!fair) throw new Error("The runner sent what it may not.");
  const view = Object.fromEntries(Object.entries(reply.view).filter(([name]) => allowed.view.includes(name)));
  return { ...reply, view };
}

/** The runner's files and pictures. It gets one download for each that the visitor asks for. */
export class Deliveries {
  /** How the name of the file that was asked for ends. */
  expected = "";
  /** @type {Blob[]} */
  parts = [];

  /** @param {Record<string, (...details: any[]) => unknown>} usual the effects of a trusted engine */
  effects = (usual) => ({
    startFile: () => (this.parts = []),

    /** @param {Uint8Array<ArrayBuffer>} bytes */
    addToFile: (bytes) => this.expected && this.parts.push(new Blob([bytes])),

    /** @type {(name: string, type: string, shown: unknown) => void} */
    saveFile: (name, type, shown) => {
      if (!this.expected || !String(name).endsWith(this.expected)) return;
      this.expected = "";
      usual.startFile();
      usual.addToFile(new Blob(this.parts.splice(0)));
      usual.saveFile(name, HARMLESS_TYPES.includes(type) ? type : "application/octet-stream", shown);
    },

    /**
     * As a data URL, which has no origin even if an SVG is opened in a tab of its own.
     * @type {(name: string, bytes: Uint8Array<ArrayBuffer>, type?: string) => void}
     */
    showPicture: (_, bytes, type) => {
      const reader = new FileReader();
      reader.onload = () => document.querySelector("[data-picture=preview]")?.setAttribute("src", `${reader.result}`);
      reader.readAsDataURL(new Blob([bytes], { type: type ?? "image/png" }));
    },
  });
}
