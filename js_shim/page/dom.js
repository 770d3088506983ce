/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @type {(id: string) => any} */
export const byId = (id) => document.getElementById(id);

export const root = document.documentElement;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
