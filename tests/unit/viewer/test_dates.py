"""The sandbox at today's date and at others."""

from datetime import UTC, datetime

import numpy as np
import pytest

from chromatic_orbits.drawing.display_list import DisplayList
from chromatic_orbits.drawing.look import Look
from chromatic_orbits.scenes import dates
from chromatic_orbits.viewer.overlays import Annotator
from chromatic_orbits.viewer.sunlight import draw_sunlight
from sandbox_driver import Sandbox


def at(monkeypatch, *moment):
    monkeypatch.setattr(dates, "now", lambda: datetime(*moment, tzinfo=UTC))


def shown(sandbox):
    return dates.written(dates.date_at(sandbox.system))


def test_what_is_kept_of_todays_sky_keeps_its_date(monkeypatch):
    at(monkeypatch, 2030, 5, 6, 7, 8)
    first_visit, chosen = Sandbox(calm=True), Sandbox.on("sky")
    assert shown(first_visit) == "2030-05-06T07:08" and chosen.addresses[-1][0] == "date=2030-05-06T07:08"
    link = first_visit.fragment()
    at(monkeypatch, 2031, 1, 1)
    chosen.reload().send("reset")
    assert shown(Sandbox(link)) == shown(chosen) == "2030-05-06T07:08"
    assert shown(Sandbox(calm=True)) == "2031-01-01"


def test_after_2050_today_is_the_last_day_known(monkeypatch):
    at(monkeypatch, 2060, 1, 1)
    assert shown(Sandbox(calm=True)).startswith(("2050-12-31", "2051-01-01"))


def test_a_date_in_the_address_stands_still_and_a_bad_one_says_why():
    sandbox = Sandbox("Date=1969-07-20T22%3A17+02:00")
    sandbox.play(0.1)
    assert shown(sandbox) == "1969-07-20T20:17"
    for fragment, says in (("date=1850-01-01", "from 1900"), ("date=soon", "is not a date")):
        sandbox.paste(fragment)
        assert says in sandbox.problems[-1] and shown(sandbox) == "1969-07-20T20:17"


def umbra_in_earth_radii(moment):
    """Where the darkest shade is drawn, right of and above the Earth's middle."""
    sandbox, drawing = Sandbox.on("eclipse-2027"), DisplayList("stage")
    sandbox.system.run_until(dates.time_at(sandbox.system, moment))
    sandbox.session.change(tilt=90.0)
    sandbox.session.advance(1)
    projection = sandbox.session.projection
    draw_sunlight(Annotator(drawing, Look().scheme, projection, 1.0), sandbox.system)
    darkest = [k for k, op in enumerate(drawing.ops) if op[0] == "style" and op[1].get("globalAlpha") == 1]
    outlines = [np.frombuffer(drawing.buffers[drawing.ops[k - 1][1]], np.float32).reshape(-1, 2) for k in darkest]
    return [
        outline.mean(axis=0) * [1, -1] / projection.scale / sandbox.system.body("Earth").radius for outline in outlines
    ]


def test_the_moons_shadow_is_drawn_where_and_when_it_falls():
    (umbra,) = umbra_in_earth_radii("2027-08-02T10:07")
    assert umbra == pytest.approx([0.0, 0.142], abs=0.03)
    assert not umbra_in_earth_radii("2027-08-02T13:00")
