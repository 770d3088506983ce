// The site's large files are xz, which no browser decodes by itself.

import { XzReadableStream } from "xz-decompress";

/**
 * Decoded as it arrives.
 * @param {ReadableStream<Uint8Array> | null} body
 * @returns {ReadableStream<Uint8Array>}
 */
export const unxz = (body) => new XzReadableStream(/** @type {ReadableStream} */ (body));
