"""Kepler's three laws."""

from math import sqrt
from typing import Final

import numpy as np

from ...base.language import N_, _
from ...links.lesson import Step
from ...physics.trajectory import trajectory
from ...viewer.overlays import SWEEPS
from .experiment import HANDLE, MEASURE, SUN, Experiment, round_a_star, speed

PLANET: Final = N_("Planet")
PART_OF_CIRCULAR: Final = 0.6
FAR_AU: Final = 4.0
# Standish's JPL elements: a in AU, e, and the longitude of perihelion.
PLANETS: Final = {
    N_("Mercury"): (0.38709927, 0.20563593, 77.458),
    N_("Venus"): (0.72333566, 0.00677672, 131.602),
    N_("Earth"): (1.00000261, 0.01671123, 102.938),
    N_("Mars"): (1.52371034, 0.0933941, -23.944),
    N_("Jupiter"): (5.202887, 0.04838624, 14.728),
}
SAMPLES_PER_SWEEP: Final = 40


def steps() -> list[Step]:
    return [_shape(), _areas(), _periods(), _jupiter()]


def _shape() -> Step:
    system = round_a_star()
    circular = sqrt(system.G)
    system.add(0.0, x=1.0, vy=PART_OF_CIRCULAR * circular, name=PLANET)
    orbit = system.elements(PLANET)
    trial = Experiment(system, 2 * orbit.period, 2.0, x=0.35, overlays=("names", "velocity"))
    return trial.step(
        _(
            "The Earth keeps to its circle at {circular}. This planet starts at the same distance from the Sun, one "
            "astronomical unit (AU), but at only {speed}."
        ).format(circular=trial.written(circular, "speed"), speed=trial.written(speed(system, PLANET), "speed")),
        _("What path will it take?"),
        [
            _("A spiral into the Sun"),
            _("A smaller circle"),
            _("An oval with the Sun in its middle"),
            _("An oval with the Sun near one end"),
        ],
        _(
            "It swings in to {nearest}, out to {farthest}, and then repeats the same path. First law: an orbit is an "
            "ellipse, with the Sun at one focus. Drag the planet or its arrow, and try to make any other closed shape."
        ).format(nearest=trial.written(orbit.nearest, "length", 2), farthest=trial.written(orbit.farthest, "length")),
        HANDLE,
    )


def _areas() -> Step:
    system, comet = round_a_star(), N_("Comet")
    system.add_orbit(SUN, 2.0, 0.7, name=comet)
    period = system.elements(comet).period
    trial = Experiment(system, period, 5.0, 10, x=-1.4, selected=comet, overlays=("names", "ellipse", "sweeps"))
    path = trajectory(trial.start(), times=np.linspace(0, period, SWEEPS * SAMPLES_PER_SWEEP + 1))
    x, y, speeds = path.x[:, 1], path.y[:, 1], np.hypot(path.vx[:, 1], path.vy[:, 1])
    areas = (x[:-1] * y[1:] - x[1:] * y[:-1]).reshape(SWEEPS, -1).sum(axis=1) / 2
    return trial.step(
        _(
            "A line from the Sun to this comet sweeps over the orbit. Every {time}, we mark off the wedge that it has "
            "covered."
        ).format(time=trial.written(period / SWEEPS, "time", 2)),
        _("Which wedge has the largest area?"),
        [_("One near the Sun"), _("One far from the Sun"), _("They are all the same")],
        _(
            "The short, wide wedge near the Sun covers {near:.2f} AU², and the long, thin one at the far end {far:.2f} "
            "AU². Second law: equal areas in equal times. So the comet races past the Sun at {fastest}, and crawls "
            "round the far end at {slowest}."
        ).format(
            near=areas[0],
            far=areas[SWEEPS // 2],
            fastest=trial.written(speeds.max(), "speed"),
            slowest=trial.written(speeds.min(), "speed"),
        ),
    )


def _periods() -> Step:
    system, inner, outer = round_a_star(), N_("Inner planet"), N_("Outer planet")
    system.add_orbit(SUN, 1.0, name=inner)
    system.add_orbit(SUN, FAR_AU, name=outer)
    near, far = system.elements(inner), system.elements(outer)
    trial = Experiment(system, far.period, 10.0, 12, with_past=True)
    return trial.step(
        _("The outer planet is {ratio:.0f} times as far from the Sun as the inner one. Count the laps.").format(
            ratio=far.a / near.a
        ),
        _("How many laps does the inner planet make while the outer one makes one?"),
        ["2", "4", "8", "16"],
        _(
            "It makes {laps:.0f}. The outer planet has {ratio:.0f} times as far to go, and its speed is {share:.0%} of "
            "the inner one’s. Third law: the period squared equals the orbit’s size cubed, T² = a³, in years and AU."
        ).format(
            laps=far.period / near.period, ratio=far.a / near.a, share=speed(system, outer) / speed(system, inner)
        ),
    )


def _jupiter() -> Step:
    system = round_a_star()
    for name, (a, e, perihelion_deg) in PLANETS.items():
        system.add_orbit(SUN, a, e, perihelion_deg, name=name)
    orbit = system.elements("Jupiter")
    trial = Experiment(system, 1.02 * orbit.period, 13.0, 16, with_past=True)
    return trial.step(
        _("These are real orbits. Jupiter’s has a size of a = {size}.").format(
            size=trial.written(orbit.a, "length", 2)
        ),
        _("Use T² = a³. How many years does Jupiter take to go round?"),
        [],
        _(
            "a³ is {cube:.0f}, and its square root gives {period}. Open Measure, and choose the powers of T and a that "
            "put all five planets on one straight line."
        ).format(cube=orbit.a**3, period=trial.written(orbit.period, "time")),
        MEASURE,
    )
