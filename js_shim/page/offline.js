// Registers the service worker, says when the site works offline, and moves on to a new release.

import { build } from "./build.js";
import { all, byId } from "./dom.js";
import { writeStore } from "./store.js";

let touched = false;
for (const type of ["pointerdown", "keydown", "wheel"])
  addEventListener(type, () => (touched = true), { once: true, passive: true });

async function reload() {
  await writeStore({});
  location.reload();
}

function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // In a sandboxed frame even looking throws.
  }
}

export const worksOffline = () => Boolean(serviceWorkers()?.controller);

export function followUpdates() {
  const workers = serviceWorkers();
  let controlled = worksOffline(); // On a first visit, the first to take over is this page's own release.
  // A release takes over only once all of it is cached. This page still runs the old one, whole, until it reloads.
  workers?.addEventListener("controllerchange", () => {
    if (!controlled) controlled = true;
    else if (touched) byId("update").hidden = false;
    else reload();
  });
  byId("update").addEventListener("click", reload);
}

export async function workOffline() {
  await navigator.serviceWorker.register(new URL("service-worker.js", build.root));
  await navigator.serviceWorker.ready;
  for (const note of all("[data-offline]")) note.hidden = false;
}
