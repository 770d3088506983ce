// Keeps a whole release for offline use. Files are named by their content, so a new release fetches only what changed.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

/** @type {any} */
const worker = self;
const cacheName = `chromatic-orbits:${new URL(worker.registration.scope).pathname}`;
const RETIRED = new URL("retired.json", worker.registration.scope);

class Release extends PrecacheController {
  /**
   * Workbox would delete the last release at once, though a tab that is still on it may need its files again.
   * They go when the next one comes instead.
   * @param {any} event
   * @returns {any}
   */
  activate(event) {
    event.waitUntil(this.retireOthers());
  }

  async retireOthers() {
    const cache = await caches.open(cacheName);
    const own = new Set([...this.getURLsToCacheKeys().values(), RETIRED.href]);
    const others = (await cache.keys()).map(({ url }) => url).filter((url) => !own.has(url));
    const retired = new Set(await (await cache.match(RETIRED))?.json());
    await Promise.all(others.filter((url) => retired.has(url)).map((url) => cache.delete(url)));
    await cache.put(RETIRED, new Response(JSON.stringify(others.filter((url) => !retired.has(url)))));
  }
}

const release = new Release({ cacheName });
release.precache(worker.__RELEASE_FILES);
registerRoute(new PrecacheRoute(release, { ignoreURLParametersMatching: [/./] }));
// A room's address without its slash, which a host would redirect.
registerRoute(
  ({ url }) => Boolean(release.getCacheKeyForURL(`${url.origin}${url.pathname}/index.html`)),
  async ({ url }) => Response.redirect(`${url.origin}${url.pathname}/${url.search}`),
);
// What a tab on the last release asks for.
registerRoute(
  ({ url }) => ["assets/", "runtime/"].some((folder) => url.href.startsWith(worker.registration.scope + folder)),
  async ({ request }) => (await caches.match(request, { cacheName })) ?? fetch(request),
);
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", () => worker.clients.claim());
