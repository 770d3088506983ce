// Problems, which stay until dismissed, and news, which passes.

import { byId } from "./dom.js";

const NEWS_MS = 4000;
let newsTimer = 0;

/**
 * @param {string} message empty takes it away
 * @param {boolean} [retry] whether to offer a Retry button
 */
export function showProblem(message, retry = false) {
  byId("problem").hidden = !message;
  byId("problem-text").textContent = message;
  byId("retry").hidden = !retry;
  byId("dismiss").hidden = retry;
}

/** @param {Error} error which may hold a whole Python traceback, whose last line is the cause */
export const causeOf = (error) => error.message.trim().split("\n").pop();

/** @param {string} message */
export function showNews(message) {
  clearTimeout(newsTimer);
  byId("news").textContent = message;
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MS);
}

byId("dismiss").addEventListener("click", () => showProblem(""));
byId("retry").addEventListener("click", () => {
  history.replaceState({ ...history.state, retry: true }, "");
  location.reload();
});
