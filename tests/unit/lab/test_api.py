"""What a script meets: output, errors, `show` and `plot`."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import SCENES
from chromatic_orbits.lab.plotting import chart_of
from chromatic_orbits.lab.transcript import MOST_CHARACTERS, MOST_LINES
from chromatic_orbits.viewer.chart import Chart
from lab_driver import Lab

PAIR = """from chromatic_orbits import *
system = System()
system.add(name="Sun")
system.add_orbit("Sun", a=1, e=0.5, name="Comet")
"""


@pytest.fixture
def lab():
    return Lab()


def charted(x, y, log="", equal=False):
    return chart_of(x, y, "", False, Chart("", "", "", log, equal)).laid_out()


@pytest.mark.parametrize(
    ("code", "line", "told"),
    [
        ("def f():\n    return 1 / 0\n\nf()", 2, "Line 4:  f()\nLine 2, in f:  return 1 / 0\nZeroDivisionError"),
        ("x = 1\ny = (\n", 2, "SyntaxError: '(' was never closed"),
        ("import json\n\njson.loads('{')", 3, "JSONDecodeError"),
        ("'\f\u2028'\nnope", 2, "Line 2:  nope"),
        ("def f(): f()\nf()", 1, "more calls"),
        ("input()", 1, "no keyboard input"),
        ("import no_such_package", 1, "micropip.install"),
        ("raise SystemExit('Enough')", 1, "Enough"),
        ("raise ValueError('x' * 10**7)", 1, "ValueError: xxx"),
    ],
)
def test_a_failure_names_the_scripts_own_line(lab, code, line, told):
    assert told in lab.run(code)
    assert len(lab.output) < 3000 and ".py" not in lab.output
    assert lab.asked("markLine")[-1] == [line]
    assert lab.run("print('again'); raise SystemExit") == "again\n"


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ("show([1, 2])", ["[1, 2]", "needs a System"]),
        ("show(System())", ["no bodies", "system.add()"]),
        ("show(system, palette='pink')", ["'pink'", "vespers"]),
        ("show(system, colour='red')", ["'colour'", "help(show)"]),
        ("show(system, glow=99)", ["glow is 99", "0 to 30"]),
        ("show(system, ink='yes')", ["ink is 'yes'", "true or false"]),
        ("show(system, reach=-1)", ["reach is -1", "more than 0"]),
        ("show(system, pace=float('nan'))", ["pace is nan", "finite"]),
        ("show(system, until=-2)", ["until is -2", "after"]),
        ("show(system, follow='Moon')", ["'Moon'"]),
        ("show(system, follow=('Sun', 0))", ["('Sun', 0)", "two different"]),
        ("show(system, colour_by=[1, 2, 3])", ["3 numbers", "2 bodies"]),
        ("plot([1, 2], [1, 2, 3])", ["(2,)", "(3,)", "one x for each y"]),
        ("plot([1], ['a'])", ["['a']", "real numbers"]),
        ("plot([1, 2], [1j, 2])", ["1j", "real numbers"]),
        ("plot([1], [1], log=True)", ["log is True", '"xy"']),
        ("plot([1], [1], log='x', equal=True)", ["linear"]),
        ("plot(range(200_001), range(200_001))", ["200,001 points", "x[::10]"]),
        ("for k in range(99): plot(k, k)", ["65 lines", "limit is 64"]),
        ("for k in range(99): plot(k, k, title=k)", ["7 charts", "share a title"]),
        ("from_link('hello')", ["'hello'", "Copy link"]),
    ],
)
def test_a_wrong_argument_is_told_with_its_value_and_the_rule(lab, call, told):
    output = lab.run(PAIR + call)
    assert output.startswith(f"Line 5:  {call}\nInputError: ")
    assert [part for part in told if part not in output.partition("\n")[2]] == []


@pytest.mark.parametrize(
    "flood",
    ["for k in range(10**5): print(k)", "print('x' * 10**7)", "for k in range(9999): print(end='.', flush=True)"],
)
def test_a_flood_is_cut_but_its_end_and_its_error_are_kept(lab, flood):
    output = lab.run(f"{flood}\nprint('the answer')\n1 / 0")
    assert len(output) < MOST_CHARACTERS + 3000 and len(lab.asked("say")) < MOST_LINES + 10
    assert output.index("Output is cut") < output.index("the answer") < output.index("ZeroDivisionError")


def test_each_run_is_a_fresh_main_module(lab):
    assert lab.run("import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))), end='')") == (
        "<class '__main__.A'>"
    )
    assert "NameError" in lab.run("A")


def test_show_plays_a_copy_that_goes_where_the_system_would(lab):
    lab.run(PAIR + "system.dt = 0.01\nshow(system, until=3)\nsystem.step(300)\nprint(system.x.tolist())")
    assert lab.runner.system.t == 0
    lab.run_for(100)
    assert f"{lab.runner.system.x.tolist()}\n" == lab.output
    lab.send("pause")
    lab.play(0.2)
    assert lab.runner.system.t > 3


def test_show_follows_and_colours_the_right_bodies_after_one_is_removed(lab):
    lab.run(PAIR + "far = system.add(m=0, x=9)\nsystem.remove('Comet')\nshow(system, follow=far, colour_by=[5, 1])")
    assert lab.session.projection.place(9, 0) == (0, 0)
    assert lab.session.run.tints_of([0, 1]).tolist() == [255, 0]


def test_show_takes_a_scene_with_its_own_camera_and_pace(lab):
    lab.run("from chromatic_orbits import *\nshow(SCENES['trojans'])")
    assert lab.session.run.scene.pace == SCENES["trojans"].pace
    assert list(map(lab.session.run.name_of, lab.session.settings.follow)) == ["Sun", "Jupiter"]


def test_a_force_lasts_through_ink_replay_and_the_poster(lab):
    lab.run(
        PAIR + "system.dt = 0.01\nsystem.extra_force = lambda t, x, y, vx, vy: (-0.1 * vx, -0.1 * vy)\nshow(system)"
    )
    for event in ("ink", "replay"):
        lab.send(event)
        lab.run_for(3)
        assert lab.runner.system.elements("Comet").a < 0.8
    take = lab.runner.viewer.artwork("").replay(0.06)
    assert sum(len(batch.segments) for batch, _ in take.run_to(1.0)) > 0
    assert take.load == pytest.approx(lab.session.exposure_layer.exposure.load, rel=0.01)
    lab.send("open_in_sandbox")
    assert "extra force" in lab.problems[0] and not lab.asked("go")


def test_a_force_that_fails_on_the_stage_pauses_it_and_names_its_line(lab):
    lab.run(PAIR + "def f(t, x, y, vx, vy):\n    assert t < 0.1\n    return 0, 0\nsystem.extra_force = f\nshow(system)")
    assert not lab.view["canStop"]
    lab.play(1)
    assert "Line 6, in f" in lab.output and not lab.view["playing"]
    assert len(lab.problems) == 1


def test_reduced_motion_gets_a_still_picture():
    lab = Lab(calm=True)
    assert not lab.view["playing"]
    while lab.awake:
        lab.frame()
    assert lab.light > 0


def test_calls_with_one_title_share_a_chart(lab):
    lab.run(
        PAIR
        + "plot([0, 1], {'a': [0, 1], 'b': [1, 0]}, xlabel='t')\nplot(0, 0, title='Dot')\nplot([0, 1], [[1, 2]] * 2)"
    )
    assert [(chart["heading"], chart["axes"]) for chart in lab.view["charts"]] == [("", "against t"), ("Dot", "")]
    assert [[line["label"] for line in chart[1]["lines"]] for chart in lab.asked("chart")] == [["a", "b", "", ""], [""]]


def test_a_map_has_one_scale_and_a_logarithmic_axis_leaves_gaps():
    _, (points,) = charted([0, 4], [0, 1], equal=True)
    assert np.ptp(points[0]) == pytest.approx(4 * np.ptp(points[1]))
    (_, ticks), (points,) = charted([1, 2, 3, 4], [1e-9, 0, np.inf, 1], log="y")
    assert np.isnan(points[0]).tolist() == [False, True, True, False]
    assert ticks.labels == ["1e-8", "1e-6", "1e-4", "0.01", "1"]


@given(st.lists(st.tuples(st.floats(), st.floats()), min_size=1, max_size=4), st.sampled_from(["", "y", "xy", "equal"]))
def test_every_tick_sits_where_its_label_would_be_plotted(pairs, axes):
    options = {"equal": True} if axes == "equal" else {"log": axes}
    x, y = np.array(pairs).T
    ticks, (points,) = charted(x, y, **options)
    assert not ((points < -1e-3) | (points > 1.001)).any()
    for axis, (places, labels) in enumerate(ticks):
        assert 2 <= len(set(labels)) == len(labels) <= 9
        scale = np.log10 if "xy"[axis] in options.get("log", "") else np.asarray
        first, last = scale([float(labels[0]), float(labels[-1])])
        drawn = np.isfinite(points[axis])
        expected = places[0] + (scale((x, y)[axis][drawn]) - first) / (last - first) * (places[-1] - places[0])
        assert points[axis][drawn] == pytest.approx(expected, abs=0.01)


def test_plot_takes_any_real_number(lab):
    assert lab.run(PAIR + "from fractions import *\nplot([0, Fraction(1, 2), 1], [10**30, 3 * 10**30, 10**400])") == ""
    _, layout, points = lab.asked("chart")[0]
    assert layout["ticks"][1][1] == ["1e30", "1.5e30", "2e30", "2.5e30", "3e30"]
    assert np.isnan(np.frombuffer(points)).tolist() == [False, False, True] * 2


@pytest.mark.parametrize("count", [7, 10, 11, 64])
def test_no_two_lines_share_a_colour(lab, count):
    lab.run(PAIR + f"plot([0, 1], [range({count})] * 2)")
    assert len({line["colour"] for line in lab.asked("chart")[0][1]["lines"]}) == count
