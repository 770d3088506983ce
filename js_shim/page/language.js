// Fetches the language that language/choose.js chose, keeps it for offline use, and follows the menu.

import { LANGUAGE_KEY } from "../language/key.js";
import { translate } from "../language/page_text.js";
import { _, messages } from "../language/words.js";
import { build, storageName } from "./build.js";
import { all, root } from "./dom.js";
import { showProblem } from "./notices.js";
import { writeStore } from "./store.js";

const embedded = "embedded" in document.body.dataset; // It stores nothing.

/**
 * Offline after an update, the last release's words are better than none.
 * @param {string} url
 */
async function fetchAndKeep(url) {
  const cacheName = `${storageName}:${root.lang}`;
  const kept = await (async () => caches.match(url, { cacheName }))().catch(() => {});
  if (kept) return kept.text();
  const cache = embedded ? undefined : await (async () => caches.open(cacheName))().catch(() => {});
  const older = (await cache?.keys()) ?? [];
  try {
    const text = await (await fetch(url)).text();
    JSON.parse(text); // Neither an error page nor half a file is kept.
    cache?.put(url, new Response(text)).then(() => older.map((request) => cache.delete(request)), Boolean);
    return text;
  } catch {
    return (older[0] && (await cache?.match(older[0]))?.text()) ?? "";
  }
}

async function speak() {
  const text = root.lang === "en" ? "" : await fetchAndKeep(build.languages[root.lang]).catch(() => "");
  if (text) {
    for (const [key, forms] of Object.entries(JSON.parse(text).messages)) messages.set(key, forms);
    translate(root);
  } else if (root.lang !== "en") {
    root.lang = "en";
    showProblem("That language needs a connection the first time.");
  }
  for (const note of all("[data-translated]")) note.hidden = !text;
  for (const menu of all("[data-language]")) menu.value = root.lang;
  root.classList.remove("translating");
  return text;
}

/** For the engine, once the page is translated: JSON, or empty for English. */
export const catalogue = speak();

/**
 * An address of this site, with the `?lang=` that this page was given.
 * @param {string} address
 */
export function inThisLanguage(address) {
  const [url, code] = [new URL(address, location.href), new URLSearchParams(location.search).get("lang")];
  if (code && url.href.startsWith(build.root) && url.pathname.endsWith("/")) url.searchParams.set("lang", code);
  return url.href;
}

// As a link is about to be used, since the engine sets some.
for (const type of location.search ? ["pointerdown", "click"] : []) {
  document.addEventListener(type, (/** @type {any} */ { target }) => {
    const link = target.closest?.("a[href^='.']");
    if (link) link.href = inThisLanguage(link.href);
  });
}

// Python takes its words as it is imported, so the page starts again, from its autosave.
for (const menu of all("[data-language]")) {
  menu.addEventListener("change", async () => {
    try {
      if (!embedded) localStorage.setItem(LANGUAGE_KEY, menu.value);
    } catch {} // The address holds it too.
    const url = new URL(location.href);
    url.searchParams.set("lang", menu.value);
    const stored = embedded || (await writeStore({}));
    if (!stored && !confirm(_("Your work could not be saved on this device. Change language and lose it?"))) {
      menu.value = root.lang;
      return;
    }
    history.replaceState(history.state, "", url);
    location.reload();
  });
}
