"""Python's share of the studio: a frame, and each thing that a visitor can do. Timed in the engine's worker."""

from bench.report import Row
from harness import RUN_FRAMES

ROUNDS = 7
SETUP = """
from time import perf_counter
from chromatic_orbits.studio.painting import Command, Kind, Painting
from chromatic_orbits.studio.sun import sideways

def open_rings(count, minutes=0):
    # Circles that never meet, so the count holds while collisions are still looked for.
    flights = [sideways(60 + 11.5 * k, 0, 1) for k in range(count)]
    app.calm = False
    app._open(Painting("", tuple(Command.fling(0, Kind.LAUNCH, each) for each in flights), minutes * 3600))
    settle()
    assert app.repainter.live.studio.planets == count

def settle():
    app.repainter.finish_arrival()
    while app.repainter.busy:
        app.receive("frame", now_ms=0)
"""
DRAG = """[app.receive("pointer", phase=phase, id=1, device="mouse", x=900, y=200 + pull, button=0)
           for phase, pull in (("down", 0), ("move", {pull}))]; app.receive("frame", now_ms=0)"""
ACTIONS = {
    "aim preview": DRAG,
    "launch, with its autosave": 'app.receive("key", key="Enter")',
    "copy link": 'app.receive("copy_link")',
    "scrub, to the first picture": 'app.receive("scrub", value=app.repainter.length - {pull})\n'
    'app.receive("frame", now_ms=0)',
}


def measure(rig):
    rig.python(SETUP)
    engine = rig.tab.engine_worker()
    for count, targets in ((34, (1, 0.3)), (240, ())):
        rig.python(f"open_rings({count})")
        times = [engine.evaluate(RUN_FRAMES, 600) for _ in range(ROUNDS + 1)][1:]
        yield Row(f"Python per studio frame, {count} planets", "the 16.7 ms frame", times, *targets, unit=" ms")
    for count, minutes in ((5, 1), (34, 10)):
        for name, action in ACTIONS.items():
            rig.python(f"open_rings({count}, {minutes})")
            timed = "started = perf_counter()\n{}\n1000 * (perf_counter() - started)"
            times = [rig.python(timed.format(action.format(pull=60 + k))) for k in range(ROUNDS)]
            yield Row(f"Studio, {count} planets for {minutes} min: {name}", "", times, unit=" ms")
