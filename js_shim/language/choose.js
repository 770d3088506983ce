// Written into the head of each page that has translations, so that it runs before anything is shown.

import { LANGUAGE_KEY } from "./key.js";

const LONGEST_WAIT_MS = 3000;
const { documentElement: root } = document;
const { languages } = JSON.parse(document.getElementById("build")?.textContent ?? "");

function fromTheMenu() {
  try {
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null; // Storage is blocked.
  }
}

const wishes = [new URLSearchParams(location.search).get("lang"), fromTheMenu(), ...navigator.languages];
const codes = wishes.flatMap((wish) => (wish ? [wish, wish.toLowerCase().split(/[-_]/)[0]] : []));
root.lang = codes.find((code) => code === "en" || Object.hasOwn(languages, code)) ?? "en";
if (root.lang !== "en") {
  root.classList.add("translating");
  setTimeout(() => root.classList.remove("translating"), LONGEST_WAIT_MS);
}
