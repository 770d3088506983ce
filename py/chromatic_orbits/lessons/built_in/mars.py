"""A trip to Mars, by Hohmann's transfer between circular orbits."""

from math import sqrt
from typing import Final

from ...base.language import N_, _
from ...links.lesson import Step
from ...physics.system import System
from .experiment import HANDLE, SUN, Experiment, distance, round_a_star

EARTH: Final = N_("Earth")
MARS: Final = N_("Mars")
CRAFT: Final = N_("Spacecraft")
MARS_AU: Final = 1.5237
SPAN_AU: Final = 3.9
ORBIT_SHOWN: Final = ("names", "ellipse")


def steps() -> list[Step]:
    return [_aim_at_it(), _aim_ahead(), _when_to_leave(), _next_chance()]


def _planets(leads_deg: dict[str, float]) -> System:
    """They have no mass: the spacecraft starts once it has climbed out of the Earth's pull."""
    system = round_a_star()
    system.add_orbit(SUN, 1.0, name=EARTH)
    for name, lead_deg in leads_deg.items():
        system.add_orbit(SUN, MARS_AU, anomaly_deg=lead_deg, name=name)
    return system


def _push() -> float:
    """Just enough to reach the orbit of Mars."""
    return sqrt(round_a_star().G) * (sqrt(2 * MARS_AU / (1 + MARS_AU)) - 1)


def _launched(leads_deg: dict[str, float], outward: float = 0.0, forward: float = 0.0) -> System:
    system = _planets(leads_deg)
    earth = system.body(EARTH)
    system.add(0.0, earth.x, earth.y, earth.vx + outward, earth.vy + forward, name=CRAFT)
    return system


def _flight_time() -> float:
    return float(_launched({}, forward=_push()).elements(CRAFT).period / 2)


def _aim_at_it() -> Step:
    system = _launched({MARS: 0.0}, outward=_push())
    trial = Experiment(system, 1.0, SPAN_AU, selected=MARS, overlays=ORBIT_SHOWN)
    return trial.step(
        _(
            "Mars is as near as it gets, {gap} away. Our spacecraft leaves the Earth at {push}, aimed straight at it, "
            "and then coasts. In this lesson the planets keep to circles, and only the Sun pulls."
        ).format(
            gap=trial.written(distance(system, MARS, EARTH), "length", 2), push=trial.written(_push(), "speed", 2)
        ),
        _("What happens to the spacecraft?"),
        [_("It reaches Mars"), _("It crosses the orbit of Mars, but misses"), _("It stays near the Earth’s orbit")],
        _(
            "It gets only {farthest} from the Sun, and Mars is at {mars}. It still has the Earth’s sideways {speed}, "
            "so a small push outwards only makes its orbit a little lopsided."
        ).format(
            farthest=trial.written(system.elements(CRAFT).farthest, "length"),
            mars=trial.written(MARS_AU, "length"),
            speed=trial.written(system.body(EARTH).vy, "speed", 2),
        ),
    )


def _aim_ahead() -> Step:
    trial = Experiment(
        _launched({MARS: 0.0}, forward=_push()), _flight_time(), SPAN_AU, selected=MARS, overlays=ORBIT_SHOWN
    )
    end = trial.end()
    return trial.step(
        _("We try again with the same push, but this time forwards, the way that the Earth is already going."),
        _("What happens to the spacecraft?"),
        [_("It reaches Mars"), _("It reaches the orbit of Mars, but misses"), _("It stays near the Earth’s orbit")],
        _(
            "After {time} it is {farthest} from the Sun, right on the orbit of Mars. This half ellipse is called a "
            "Hohmann transfer. But Mars is {gap} away: we left on the wrong day."
        ).format(
            time=trial.written(end.t, "time"),
            farthest=trial.written(distance(end, CRAFT, SUN), "length"),
            gap=trial.written(distance(end, CRAFT, MARS), "length", 2),
        ),
    )


def _when_to_leave() -> Step:
    turn_deg = 360 * _flight_time() / _planets({MARS: 0.0}).elements(MARS).period
    lead_deg = 180 - turn_deg
    leads_deg = {"A": -lead_deg, "B": lead_deg, "C": 110.0, "D": 180.0}
    trial = Experiment(
        _launched(leads_deg, forward=_push()), _flight_time(), SPAN_AU, trail=5, overlays=("names", "velocity")
    )
    end = trial.end()
    met = min(leads_deg, key=lambda name: distance(end, CRAFT, name))
    return trial.step(
        _("Here are four places where Mars might be on the day of the launch. All the planets go anticlockwise."),
        _("Which of them will the spacecraft meet?"),
        list(leads_deg),
        _(
            "It meets {name}. During the flight Mars moves on by {turn:.0f}°, and the spacecraft by half a turn. So "
            "Mars must be {lead:.0f}° ahead of the Earth at the launch."
        ).format(name=met, turn=turn_deg, lead=leads_deg[met]),
        HANDLE,
    )


def _next_chance() -> Step:
    years = {name: _planets({MARS: 0.0}).elements(name).period for name in (EARTH, MARS)}
    wait = 1 / (1 / years[EARTH] - 1 / years[MARS])
    trial = Experiment(
        _planets({MARS: 180 - 360 * _flight_time() / years[MARS]}), wait, SPAN_AU, 12, with_past=True, trail=2
    )
    return trial.step(
        _("Today is the right day, but the rocket is not ready. Mars takes {period} to go round the Sun.").format(
            period=trial.written(years[MARS], "time")
        ),
        _("How long must we wait until Mars is just as far ahead of the Earth again?"),
        [_("Half a year"), _("One year"), _("One year of Mars"), _("More than two years")],
        _(
            "We wait {months:.0f} months, while the Earth makes {earth:.2f} laps and Mars {mars:.2f}: just one fewer. "
            "That is why missions to Mars leave in groups, about every two years. To fly the trip yourself, choose Fly "
            "to Mars in the sandbox."
        ).format(months=12 * wait, earth=wait / years[EARTH], mars=wait / years[MARS]),
    )
