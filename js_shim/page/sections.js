// Moving about a page. Links to its sections leave the address alone, since that may hold a painting.

import { all, byId, reducedMotion, root } from "./dom.js";

/** @param {string} id */
export function showSection(id) {
  const section = byId(id);
  section.scrollIntoView({ behavior: reducedMotion.matches ? "instant" : "smooth" });
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
}

/** The address's fragment, unless it only names a section. */
export function fragment() {
  return byId(location.hash.slice(1) || "top") ? "" : location.hash.slice(1);
}

export function followSections() {
  for (const link of all('a[href^="#"]')) {
    link.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (link.download || !byId(link.hash.slice(1))) return;
      event.preventDefault();
      showSection(link.hash.slice(1));
    });
  }
  // Not loading="lazy", which fetches pictures several screens ahead and would hold up the engine.
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && !target.hasAttribute("src"))
          target.setAttribute("src", `${target.getAttribute("data-src")}`);
      }
    },
    { rootMargin: "400px" },
  );
  for (const picture of all("img[data-src]")) nearing.observe(picture);
  const threshold = new IntersectionObserver((entries) => {
    for (const { isIntersecting } of entries) root.classList.toggle("scrolled", !isIntersecting);
  });
  for (const mark of all("[data-scroll-mark]")) threshold.observe(mark);
}
