// Encodes a canvas as video. Loaded only when one is asked for.

import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output } from "mediabunny";

const BITS_PER_PIXEL = 0.25; // Fine bright lines on black need more than a camera's footage.

/**
 * @param {OffscreenCanvas} canvas
 * @param {number} frameRate
 */
export async function startVideo(canvas, frameRate) {
  const { width, height } = canvas;
  const bitrate = Math.round(width * height * frameRate * BITS_PER_PIXEL);
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], { width, height, bitrate });
  if (!codec) throw new Error("This browser cannot encode video. Try a recent Chrome, Edge or Safari.");
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  let frames = 0;
  return {
    /** @param {number} count */
    async add(count) {
      for (let left = count; left > 0; left--) await source.add(frames++ / frameRate, 1 / frameRate);
    },
    async end() {
      await output.finalize();
      return output.target.buffer;
    },
    cancel: () => output.state === "started" && output.cancel(),
  };
}
