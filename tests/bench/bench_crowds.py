"""Each crowd as it plays on the page: the frames shown, and how much of its pace it keeps."""

from itertools import pairwise

from bench.report import Row
from chromatic_orbits.scenes.crowds import CROWDS
from harness import Tab

ROUNDS = 3
WATCHED_MS = 2000
COUNT = """
from time import perf_counter
frames, usual = 0, type(app).frame

def frame(elapsed_s):
    global frames
    frames += 1
    usual(app, elapsed_s)

app.frame = frame
"""
READ = "[perf_counter(), frames, app.tick / app.session.run.steps_per_s]"


def measure(rig):
    tab = Tab(rig.context(service_workers="block"), f"{rig.site.url}sandbox/")
    tab.python(COUNT)
    for key in CROWDS:
        tab.python(f"app.on_scene({key!r})")
        readings = []
        for _ in range(ROUNDS + 1):
            tab.page.wait_for_timeout(WATCHED_MS)
            readings.append(tab.python(READ))
        spans = [[b - a for a, b in zip(*pair, strict=True)] for pair in pairwise(readings)]
        yield Row(f"Playing {key}: a frame", "", [1000 * wall / frames for wall, frames, _ in spans], unit=" ms")
        yield Row("  its pace", "real time", [played / wall for wall, _, played in spans])
