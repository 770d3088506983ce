"""The painter beside Canvas 2D strokes: the same 50,000 segments a frame at 1440×900, with a pixel read back."""

import subprocess

import numpy as np

from bench.report import Row
from chromatic_orbits.drawing.look import Look
from chromatic_orbits.studio.artwork import seeded
from chromatic_orbits.studio.playback import Playback, segment_buffer_for
from chromatic_orbits.studio.sun import CAMERA
from sitebuild.paths import ROOT
from sitebuild.site.bundle import CONSTANTS, ESBUILD, defined

SEGMENTS = 50_000
ROUNDS = 7
SETUP = """([segments, camera, tone, inks]) => {
  const [width, height] = [1440, 900], ours = Float32Array.from(segments);
  const theirs = new Float32Array(ours.length / 2);
  for (let k = 0; k < ours.length / 12; k++) {
    const [x0, y0, acrossX, acrossY, x1, y1, , , , , ink] = ours.subarray(12 * k, 12 * k + 12);
    const ends = [x0 + width / 2, y0 + height / 2, x1 + width / 2, y1 + height / 2];
    theirs.set([...ends, 2 * Math.hypot(acrossX, acrossY), ink], 6 * k);
  }
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const layer = new painter.GlInk(gl, () => {});
  layer.wipe({ camera, pen: 1, copies: [[1, 0, 0, 1]] }, width, height);
  const timed = (paint) => () => { const started = performance.now(); paint(); return performance.now() - started; };
  window.timeOurs = timed(() => {
    layer.add(ours, 1, 1 / 60);
    layer.develop(tone);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  // Both ways that a browser may back a 2D canvas. The quicker one counts.
  window.timeTheirs = [true, false].map((willReadFrequently) => {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently });
    return timed(() => { strokes.strokeSegments(context, theirs, inks); context.getImageData(0, 0, 1, 1); });
  });
}"""


def segments_of(seed, steps_each):
    segment_buffer = segment_buffer_for(1e9, steps_each)
    playback = Playback(seeded(seed))
    playback.run_to(SEGMENTS * steps_each // (4 * playback.studio.planets) + 1, segment_buffer)
    return segment_buffer.take().segments[:SEGMENTS]


def measure(rig):
    rig.load("strokes")
    rig.load(
        "painter",
        subprocess.check_output(
            [*ESBUILD, *defined(CONSTANTS), "--format=esm", "js_shim/paint/ink_gl.js"], cwd=ROOT, text=True
        ),
    )
    for label, steps_each in (("a step", 1), ("a frame", 4)):
        segments = segments_of("overture", steps_each)
        assert len(segments) == SEGMENTS
        rig.page.evaluate(SETUP, [np.ravel(segments).tolist(), CAMERA, Look().tone(1e5, 1), Look().scheme.inks])
        script = "Math.min(...timeTheirs.map((time) => time())) / timeOurs()"
        ratios = [rig.page.evaluate(script) for _ in range(ROUNDS + 1)][1:]
        yield Row(f"Ink, 50,000 segments, each {label} long", "strokes.mjs", ratios, 2, 5)
