// Relays the pointer, the wheel and the keys of each `data-input` element, in CSS pixels of the surface that it names.

import { all } from "./dom.js";

const PX_PER_WHEEL_UNIT = [1, 16, 400]; // By deltaMode: pixels, lines, pages.

/** @param {(event: import("../protocol").RoomEvent) => void} send */
export function relayInput(send) {
  for (const pad of all("[data-input]")) {
    const [surface] = all(`[data-surface="${pad.dataset.input}"]`);
    /** @param {MouseEvent} event */
    const place = ({ clientX, clientY }) => {
      const { left, top } = surface.getBoundingClientRect();
      return { surface: pad.dataset.input, x: clientX - left, y: clientY - top };
    };
    for (const phase of ["down", "move", "up", "cancel"]) {
      pad.addEventListener(`pointer${phase}`, (/** @type {PointerEvent} */ event) => {
        if (phase === "move" && !event.buttons) return;
        const { pointerId: id, pointerType: device, button } = event;
        send({ kind: "pointer", phase, id, device, button, ...place(event) });
        if (phase === "down" && event.isTrusted) pad.setPointerCapture(id);
      });
    }
    const keys = new Set(JSON.parse(pad.dataset.takesKeys ?? "[]"));
    pad.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (!keys.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      send({ kind: "key", key: event.key, shift: event.shiftKey });
    });
    if (keys.size) pad.addEventListener("blur", () => send({ kind: "blur" }));
    if ("takesWheel" in pad.dataset) {
      const relayWheel = (/** @type {WheelEvent} */ event) => {
        event.preventDefault();
        send({
          kind: "wheel",
          delta: event.deltaY * PX_PER_WHEEL_UNIT[event.deltaMode],
          pinch: event.ctrlKey,
          ...place(event),
        });
      };
      pad.addEventListener("wheel", relayWheel, { passive: false });
      pad.addEventListener("contextmenu", (/** @type {Event} */ event) => event.preventDefault());
    }
  }
}
