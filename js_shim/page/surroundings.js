// Reports what the engine cannot see: the surfaces' sizes, what is in sight, and the wish for less motion.

import { all, reducedMotion } from "./dom.js";

/** @type {Record<string, import("../protocol").Screen>} */
export const screens = {};

/** @param {(topic: string, event: import("../protocol").RoomEvent) => void} report */
export function watchSurroundings(report) {
  const measure = () => {
    for (const element of all("[data-surface]")) {
      const { surface } = element.dataset;
      const { width, height } = element.getBoundingClientRect();
      const screen = { width, height, ratio: devicePixelRatio };
      if (!width || !height || JSON.stringify(screen) === JSON.stringify(screens[surface])) continue;
      screens[surface] = screen;
      report(`size of ${surface}`, { kind: "resize", surface, ...screen });
    }
  };
  const watchRatio = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
    measure();
  };
  const sizes = new ResizeObserver(measure);
  for (const element of all("[data-surface]")) sizes.observe(element);
  watchRatio();

  const onScreen = new Set();
  const reportSight = () => report("sight", { kind: "sight", names: document.hidden ? [] : [...onScreen] });
  // The margin keeps an element that only touches the viewport's edge from counting.
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        onScreen[isIntersecting ? "add" : "delete"](target.getAttribute("data-watch"));
      }
      reportSight();
    },
    { rootMargin: "-2px" },
  );
  for (const element of all("[data-watch]")) sight.observe(element);
  document.addEventListener("visibilitychange", reportSight);

  const reportCalm = () => report("calm", { kind: "calm", value: reducedMotion.matches });
  reducedMotion.addEventListener("change", reportCalm);
  reportCalm();
}

/** Resolves once any of this page is on screen. In a frame, that is the host page's screen. */
export const whenSeen = () =>
  new Promise((resolve) => {
    const sight = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) resolve(sight.disconnect());
    });
    sight.observe(document.documentElement);
  });
