"""From numbers that were typed to the details of an edit."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.numerals import parse_number
from ..physics.elements import motion_on
from ..physics.table import MOTION
from ..physics.validation import LARGEST
from .formatting import figure
from .launch import new_body, orbit_speed
from .projection import Motion, motion_of
from .run import Run

LABELS: Final = {
    "m": "Mass",
    "radius": "Radius",
    "a": "Orbit radius",
    "e": "Eccentricity",
    "x": "Position x",
    "y": "Position y",
    "vx": "Velocity x",
    "vy": "Velocity y",
    "G": "G",
    "dt": "Step",
    "softening": "Softening",
    "t": "Time",
}
SIGNED: Final = (*MOTION, "t")
ROUNDEST_FALL: Final = 0.9999  # A narrower ellipse is a straight fall, which has no shape worth keeping.


def typed(field: str, text: str) -> float:
    label = LABELS[field]
    value = parse_number(text, label)
    if abs(value) > LARGEST:
        raise InputError(f"{label} is {value:g}; it can be no larger than {LARGEST:g}.")
    if value < 0 and field not in SIGNED:
        raise InputError(f"{label} is {value:g}; it cannot be negative.")
    if value < 1 / LARGEST and field in ("a", "dt"):
        raise InputError(f"{label} is {value:g}; it must be more than 0.")
    if value >= 1 and field == "e":
        raise InputError(f"{label} is {value:g}; an ellipse needs less than 1. To let it escape, raise its velocity.")
    return value


def edited(run: Run, body: int, field: str, value: float) -> dict[str, Any]:
    """The details of an "edit". A new orbit takes the body's moons along."""
    if field not in ("a", "e"):
        return {"changes": [[body, {field: value}]]}
    system = run.system
    primary = run.primary_of(body)
    if primary is None or system.body(body).pinned:
        raise InputError(f"{run.name_of(body)} orbits nothing. Type its position and velocity instead.")
    old, centre = motion_of(system, body), motion_of(system, primary)
    shape = {"a": 1.0, "e": 0.0, "periapsis_deg": 0.0, "anomaly_deg": 0.0, "clockwise": False}
    if old[:2] != centre[:2]:
        orbit = system.elements(body, primary)
        if orbit.e < ROUNDEST_FALL and not system.clamp:
            shape = {name: getattr(orbit, name) for name in shape}
        else:
            dx, dy = old[0] - centre[0], old[1] - centre[1]
            shape |= {"a": float(np.hypot(dx, dy)), "periapsis_deg": float(np.degrees(np.arctan2(dy, dx)))}
    new = _on_orbit(run, primary, system.body(body).m, system.body(body).radius, **shape | {field: value})
    moons = [each for each in run.majors if each not in (body, primary) and run.primary_of(each) == body]
    shift = [after - before for after, before in zip(new, old, strict=True)]
    moved = {each: zip(MOTION, motion_of(system, each), shift, strict=True) for each in (body, *moons)}
    return {"changes": [[each, {name: was + by for name, was, by in parts}] for each, parts in moved.items()]}


def added(run: Run, name: str, mass: float, primary: int | None, a: float, e: float, place: Motion) -> dict[str, Any]:
    """The details of an "add": at the near end of an orbit round `primary`, or else at rest at `place`."""
    body = new_body(run, mass, place, name)
    if primary is not None:
        # By the golden angle, so that bodies added one after another do not line up.
        turn = 137.5 * (len(run.system) - 1)
        body |= zip(MOTION, _on_orbit(run, primary, mass, body["radius"], a, e, turn, 0.0, False), strict=True)
    return body


def _on_orbit(
    run: Run, primary: int, mass: float, radius: float, a: float, e: float, *angles: Any, **named: Any
) -> Motion:
    system = run.system
    centre, unit = system.body(primary), run.scene.units.length
    if not system.G * centre.m * centre.pulls:
        raise InputError(f"{run.name_of(primary)} does not pull, so nothing can orbit it. Give it a mass.")
    if a * (1 - e) <= centre.radius + radius and system.collisions != "none":
        raise InputError(
            f"That orbit comes within {figure(a * (1 - e))} {unit} of {run.name_of(primary)}, and the two would "
            f"touch at {figure(centre.radius + radius)} {unit}. Choose a wider orbit, or give one a smaller radius."
        )
    mu = orbit_speed(system, primary, a, mass) ** 2 * a
    offsets = motion_on(*map(np.array, (mu, a, e, *angles)), **{name: np.array(value) for name, value in named.items()})
    return [float(at + offset) for at, offset in zip(motion_of(system, primary), offsets, strict=True)]
