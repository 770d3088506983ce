import re
from math import pi, sqrt

import pytest

from chromatic_orbits.guide.figures import FIGURES


def numbers(name, value):
    return [float(number) for number in re.findall(r"\d+\.?\d*", FIGURES[name].run(value).reading)]


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_runs_over_its_whole_slider(name):
    low, high = FIGURES[name].limits
    readings = {FIGURES[name].run(value).reading for value in (low, FIGURES[name].start, high)}
    assert len(readings) == 3
    assert not any("nan" in reading for reading in readings)


def test_the_figures_show_what_the_text_says():
    assert numbers("softening", 0)[1] == 0 < numbers("softening", 15)[1]
    assert numbers("integrators", 150)[1] < 1 < 30 < numbers("integrators", 150)[2]
    assert numbers("barycentre", 25)[1] == 4
    assert numbers("areas", 60)[1:] == pytest.approx([pi * sqrt(1 - 0.6**2) / 12] * 2, abs=0.001)
    assert numbers("slingshot", -30)[0] < 1 < numbers("slingshot", 30)[0]
    assert [FIGURES["hill"].run(value).reading.endswith("stays") for value in (36, 80)] == [True, False]
    assert [FIGURES["collision"].run(speed).reading.split()[-1] for speed in (70, 110)] == ["merge", "shatter"]
    assert len({FIGURES["replay"].run(ticks).reading[-16:] for ticks in (1, 7, 60)}) == 1
