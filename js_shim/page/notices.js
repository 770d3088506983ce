// Problems, which stay until dismissed, and news, which passes. The shim's own sentences are translated here.

import { _ } from "../language/words.js";
import { byId } from "./dom.js";

const NEWS_MS = 4000;
let newsTimer = 0;

/**
 * @param {string} message empty takes it away
 * @param {boolean} [retry] whether to offer a Retry button
 */
export function showProblem(message, retry = false) {
  byId("problem").hidden = !message;
  byId("problem-text").textContent = _(message);
  byId("retry").hidden = !retry;
  byId("dismiss").hidden = retry;
}

/** @param {Error} error which may hold a whole Python traceback, whose last line is the cause */
export const causeOf = (error) => _(error.message.trim().split("\n").pop() ?? "");

/** @param {string} message */
export function showNews(message) {
  clearTimeout(newsTimer);
  byId("news").textContent = _(message);
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MS);
}

byId("dismiss").addEventListener("click", () => showProblem(""));
byId("retry").addEventListener("click", () => {
  history.replaceState({ ...history.state, retry: true }, "");
  location.reload();
});
