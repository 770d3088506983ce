"""Python's share of the studio: a frame, and each thing that a visitor can do. Timed in the engine's worker."""

from bench.report import Row
from harness import RUN_FRAMES

ROUNDS = 7
SETUP = """
from time import perf_counter
from chromatic_orbits.studio.document import document_of
from chromatic_orbits.studio.gestures import ribbon
from chromatic_orbits.studio.sketcher import careless_painting
from chromatic_orbits.studio.painting import Command, Kind, Painting, Style
from chromatic_orbits.studio.sun import sideways

def open_rings(count, minutes=0):
    # Circles that never meet, so the count holds while collisions are still looked for.
    flights = [sideways(60 + 11.5 * k, 0, 1) for k in range(count)]
    app.calm = False
    app.pointer.pen = "ring"
    show(Painting("", tuple(Command.fling(0, Kind.LAUNCH, each) for each in flights), minutes * 3600))
    assert app.repainter.live.studio.planets == count

def open_ribbons(count):
    # They fly for 240 ticks.
    style = Style(threads=168 // count, symmetry=6)
    show(Painting("", tuple(ribbon(sideways(330 + 12 * k, 0, 0.7), style) for k in range(count)), 1))
    assert app.repainter.live.studio.threads.in_flight == 1008

def show(painting):
    app._show(document_of(painting))
    app.repainter.finish_arrival()
    while app.repainter.busy:
        app.receive("frame", now_ms=0)
"""
DRAG = """[app.receive("pointer", phase=phase, id=1, device="mouse", x=900, y=200 + pull, button=0)
           for phase, pull in (("down", 0), ("move", {pull}))]; app.receive("frame", now_ms=0)"""
SLIDE = 'app.receive("stroke", name="threads", value={value}); app.receive("frame", now_ms=0)'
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
    for count in (7, 14):
        times = [(rig.python(f"open_ribbons({count})"), engine.evaluate(RUN_FRAMES, 230))[1] for _ in range(ROUNDS + 1)]
        name = f"Python per studio frame, 1,008 threads in {count} ribbons"
        yield Row(name, "the 16.7 ms frame", times[1:], 1, 0.5, unit=" ms")
    timed = "started = perf_counter()\n{}\n1000 * (perf_counter() - started)"
    for number, count in ((12, 3), (36, 30)):
        rig.python(f"show(careless_painting({number}))")
        times = [rig.python(timed.format(SLIDE.format(value=10 + k))) for k in range(ROUNDS)]
        yield Row(f"Studio, {count} strokes: a slider, to the first picture", "", times, unit=" ms")
    for count, minutes in ((5, 1), (34, 10)):
        for name, action in ACTIONS.items():
            rig.python(f"open_rings({count}, {minutes})")
            times = [rig.python(timed.format(action.format(pull=60 + k))) for k in range(ROUNDS)]
            yield Row(f"Studio, {count} planets for {minutes} min: {name}", "", times, unit=" ms")
