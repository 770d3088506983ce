// Runs inside the site's own pages, in any browser, and reports to the test's server. No driver is needed.
import plan from "./plan.js";

const report = (name, body) => fetch(`${plan.root}report/${name}`, { method: "POST", body });
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
const find = (selector) => document.querySelector(selector);

async function until(holds) {
  while (!(await holds())) {
    if (!find("#problem").hidden) throw new Error(find("#problem-text").textContent);
    await pause(50);
  }
}

async function open(fragment) {
  await orbits.python(`fragment = ${JSON.stringify(fragment)}; ${plan.openPaused}`);
  find("[data-input]").dispatchEvent(new Event("blur"));
  await until(() => orbits.python(`not ${plan.busy}`));
  return orbits.python("app.digest()");
}

async function studio() {
  const digests = {};
  for (const fragment of plan.fragments) digests[fragment] = await open(fragment);
  await open(plan.exported);
  find("#made-file").addEventListener("click", (event) => event.preventDefault());
  find("[data-do=export][value=png]").click();
  await until(() => find("#made-file").href.startsWith("blob:"));
  await report("poster", await (await fetch(find("#made-file").href)).blob());

  await open("seed=");
  const touch = { clientX: innerWidth / 2 + 150, clientY: innerHeight / 2, pointerType: "mouse" };
  for (const type of ["pointerdown", "pointerup"]) find("[data-input]").dispatchEvent(new PointerEvent(type, touch));
  await until(() => orbits.python("app.tick > 90"));
  await report("painting", "");
  await pause(1500);
  digests.scenes = await orbits.python(plan.scenes);
  await report("digests", JSON.stringify(digests));
}

async function lab() {
  const told = (words) => until(() => find("#output").textContent.includes(words));
  await until(() => find("#stop").disabled);
  location.hash = plan.endlessScript;
  await until(() => !find(".foreign").hidden);
  find("#run").click();
  await told("Looping");
  if (find("#output").textContent.trim() !== "null\nLooping") throw new Error(find("#output").textContent);
  find("#stop").click();
  await told("Stopped");
  if (!find("#output").textContent.includes("Stopped at line")) throw new Error("Stop needed a restart");
}

try {
  await until(() => document.documentElement.dataset.engine === "ready");
  const place = plan.pages.indexOf(location.pathname);
  if (place === 0) await studio();
  if (find("#editor")) await lab();
  if (place + 1 < plan.pages.length) location.assign(plan.pages[place + 1]);
  else await report("done", "");
} catch (error) {
  await report("done", `${location.pathname}: ${error}`);
}
