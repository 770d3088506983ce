"""The poster of a date, through its page's events."""

from datetime import UTC, datetime

import numpy as np
import pytest

import de421
from chromatic_orbits.drawing.look import Look
from chromatic_orbits.drawing.segments import join
from chromatic_orbits.loops.artwork import RINGS, artwork_of
from chromatic_orbits.loops.document import between
from chromatic_orbits.loops.paths import PLANETS
from chromatic_orbits.scenes import dates
from loops_driver import Loops

A_YEAR = "loops=2026-01-04..2027-01-04"


def outer_threads(first, last):
    ink = join([batch for batch, _ in artwork_of(between(first, last, Look())).replay(0.05).run_to(1.0)]).segments
    assert np.isfinite(ink).all()
    return [ink[ink[:, 11] == 100 * planet].astype(float) for planet in range(len(PLANETS))]


@pytest.mark.parametrize(
    "span", [("2027-08-01", "2027-08-02"), ("1990-05-17", "2027-01-04"), ("1900-01-01", "2050-12-31")]
)
def test_each_ribbon_begins_and_ends_where_jpl_sees_its_planet_and_keeps_to_its_ring(span):
    for name, ring, thread in zip(PLANETS, RINGS, outer_threads(*span), strict=True):
        for day, (x, y) in zip(span, (thread[0, :2], thread[-1, 4:6]), strict=True):
            truth = de421.state(name, dates.julian_date(day))[0] - de421.state("Earth", dates.julian_date(day))[0]
            assert abs(np.angle(complex(x, -y) / complex(*truth[:2]), deg=True)) < 0.1
        radii = np.hypot(thread[:, 0], thread[:, 1])
        assert ring.radii[0] - 3 < radii.min() and radii.max() < ring.radii[1] + 3


def test_in_eight_years_venus_draws_five_loops_and_jupiter_seven():
    def loops(thread):
        backwards = thread[:, 0] * thread[:, 5] > thread[:, 1] * thread[:, 4]
        return np.count_nonzero(backwards[1:] > backwards[:-1])

    threads = outer_threads("2004-08-01", "2012-08-01")
    assert (loops(threads[1]), loops(threads[3])) == (5, 7)


def test_a_first_visit_paints_up_to_today(monkeypatch):
    monkeypatch.setattr(dates, "now", lambda: datetime(2031, 3, 9, 22, tzinfo=UTC))
    page = Loops()
    page.play(0.5, hz=10)
    early = page.light
    page.play(3, hz=10)
    assert page.days == ("2001-09-23", "2031-03-09") and page.light > 2 * early > 0 and not page.awake


def test_days_and_look_are_undone_saved_and_linked():
    page = Loops(A_YEAR, calm=True)
    page.choose("2027-01-04", "2026-12-04")
    page.send("colour", name="2", value="#123456")
    page.send("look", name="mirror", value=True)
    opened = Loops(page.link().partition("#")[2] + ").", calm=True)
    assert opened.room.loops == page.room.loops and opened.days == ("2026-12-04", "2027-01-04")
    for _ in range(3):
        page.send("undo")
    assert page.link().endswith(A_YEAR)
    page.send("redo")
    assert page.reload().view["title"] == "4 December 2026 – 4 January 2027"


def test_the_svg_has_a_layer_for_each_planet_and_keeps_the_dates_under_another_title():
    page = Loops(A_YEAR, calm=True)
    svg = page.svg()
    assert svg.count('inkscape:groupmode="layer"') == 5 and "<title>4 January 2026 – 4 January 2027</title>" in svg
    page.send("sheet", name="title", value="Ada")
    assert "4 JAN 2026 – 4 JAN 2027 · 365 DAYS" in page.svg()


@pytest.mark.parametrize(
    ("fragment", "says"),
    [
        ("loops=2027-01-04", "damaged"),
        ("loops=2026-01-04..2027-01-0", "is not a date"),
        ("loops=1899-01-04..2027-01-04", "from 1900"),
        ("loops=2027-01-04..2027-01-04", "are the same"),
        (f"{A_YEAR}&glow=bright", "damaged"),
        (f"{A_YEAR}&pen=999", "cannot be 999"),
        ("scene=yarn", "Sandbox page"),
    ],
)
def test_a_bad_link_says_why_and_leaves_the_poster_alone(fragment, says):
    page = Loops(A_YEAR, calm=True)
    page.paste(fragment)
    assert says in page.problems[-1] and page.days == ("2026-01-04", "2027-01-04")
