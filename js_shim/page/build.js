import { byId } from "./dom.js";

/** @type {any} */
const written = JSON.parse(byId("build").textContent);
const siteRoot = new URL(written.root, location.href).href;

/**
 * What the builder wrote into this page, with its URLs made absolute for the workers.
 * @type {import("../protocol").Build}
 */
export const build = JSON.parse(JSON.stringify(written), (_, value) =>
  typeof value === "string" && value.startsWith("./") ? new URL(value, siteRoot).href : value,
);
build.root = siteRoot;
// Projects on one Pages domain share their storage, and so may two copies of this site.
export const storageName = `chromatic-orbits:${new URL(siteRoot).pathname}`;
build.runtime.cache = storageName;
build.runtime.afresh = Boolean(history.state?.retry);
if (build.runtime.afresh) history.replaceState({ ...history.state, retry: false }, "");
