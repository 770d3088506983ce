// Keeps a whole release for offline use. Files are named by their content, so a new release fetches only what changed.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

/** @type {any} */
const worker = self;
const cacheName = `chromatic-orbits:${new URL(worker.registration.scope).pathname}`;
const precache = new PrecacheController({ cacheName });
precache.precache(worker.__RELEASE_FILES);
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] }));
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", () => worker.clients.claim());
