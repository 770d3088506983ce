// Reads what py/chromatic_orbits/base/packet.py writes.

/**
 * @param {ArrayBuffer} block
 * @returns {{header: any, buffers: Uint8Array<ArrayBuffer>[]}} views of the block, not copies
 */
export function unpack(block) {
  const count = new Uint32Array(block, 4, 1)[0];
  let at = 8 + 4 * count;
  const [header, ...buffers] = Array.from(new Uint32Array(block, 8, count), (length) => {
    const part = new Uint8Array(block, at, length);
    at += (length + 3) & ~3;
    return part;
  });
  return { header: JSON.parse(new TextDecoder().decode(header)), buffers };
}

/**
 * Packets laid end to end, each as soon as all of it has arrived.
 * @param {ReadableStream<Uint8Array>} stream
 */
export async function* packetsIn(stream) {
  const reader = stream.getReader();
  let held = new Uint8Array(0);
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const joined = new Uint8Array(held.length + next.value.length);
    joined.set(held);
    joined.set(next.value, held.length);
    held = joined;
    while (held.length >= 4) {
      const length = new DataView(held.buffer, held.byteOffset).getUint32(0, true);
      if (held.length < length) break;
      yield held.slice(0, length).buffer;
      held = held.subarray(length);
    }
  }
}

/** @param {Uint8Array} bytes */
export const floatsIn = (bytes) => new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
