"""Steps that the studio's browser tests share."""

import numpy as np

from chromatic_orbits.drawing.palettes import PALETTES, rgb


def ground(palette="vespers"):
    return np.round(np.array(rgb(PALETTES[palette].ground)) * 255).astype(int)


def inked(picture, palette="vespers"):
    """Which pixels differ plainly from the ground."""
    return np.abs(picture - ground(palette)).max(axis=2) > 40


def difference(first, second):
    """The mean difference of two pictures, in levels of 255."""
    return np.abs(first - second).mean()


def empty_sky(visit, **options):
    """Paused, with no stars twinkling, so that a test decides how much time passes."""
    tab = visit("#seed=", **{"reduced_motion": "reduce", **options})
    tab.python("app.timeline.state = 'paused'; app.pointer.rng.state = 1")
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
    tab.page.dispatch_event("[data-input]", "blur")  # Any event wakes the frame loop.
    tab.settle()


def rosette(visit, seconds=12, **options):
    tab = empty_sky(visit, **options)
    tab.press("Petal")
    for point in ((330, 0), (-90, 130)):
        tap(tab, *point)
    expose(tab, seconds)
    return tab


def scroll_to(tab, section):
    tab.page.evaluate("id => document.getElementById(id).scrollIntoView()", section)
