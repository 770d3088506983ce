import re
from itertools import combinations
from math import pi, sqrt

import numpy as np
import pytest

from chromatic_orbits.guide.figures import FIGURES
from chromatic_orbits.guide.paintings import Miniature


def numbers(name, value):
    return [float(number) for number in re.findall(r"\d+\.?\d*", FIGURES[name].run(value).reading)]


def picture(run):
    return run.painting if isinstance(run, Miniature) else np.array(run.paths[-1]).tobytes()


@pytest.mark.parametrize("name", FIGURES)
def test_a_slider_changes_its_picture_unless_the_point_is_that_it_cannot(name):
    runs = [FIGURES[name].run(value) for value in (*FIGURES[name].limits, FIGURES[name].start)]
    assert [picture(a) == picture(b) for a, b in combinations(runs, 2)] == [name == "replay"] * 3
    assert not any("nan" in run.reading for run in runs)


def test_the_figures_show_what_the_text_says():
    assert numbers("softening", 0)[1] == 0 < numbers("softening", 15)[1]
    assert numbers("integrators", 150)[1] < 1 < 30 < numbers("integrators", 150)[2]
    assert numbers("barycentre", 25)[1] == 4
    assert numbers("areas", 60)[1:] == pytest.approx([pi * sqrt(1 - 0.6**2) / 12] * 2, abs=0.001)
    assert numbers("slingshot", -30)[0] < 1 < numbers("slingshot", 30)[0]
    assert [FIGURES["hill"].run(value).reading.endswith("stays") for value in (36, 80)] == [True, False]
    assert [FIGURES["collision"].run(speed).reading.split()[-1] for speed in (70, 110)] == ["merge", "shatter"]
    assert len({FIGURES["replay"].run(ticks).reading[-16:] for ticks in (1, 7, 60)}) == 1
