"""Steps that the studio's browser tests share. Only these know the page's internals."""

import json
from types import SimpleNamespace

import numpy as np

from chromatic_orbits.drawing.palettes import PALETTES, rgb

OPEN_PAUSED = "app.on_address(fragment); app.timeline.state = 'paused'; app.repainter.finish_arrival()"
HOLD_STILL = """app.timeline.state = 'paused'; app.pointer.rng.state = 1; app.pointer.pen = 'ring'
app.pointer._give = lambda commands: (app._paint(commands), setattr(app.timeline, 'state', 'paused'))"""
BUSY = "app.repainter.busy"
STATE = """__import__("json").dumps({
    "planets": int(app.repainter.live.studio.planets),
    "bodies": len(app.repainter.live.studio.table),
    "commands": len(app.repainter.painting.commands),
    "flights": [each.flight for each in app.repainter.painting.commands if each.kind.flies],
    "seed": app.repainter.seed,
    "busy": app.repainter.busy,
    "playback": id(app.repainter.live),
    "starlight": app.renderer.starlight,
    "in_sight": "stage" in app.in_sight,
})"""


def ground(palette="vespers"):
    return np.round(np.array(rgb(PALETTES[palette].ground)) * 255).astype(int)


def inked(picture, palette="vespers"):
    """Which pixels differ plainly from the ground."""
    return np.abs(picture - ground(palette)).max(axis=2) > 40


def difference(first, second):
    """The mean difference of two pictures, in levels of 255."""
    return np.abs(first - second).mean()


def empty_sky(visit, **options):
    """With the Ring pen and no twinkle, and paused even after a gesture: a test decides how much time passes."""
    tab = visit("#seed=", **{"reduced_motion": "reduce", **options})
    tab.python(HOLD_STILL)
    return tab


def tap(tab, x, y):
    """At a point in world units."""
    tab.page.mouse.click(*on_screen(tab, x, y))


def on_screen(tab, x, y):
    width, height = tab.page.viewport_size.values()
    scale = min(width, height) / 900
    return width / 2 + x * scale, height / 2 + y * scale


def expose(tab, seconds):
    tab.python(f"app.repainter.fast_forward({round(seconds * 60)}); app.repainter.finish_arrival()")
    tab.wake()
    tab.settle()


def play(tab, ticks, each_frame):
    """So many ticks, frame by frame, however long the frames take."""
    tab.python(
        f"goal = app.repainter.target + {ticks}; app.timeline.state = 'playing'\n"
        f"app.timeline.ticks_in = lambda _: min({each_frame}, goal - app.repainter.target)"
    )
    tab.wake()
    tab.until("app.tick == goal")
    tab.python("del app.timeline.ticks_in; app.timeline.state = 'paused'")
    tab.settle()


def set_playing(tab, playing):
    """Without waking the frame loop."""
    tab.python(f"app.timeline.state = {'playing' if playing else 'paused'!r}")


def leave_unattended(tab, minutes):
    tab.python(f"app.open_first_visit({minutes} * 3600); app.timeline.state = 'paused'")
    tab.wake()
    tab.settle()


def lift_pens(tab):
    tab.python("app.repainter.live.studio.table['flow'][:] = 0")


def record_ticks(tab):
    """From now on, the Python list `ticks` gains the tick of each frame."""
    tab.python("ticks, plain = [], app.frame; app.frame = lambda elapsed: (plain(elapsed), ticks.append(app.tick))")


def state(tab):
    """`playback` changes whenever the painting is replayed. `flights` has x, y, vx and vy of each launch."""
    return SimpleNamespace(**json.loads(tab.python(STATE)))


def rosette(visit, seconds=12, **options):
    return paint_rosette(empty_sky(visit, **options), seconds)


def paint_rosette(tab, seconds=12):
    tab.press("Petal")
    for point in ((330, 0), (-90, 130)):
        tap(tab, *point)
    expose(tab, seconds)
    return tab


def scroll_to(tab, section):
    tab.page.evaluate("id => document.getElementById(id).scrollIntoView()", section)
