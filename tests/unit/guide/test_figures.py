import re
from itertools import combinations
from math import pi, sqrt

import numpy as np
import pytest

from chromatic_orbits.guide.figures import FIGURES
from chromatic_orbits.guide.paintings import Miniature
from chromatic_orbits.studio.playback import Playback
from guide_driver import Guide


def numbers(run):
    return [float(number) for number in re.findall(r"\d+\.?\d*", run.reading)]


def picture(run):
    return run.painting if isinstance(run, Miniature) else np.array(run.paths[-1]).tobytes()


@pytest.mark.parametrize("name", FIGURES)
def test_a_slider_changes_its_picture_unless_the_point_is_that_it_cannot(name):
    runs = [FIGURES[name].run(value) for value in (*FIGURES[name].limits, FIGURES[name].start)]
    assert [picture(a) == picture(b) for a, b in combinations(runs, 2)] == [name == "replay"] * 3
    assert not any("nan" in run.reading for run in runs)


def every_position(name):
    low, high = FIGURES[name].limits
    return {value: FIGURES[name].run(value) for value in range(low, high + 1, FIGURES[name].step)}


def test_softening_makes_a_closed_ellipse_slip_backward_and_ever_more():
    slips = []
    for per_cent, run in every_position("softening").items():
        z = run.paths[1] @ (1, -1j)  # The planet sets out anticlockwise from its furthest point, on the x axis.
        tip = z[60:170][np.abs(z[60:170]).argmax()]
        slips.append(numbers(run)[1])
        assert slips[-1] == pytest.approx(-np.angle(tip, deg=True), abs=1), per_cent
    assert slips == sorted(slips)
    assert (slips[0], slips[-1] > 30) == (0, True)


def test_euler_spirals_away_and_leapfrog_does_not():
    for steps, run in every_position("integrators").items():
        _, leapfrog, euler = (np.hypot(*path.T) for path in run.paths)
        assert leapfrog.max() < 1.31 < 2 < euler.max(), steps
        assert 10 * numbers(run)[1] < numbers(run)[2], steps


def test_the_same_three_pens_are_exposed_for_the_time_chosen():
    runs = every_position("exposure")
    assert [run.painting.end for run in runs.values()] == [60 * seconds for seconds in runs]
    assert len({run.painting.commands for run in runs.values()}) == 1
    playback = Playback(runs[600].painting)
    playback.run_to(runs[600].painting.end)
    assert playback.studio.planets == 3


def test_planets_merge_below_90_and_burst_above():
    outcomes = {speed: run.reading.split()[-1] for speed, run in every_position("collision").items() if speed != 90}
    assert outcomes == {speed: "merge" if speed < 90 else "shatter" for speed in outcomes}


def test_the_digest_holds_however_time_is_sliced():
    assert len({run.reading.split()[-1] for run in every_position("replay").values()}) == 1


def test_the_heavier_keeps_closer_to_the_cross_in_exact_proportion():
    for per_cent, run in every_position("barycentre").items():
        star, companion = run.paths
        assert star == pytest.approx(-companion * per_cent / 100, abs=1e-9)
        assert numbers(run)[1] == pytest.approx(100 / per_cent, abs=0.0501)


def test_each_slice_is_a_twelfth_of_the_ellipse():
    for per_cent, run in every_position("areas").items():
        twelfth = pi * sqrt(1 - (per_cent / 100) ** 2) / 12
        assert numbers(run)[1] == numbers(run)[2] == pytest.approx(twelfth, abs=0.00051), per_cent


def test_a_moon_stays_within_about_half_of_the_hill_sphere_and_nowhere_else():
    runs = every_position("hill")
    staying = [per_cent for per_cent, run in runs.items() if run.reading.endswith("stays")]
    assert staying == list(range(15, staying[-1] + 1))
    assert 45 <= staying[-1] <= 55
    for per_cent, run in runs.items():
        distance = np.hypot(*run.paths[1].T)
        assert np.nanmin(distance) > 0.039, "it passes through its planet"
        assert (distance.max() < 1) == (per_cent in staying), per_cent


def test_a_probe_gains_speed_behind_the_planet_and_loses_it_ahead():
    runs = every_position("slingshot")
    passing = {aim: run for aim, run in runs.items() if "crashes" not in run.reading}
    assert len(passing) > 0.75 * len(runs)
    for aim, run in passing.items():
        gaps = run.paths[1] - run.paths[0]
        closest = gaps[np.hypot(*gaps.T).argmin()]
        assert np.hypot(*closest) > 0.059, "it passes through the planet"
        assert (aim > 0) == ("behind" in run.reading) == (closest[0] < 0) == (numbers(run)[0] > 1), aim


def test_a_probe_that_has_crashed_is_no_longer_drawn():
    guide = Guide()
    guide.send("resize", surface="slingshot", width=400, height=320, ratio=1)
    guide.send("sight", names=["slingshot"])
    guide.send("figure", name="slingshot", value="0")
    guide.frame()
    assert "crashes" in guide.view["reading.slingshot"]
    assert [name for name, *_ in guide.ops].count("marks") == 1


def test_a_fixed_step_loses_a_comet_that_adaptive_steps_bring_home():
    mild, wild = (FIGURES["comet"].run(per_cent) for per_cent in FIGURES["comet"].limits)
    for run in (mild, wild):
        assert run.paths[1][-1] == pytest.approx(run.paths[1][0], abs=1e-9)
        assert run.reading.endswith("under a billionth")
    assert numbers(mild)[1] < 1 < 10 < numbers(wild)[1]


def test_mars_is_nearest_on_the_day_of_its_great_opposition():
    assert FIGURES["mars"].run(2003).reading.endswith("August 2003, at 0.37 AU")
    assert numbers(FIGURES["mars"].run(2003))[2] in (27, 28)  # At 9:51 UTC on the 27th.
