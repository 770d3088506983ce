"""Steps that the sandbox's browser tests share. Only these know the page's internals."""

import json
from types import SimpleNamespace

import numpy as np

from harness import pixels

STATE = """__import__("json").dumps({
    "tick": app.tick,
    "digest": app.digest(),
    "bodies": len(app.system),
    "span": app.session.settings.span,
    "x": app.session.settings.x,
    "follow": app.session.settings.follow,
    "selected": app.session.selected,
    "tool": app.pointer.tool,
    "arriving": app.session.arriving,
    "exposing": app.session.exposure_layer is not None,
})"""
HIDE_ALL_BUT_THE_SKY = """hide => document
  .querySelectorAll(".masthead, .notices, .hero > :not(.sky), .sky > :not(.surface)")
  .forEach((each) => { each.style.opacity = hide ? 0 : "" })"""


def sandbox(visit, fragment="", **options):
    """Paused, so that a test decides how much time passes."""
    return visit(f"sandbox/#{fragment}" if fragment else "sandbox/", **{"reduced_motion": "reduce", **options})


def run_for(tab, seconds):
    tab.python(f"app.session.advance(round({seconds} * app.session.run.steps_per_s))")
    tab.wake()
    tab.settle()


def on_screen(tab, x, y):
    """Of a point in the picture's units."""
    box = tab.page.locator(".pad").bounding_box()
    scale = min(box["width"], box["height"]) / 900
    return box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + y * scale


def place_of(tab, body):
    return on_screen(
        tab, *tab.python(f"body = app.system.body({body!r}); app.session.projection.place(body.x, body.y)")
    )


def sky(tab):
    tab.page.evaluate(HIDE_ALL_BUT_THE_SKY, True)
    shot = tab.page.locator(".sky").screenshot()
    tab.page.evaluate(HIDE_ALL_BUT_THE_SKY, False)
    return pixels(shot)


def field(tab, label):
    return tab.page.get_by_label(label, exact=True).locator("visible=true")


def enter(tab, label, text):
    field(tab, label).fill(text)
    field(tab, label).press("Enter")


def open_file(tab, name, data):
    tab.page.get_by_label("Open a scene or a table").set_input_files({"name": name, "mimeType": "", "buffer": data})


def state(tab):
    return SimpleNamespace(**json.loads(tab.python(STATE)))


def dust_places(tab, every):
    """Rows of x and y, in the picture's units."""
    sample = f"app.system.dust.x[::{every}], app.system.dust.y[::{every}]"
    return np.array(tab.python(f"app.session.projection.place({sample})"))
