"""Every example and every snippet in the docs runs, and what each example claims is so."""

import re
import runpy
from math import hypot

import numpy as np
import pytest

from chromatic_orbits.lab.catalogue import EXAMPLES
from lab_driver import Lab
from sitebuild.paths import ROOT
from sitebuild.runtime.packs import EXAMPLES as FOLDER

PAGES = [page for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")] if "```python" in page.read_text("utf-8")]
# Textbook figures, where an example finds one.
PRINTS = {
    "kepler": ["6.283 × size ** 1.500"],
    "hohmann": ["44° ahead: 259 days", "2.95, then 2.65 km/s"],
    "venus": ["every 584 days"],
    "wobble": ["0.50-year planet, at 0.63 AU", "2.00-year planet, at 1.59 AU"],
}


def chosen(key):
    lab = Lab()
    lab.send("example", value=key)
    return lab


def numbers_in(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_the_menu_lists_every_example():
    assert len(EXAMPLES) >= 10
    assert {path.stem for path in FOLDER.glob("*.py")} == set(EXAMPLES)


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_draws_and_prints_the_same_on_a_desk(key, capsys, tmp_path):
    lab = chosen(key)
    assert lab.view["status"].startswith("Ran in"), lab.output
    assert all(text in lab.output for text in PRINTS.get(key, []))
    if lab.view["showing"]:
        lab.run_for(0.5)
        assert lab.light > 0 or {"trails", "points"} & {op[0] for op in lab.ops}
    else:
        assert lab.asked("chart")
    assert lab.problems == []
    runpy.run_path(str(FOLDER / f"{key}.py"))
    printed = capsys.readouterr()
    assert printed.out == lab.output
    saved = list(tmp_path.glob("*.svg"))
    assert len(saved) == lab.view["showing"] + len(lab.view["charts"])
    assert all(f"Saved {path}" in printed.err and "<path" in path.read_text("utf-8") for path in saved)


def test_the_probe_reaches_mars_and_stays():
    lab = chosen("hohmann")
    for _ in range(2):
        lab.run_for(5.3)
        probe, mars = map(lab.runner.system.body, ("Probe", "Mars"))
        assert hypot(probe.x - mars.x, probe.y - mars.y) < 0.02


def test_the_name_forms_just_as_the_stage_pauses():
    lab = chosen("your_name")
    wanted = runpy.run_path(str(FOLDER / "your_name.py"))
    lab.run_for(60)
    dust = lab.runner.system.dust
    angle = wanted["angle"] + wanted["r"] ** -1.5 * wanted["WHEN"]
    assert (lab.runner.system.t, lab.view["playing"]) == (wanted["WHEN"], False)
    assert abs(dust.x + 1j * dust.y - wanted["r"] * np.exp(1j * angle)).max() < wanted["turn"] / 4  # Of a dot.


def test_a_changed_law_turns_the_ellipse_as_newton_said():
    lab = Lab()
    lab.run(EXAMPLES["precession"].script.code.replace("e=0.55", "e=0.1"))
    system, nearest = lab.runner.system, []
    for _ in range(400):
        system.step()
        nearest.append(complex(system.x[1], system.y[1]))
    first, second = (min(lap, key=abs) for lap in (nearest[:160], nearest[160:320]))
    assert np.angle(second / first, deg=True) == pytest.approx(numbers_in(lab.output)[0], abs=2.5)


def test_euler_drifts_twins_part_and_only_the_eight_is_stable():
    euler, leapfrog = numbers_in(chosen("euler").output)
    assert euler > 1000 * leapfrog
    doubling, parted = numbers_in(chosen("twins").output)
    assert 0.5 < doubling < 2 and 20 < parted < 40
    eight, triangle = numbers_in(chosen("figure_eight").output)
    assert eight < 100 and triangle > 1e5


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_snippets_run_one_after_another(page):
    snippets = re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    lab = Lab()
    lab.run("\n".join(snippets))
    assert snippets
    assert lab.view["status"].startswith("Ran in"), lab.output
