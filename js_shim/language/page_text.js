// Translates a page where it stands. py/sitebuild/languages/page_text.py finds the same messages, and says how.

import { lookUp } from "./words.js";

const ATTRIBUTES = ["aria-label", "title", "placeholder", "alt", "label"];
const PHRASES = "a, abbr, b, code, em, i, kbd, output, span, strong, sub, sup";
const UNTRANSLATED = "script, style, noscript, pre, code, [translate=no]";

/** @param {string | null} text */
const tidy = (text) => (text ?? "").replace(/[ \t\n]+/g, " ");
/** @param {any} node */
const isWords = (node) => node instanceof Text && Boolean(node.data.trim());
/** @param {any} node */
const isQuoted = (node) => node.matches(PHRASES) && !node.matches(UNTRANSLATED) && !node.children.length;

/**
 * @param {any} element
 * @param {boolean} [quoted] its words were part of its parent's message
 */
export function translate(element, quoted) {
  if (element.matches(UNTRANSLATED)) return;
  for (const name of ATTRIBUTES) {
    const found = lookUp(tidy(element.getAttribute(name)).trim(), element.dataset.context);
    if (found) element.setAttribute(name, found);
  }
  const { childNodes, children } = element.content instanceof Node ? element.content : element;
  const spoken = !quoted && [...childNodes].some(isWords);
  if (spoken) translateSentence(element);
  for (const child of [...children]) translate(child, spoken && isQuoted(child));
}

/**
 * Elements are moved and never made, so a catalogue adds only text.
 * @param {HTMLElement} element
 */
function translateSentence(element) {
  /** @type {any[]} */
  const nodes = [...element.childNodes].filter((node) => !(node instanceof Comment));
  const wordy = nodes.map((node) => isWords(node) || node.matches?.(PHRASES));
  const sentence = nodes.slice(wordy.indexOf(true), wordy.lastIndexOf(true) + 1);
  const parts = sentence.filter((node) => node instanceof Element);
  const spelt = sentence.map((node) => {
    const n = parts.indexOf(node);
    return n < 0 ? node.data : `<${n}>${isQuoted(node) ? node.textContent : ""}</${n}>`;
  });
  const english = tidy(spelt.join(""));
  const found = lookUp(english.trim(), element.dataset.context);
  if (!found) return;
  const next = sentence.at(-1).nextSibling;
  for (const node of sentence) node.remove();
  const translation = english.replace(english.trim(), () => found);
  for (const [text, n, inside] of translation.matchAll(/<(\d+)>(.*?)<\/\1>|(?:(?!<\d+>).)+/g)) {
    if (inside) parts[Number(n)].textContent = inside;
    element.insertBefore(n ? parts[Number(n)] : new Text(text), next);
  }
}
