// Relays controls. `data-do="look" name="glow"` sends {kind: "look", name: "glow", value}, with the key of any list item.

import { all, byId, root } from "./dom.js";

/** @type {Element | undefined} */
let firstClicked;

/** @param {(event: import("../protocol").RoomEvent) => void} send */
export function relayControls(send) {
  /** @type {(control: any, value?: unknown, live?: boolean) => void} */
  const relay = (control, value, live) => {
    if (root.dataset.engine === "loading") control.classList.add("queued");
    const name = control.getAttribute("name") ?? undefined;
    send({ kind: control.dataset.do, name, value, live, key: control.closest("[data-key]")?.dataset.key });
  };
  const takesSeveral = all("[data-takes-several-files]").length > 0;
  for (const input of takesSeveral ? all("input[type=file]") : []) input.multiple = true;
  /** @type {(file: File) => Promise<{name: string, data: ArrayBuffer}>} */
  const contentsOf = async (file) => {
    // One byte more than Python takes is enough for it to refuse the file, or to find a poster's link.
    const largest = file.name.endsWith(BACKUP.suffix) ? BACKUP.largest : LARGEST_FILE;
    return { name: file.name, data: await file.slice(0, largest + 1).arrayBuffer() };
  };
  /** @param {FileList} files */
  const relayFiles = async ([first, ...others]) => {
    for (const file of takesSeveral ? others : []) send({ kind: "extra_file", ...(await contentsOf(file)) });
    if (first) send({ kind: "file", ...(await contentsOf(first)) });
  };
  /** @type {(type: string, selector: string, handle: (control: any, event: any) => void) => void} */
  const on = (type, selector, handle) =>
    document.addEventListener(type, (/** @type {any} */ event) => {
      const control = event.target.closest?.(selector);
      if (control) handle(control, event);
    });

  const live = ":is(input:is([type=range], [type=color], [data-live]), textarea)[data-do]";
  // The second click of a double click would do it twice, or to whatever has taken the button's place.
  /** @param {any} event */
  const ignoreRepeat = (event) => {
    if (event.detail < 2 || !firstClicked?.closest("[data-once]")) firstClicked = event.target;
    else for (const stop of ["preventDefault", "stopPropagation"]) event[stop]();
  };
  document.addEventListener("click", ignoreRepeat, { capture: true });

  on("click", "button[data-do]", (button) => relay(button, button.getAttribute("value") ?? undefined));
  // Browsers give no click to a second finger, while the first holds a drag on the sky.
  on("touchend", "button[data-do]", (button, event) => {
    const [{ clientX, clientY }] = event.changedTouches;
    const dragging = [...event.touches].some(({ target }) => target.closest("[data-input]"));
    if (!dragging || !event.cancelable || !button.contains(document.elementFromPoint(clientX, clientY))) return;
    event.preventDefault();
    button.click();
  });
  on("input", live, (input) => relay(input, input.value, true));
  // A slider that is brought back to where it was sends no change.
  for (const type of ["pointerup", "pointercancel"]) on(type, "[type=range][data-do]", () => send({ kind: "commit" }));
  on("change", live, () => send({ kind: "commit" }));
  on("change", `:is(input, select)[data-do]:not(${live})`, (input) =>
    relay(input, input.type === "checkbox" ? input.checked : input.value),
  );
  on("submit", "form[data-do]", (form, event) => {
    event.preventDefault();
    relay(form, form.elements[0].name ? Object.fromEntries(new FormData(form)) : form.elements[0].value);
  });
  on("change", "input[type=file]", (input) => relayFiles(input.files).then(() => (input.value = "")));
  on("dragover", "html", (_, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  on("drop", "html", (_, event) => {
    if (event.dataTransfer.files.length) event.preventDefault();
    relayFiles(event.dataTransfer.files);
  });

  // A button with data-keys="mod+z" is pressed by those keys too, unless text is being typed.
  on("keydown", "html", (_, event) => {
    if (!(event.ctrlKey || event.metaKey) || event.target.matches("input[type=text], textarea, [contenteditable]"))
      return;
    const keys = `mod+${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
    const button = all("[data-keys]").find((each) => each.dataset.keys.split(" ").includes(keys));
    if (button) event.preventDefault();
    button?.click();
  });
  on("click", "[data-opens]", ({ dataset }) => {
    const dialog = byId(dataset.opens);
    if (dialog.open) dialog.close();
    else dialog.show();
  });
  // Escape closes a panel from inside it, or from the button that opened it.
  on("keydown", "dialog, .panel, [data-opens], [aria-controls][aria-expanded=true]", (within, event) => {
    if (event.key !== "Escape") return;
    const panel = byId(within.dataset.opens ?? within.getAttribute("aria-controls") ?? within.id);
    panel.close ? panel.close() : all(`[aria-controls="${panel.id}"]`)[0].click();
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) all("[data-leaves-full-screen]")[0]?.click();
  });
}
