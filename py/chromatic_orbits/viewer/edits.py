"""From numbers that were typed to the details of an edit."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.language import _, pgettext
from ..base.numerals import typed_number
from ..physics.elements import motion_from
from ..physics.table import SPACE_MOTION
from ..physics.unit_text import read
from ..physics.units import KIND_OF
from ..physics.validation import LARGEST
from .launch import new_body, orbit_speed
from .prediction import Changes
from .projection import Motion
from .run import Run

LABELS: Final = {
    "m": _("Mass"),
    "radius": _("Radius"),
    "a": _("Orbit radius"),
    "e": _("Eccentricity"),
    "inclination_deg": _("Inclination"),
    "x": _("Position x"),
    "y": _("Position y"),
    "z": _("Position z"),
    "vx": _("Velocity x"),
    "vy": _("Velocity y"),
    "vz": _("Velocity z"),
    "G": "G",
    "dt": pgettext("of time", "Step"),
    "softening": _("Softening"),
    "t": _("Time"),
}
SIGNED: Final = (*SPACE_MOTION, "t")
SHAPES: Final = {  # By dimensions.
    2: ("a", "e", "periapsis_deg", "anomaly_deg", "clockwise"),
    3: ("a", "e", "periapsis_deg", "anomaly_deg", "inclination_deg", "node_deg"),
}
ORBITAL: Final = ("a", "e", "inclination_deg")
ROUNDEST_FALL: Final = 0.9999  # A narrower ellipse is a straight fall, which has no shape worth keeping.


def typed(run: Run, field: str, text: str, bare: float = 1.0) -> float:
    """In the system's units. A number with no unit counts `bare` of them each."""
    label = LABELS[field]
    value = read(text, KIND_OF[field], run.system.units, label, bare) if field in KIND_OF else typed_number(text, label)
    if abs(value) > LARGEST:
        raise InputError(
            _("{label} is {value:g}; it can be no larger than {largest:g}.").format(
                label=label, value=value, largest=LARGEST
            )
        )
    if value < 0 and field not in SIGNED:
        raise InputError(_("{label} is {value:g}; it cannot be negative.").format(label=label, value=value))
    if value < 1 / LARGEST and field in ("a", "dt"):
        raise InputError(_("{label} is {value:g}; it must be more than 0.").format(label=label, value=value))
    if value >= 1 and field == "e":
        raise InputError(
            _("{label} is {value:g}; an ellipse needs less than 1. To let it escape, raise its velocity.").format(
                label=label, value=value
            )
        )
    if value > 180 and field == "inclination_deg":
        raise InputError(_("{label} is {value:g}°; it can be from 0° to 180°.").format(label=label, value=value))
    return value


def edited(run: Run, body: int, field: str, value: float) -> dict[str, Any]:
    """The details of an "edit". A new orbit takes the body's moons along."""
    if field not in ORBITAL:
        return {"changes": [[body, {field: value}]]}
    system = run.system
    if not (orbiting := run.orbit_of(body)) and (run.primary_of(body) is None or system.body(body).pinned):
        raise InputError(
            _("{body} orbits nothing. Type its position and velocity instead.").format(body=run.name_of(body))
        )
    about = orbiting.about if orbiting else [run.primary_of(body) or 0]
    old, shape = system.body(body), {"a": 1.0}
    if orbiting and orbiting.elements.e < ROUNDEST_FALL and not system.clamp:
        shape = {name: getattr(orbiting.elements, name) for name in SHAPES[system.dimensions]}
    elif orbiting:
        dx, dy = old.x - system.centre_of_mass(about).x, old.y - system.centre_of_mass(about).y
        shape = {"a": float(np.hypot(dx, dy)) or 1.0, "periapsis_deg": float(np.degrees(np.arctan2(dy, dx)))}
    new = _on_orbit(run, about, old.m, old.radius, shape | {field: value})
    return as_details(moved(run, body, new))


def moved(run: Run, body: int, motion: dict[str, float]) -> Changes:
    """The same change of motion for a body and its moons."""
    shift = {name: after - getattr(run.system.body(body), name) for name, after in motion.items()}
    bodies = map(run.system.body, (body, *run.moons_of(body)))
    return {each.id: {name: getattr(each, name) + by for name, by in shift.items()} for each in bodies}


def as_details(changes: Changes) -> dict[str, Any]:
    return {"changes": [list(each) for each in changes.items()]}


def added(
    run: Run, name: str, mass: float, primary: int | None, shape: dict[str, float], place: Motion
) -> dict[str, Any]:
    """The details of an "add": at the near end of an orbit round `primary`, or else at rest at `place`."""
    body = new_body(run, mass, place, name)
    if primary is not None:
        # By the golden angle, so that bodies added one after another do not line up.
        turn = 137.5 * (len(run.system) - 1)
        body |= _on_orbit(run, [primary], mass, body["radius"], shape | {"periapsis_deg": turn})
    return body


def _on_orbit(run: Run, about: list[int], mass: float, radius: float, shape: dict[str, Any]) -> dict[str, float]:
    system, shape = run.system, dict.fromkeys((*SHAPES[2], *SHAPES[3]), 0.0) | shape
    (primary, *others), a, e = about, shape["a"], shape["e"]
    centre = system.body(primary)
    if not system.G * centre.m * centre.pulls:
        raise InputError(
            _("{primary} does not pull, so nothing can orbit it. Give it a mass.").format(primary=run.name_of(primary))
        )
    if a * (1 - e) <= centre.radius + radius and system.collisions != "none":
        near, touching = run.written(a * (1 - e), "length"), run.written(centre.radius + radius, "length")
        raise InputError(
            _(
                "That orbit comes within {near} of {primary}, and the two would touch at {touching}. Choose a "
                "wider orbit, or give one a smaller radius."
            ).format(near=near, primary=run.name_of(primary), touching=touching)
        )
    mu = orbit_speed(system, primary, a, mass + sum(system.body(each).m for each in others)) ** 2 * a
    offsets = dict(
        zip(SPACE_MOTION, motion_from(mu, 0.0, {name: np.array(by) for name, by in shape.items()}), strict=True)
    )
    return {name: float(at + offsets[name]) for name, at in system.centre_of_mass(about)._asdict().items()}
