// Draws a link as a QR code. It is fetched only when one is asked for.

import { renderSVG } from "uqr";
import { byId } from "./dom.js";

const QUIET_ZONE = 4; // Modules of white all round, as the standard asks.

/** @param {string} link */
export function showQrCode(link) {
  const image = byId("qr-code");
  URL.revokeObjectURL(image.src);
  const svg = renderSVG(link, { ecc: "L", boostEcc: true, border: QUIET_ZONE });
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}
