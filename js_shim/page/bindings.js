// Shows view state. `data-bind="text:clock hidden:!arrived"` ties an element to named values, and
// `data-list="saved"` fills one from its <template>, once for each item, whose own values the copy may bind.

import { all } from "./dom.js";

const PROPERTIES = new Set(["hidden", "disabled", "checked", "value", "max"]);
const TYPED_IN = ":is(input[type=text], textarea)";
/** @type {WeakMap<Element, HTMLTemplateElement>} */
const templates = new WeakMap();
/** @type {WeakMap<Element, string>} */
const latestTexts = new WeakMap();

// A field that is left shows the view again, not text that was refused or has gone out of date.
document.addEventListener("focusout", (/** @type {any} */ { target }) => {
  if (latestTexts.has(target) && document.hasFocus()) target.value = latestTexts.get(target);
});

/**
 * @param {Record<string, any>} changes
 * @param {Element} [item] a list's item, or else the whole page
 */
export function showView(changes, item) {
  if (!Object.keys(changes).length) return;
  // Lists first: a select takes a value only once it has that option.
  for (const list of item ? [] : all("[data-list]")) {
    if (list.dataset.list in changes) fill(list, changes[list.dataset.list]);
  }
  const bound = item ? [item, ...all("[data-bind]", item)] : all("[data-bind]:not([data-list] *)");
  for (const element of bound) {
    for (const binding of element.dataset.bind?.split(" ") ?? []) {
      const [, target, not, name] = binding.match(/^(.+):(!?)(.+)$/);
      if (name in changes) set(element, target, not ? !changes[name] : changes[name]);
    }
  }
}

/** @type {(element: any, target: string, value: any) => void} */
function set(element, target, value) {
  if (target === "value" && element.matches(TYPED_IN)) latestTexts.set(element, value);
  if (target === "value" && element.matches(`${TYPED_IN}:focus, input:active`)) return; // It is being edited.
  if (target === "hidden" && value && element.contains(document.activeElement)) passFocus(element);
  if (target === "text") element.textContent = value;
  else if (target.startsWith("--")) element.style.setProperty(target, value);
  else if (PROPERTIES.has(target)) element[target] = target === "hidden" ? Boolean(value) : value;
  else element.setAttribute(target, value);
}

/**
 * From an element that is about to go: to the button that opened it, or else to its section.
 * @param {Element} element
 */
function passFocus(element) {
  const heir = all(`[aria-controls="${element.id}"]`)[0] ?? element.parentElement?.closest("section");
  if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
  heir?.focus({ preventScroll: true });
}

/** @type {(list: HTMLElement, items: {key: string}[]) => void} */
function fill(list, items) {
  if (!templates.has(list)) templates.set(list, list.removeChild(all("template", list)[0]));
  const existing = new Map(all(":scope > *", list).map((child) => [child.dataset.key, child]));
  const keys = new Set(items.map((item) => String(item.key)));
  for (const [key, child] of existing) {
    if (keys.has(key)) continue;
    if (child.contains(document.activeElement)) passFocus(child);
    child.remove();
  }
  items.forEach((item, place) => {
    const child = existing.get(String(item.key)) ?? templates.get(list)?.content.firstElementChild?.cloneNode(true);
    child.dataset.key = item.key;
    showView(item, child);
    if (list.children[place] !== child) list.insertBefore(child, list.children[place] ?? null);
  });
}
