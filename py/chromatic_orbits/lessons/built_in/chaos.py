"""Chaos: two probes that start almost together, between two stars."""

from typing import Final

import numpy as np

from ...base.language import N_, _
from ...links.lesson import Step
from ...physics.system import System
from ...physics.trajectory import trajectory
from ...physics.units import SOLAR, factor
from .experiment import HANDLE, SUN, Experiment, distance, round_a_star

PROBES: Final = (N_("Probe 1"), N_("Probe 2"))
STARS: Final = (N_("Star A"), N_("Star B"))
KM: Final = factor("km", "length", SOLAR)
GAPS: Final = (1000 * KM, 1 * KM)
PARTED_AU: Final = 0.1
YEARS: Final = 9.0
SECONDS: Final = 24
# Slow enough that it can never leave the pair, and fast enough to cross from one star to the other.
START: Final = (0.14, 0.0, -5.6, 1.5)  # x and y in AU, vx and vy in AU a year.
SAMPLES: Final = 180


def steps() -> list[Step]:
    coarse, fine = (_between_two_stars(gap) for gap in GAPS)
    return [_one_star(), _two_stars(coarse), _measure_better(coarse, fine), _exactly_alike()]


def _between_two_stars(gap: float) -> Experiment:
    system = System(units=SOLAR, collisions="none")
    system.add(0.5, radius=0.012, name=STARS[0])
    system.add_orbit(STARS[0], 1.0, m=0.5, radius=0.012, name=STARS[1])
    system.centre()
    x, y, vx, vy = START
    for name, offset in zip(PROBES, (0.0, gap), strict=True):
        system.add(0.0, x + offset, y, vx, vy, name=name)
    return Experiment(system, YEARS, 2.1, SECONDS, follow=STARS, trail=3)


def _parting_time(trial: Experiment) -> float:
    path = trajectory(trial.start(), times=np.linspace(0, trial.duration, SAMPLES + 1))
    gaps = np.hypot(path.x[:, -1] - path.x[:, -2], path.y[:, -1] - path.y[:, -2])
    return float(path.t[gaps > PARTED_AU][0])


def _one_star() -> Step:
    system = round_a_star()
    system.add_orbit(SUN, 0.7, 0.4, anomaly_deg=180, name=PROBES[0])
    first = system.body(PROBES[0])
    system.add(0.0, first.x + GAPS[0], first.y, first.vx, first.vy, name=PROBES[1])
    trial = Experiment(system, YEARS, 2.3, 12, trail=1)
    return trial.step(
        _("Two probes circle the Sun. They start {gap} apart, which is far less than one pixel here.").format(
            gap=trial.written(GAPS[0], "length")
        ),
        _("After {time}, can you tell them apart on the screen?").format(time=trial.written(YEARS, "time")),
        [_("No, they still look like one"), _("Yes, they are far apart")],
        _(
            "They are {gap} apart, and still look like one. Round a single star a small error grows slowly and "
            "steadily, so such an orbit can be forecast far ahead."
        ).format(gap=trial.written(distance(trial.end(), *PROBES), "length", 2)),
    )


def _two_stars(trial: Experiment) -> Step:
    return trial.step(
        _(
            "The same two probes now move between two stars that circle each other. The view turns with the stars, so "
            "they seem to stand still."
        ),
        _("After {time}, can you tell them apart on the screen?").format(time=trial.written(YEARS, "time")),
        [_("No, they still look like one"), _("Yes, they are far apart")],
        _(
            "After only {time} they are more than {parted} apart, and from then on each goes its own way. Here the gap "
            "does not add up: it multiplies, again and again. That is chaos."
        ).format(time=trial.written(_parting_time(trial), "time", 2), parted=trial.written(PARTED_AU, "length")),
    )


def _measure_better(coarse: Experiment, fine: Experiment) -> Step:
    before, after = _parting_time(coarse), _parting_time(fine)
    return fine.step(
        _("We place the probes {ratio:,.0f} times more exactly: now they start just {gap} apart.").format(
            ratio=GAPS[0] / GAPS[1], gap=fine.written(GAPS[1], "length")
        ),
        _("How many times as long do they stay together?"),
        [_("Less than three times"), _("About thirty times"), _("About a thousand times")],
        _(
            "They part after {after} instead of {before}: only {ratio:.1f} times as long. A far better measurement "
            "buys only a slightly longer forecast. The weather is hard to forecast for the same reason."
        ).format(after=fine.written(after, "time", 2), before=fine.written(before, "time", 2), ratio=after / before),
    )


def _exactly_alike() -> Step:
    trial = _between_two_stars(0.0)
    return trial.step(
        _("This time both probes start in exactly the same place, with exactly the same velocity."),
        _("After {time}, can you tell them apart on the screen?").format(time=trial.written(YEARS, "time")),
        [_("No, they still look like one"), _("Yes, they are far apart")],
        _(
            "At the end the gap is {gap:g} km. Chaos is not chance: the same start always gives the same future. But "
            "nobody can measure a real start exactly. Drag one probe a little, press Play, and see."
        ).format(gap=distance(trial.end(), *PROBES) / KM),
        HANDLE,
    )
