"""The built-in forces that can act beside Newton's gravity. docs/physics.md gives their laws."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from ..kernels import forces as kernels
from ..kernels.bodies import Bodies
from ..kernels.types import Floats
from ..kernels.vectors import Interleaved
from .validation import choice, number, numbers, require_space

BodyKey = int | str  # An id or a name.


@dataclass(frozen=True)
class Relativity:
    """General relativity's first correction, between the heaviest body and each other. `c` is the speed of light."""

    c: float


@dataclass(frozen=True)
class Oblateness:
    """A body's equatorial bulge. The radius is its own unless given."""

    body: BodyKey
    j2: float
    radius: float | None = None
    pole: tuple[float, float, float] = (0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Drag:
    """Slows every body, or the one that it is `on`, by `rate` times its velocity."""

    rate: float
    on: BodyKey | None = None


@dataclass(frozen=True)
class Atmosphere:
    """Slows by `strength` times the speed squared at `radius` from a body, and e times less each scale height above."""

    body: BodyKey
    strength: float
    scale_height: float
    radius: float | None = None
    on: BodyKey | None = None


Force = Relativity | Oblateness | Drag | Atmosphere
KINDS: Final[dict[str, Any]] = {kind.__name__.lower(): kind for kind in (Relativity, Oblateness, Drag, Atmosphere)}
POSITIVE: Final = ("c", "radius", "rate", "strength", "scale_height")


def bodies_of(force: Force) -> dict[str, Any]:
    return {field: body for field in ("body", "on") if (body := getattr(force, field, None)) is not None}


def rekeyed(force: Force, key_for: Callable[[Any], Any]) -> Force:
    """The same force, with another key for each of its bodies."""
    return replace(force, **{field: key_for(body) for field, body in bodies_of(force).items()})


def checked_force(force: Any, bodies: Bodies, row_of: Callable[[Any], int]) -> Force:
    """With plain numbers, and its radius filled in."""
    if not isinstance(force, Force):
        raise InputError(
            _("A force is {force}; give a Relativity, Oblateness, Drag or Atmosphere.").format(force=quoted(force))
        )
    fields = dict(vars(force))
    if fields.get("radius", 0) is None:
        fields["radius"] = bodies.radius[row_of(fields["body"])]
        if not fields["radius"]:
            raise InputError(
                _("Body {body} has no radius. Give one to it, or to the force.").format(body=quoted(fields["body"]))
            )
    for field in fields.keys() & {*POSITIVE, "j2"}:
        fields[field] = number(field, fields[field], positive=field in POSITIVE)
    if "pole" in fields:
        pole = np.ravel(numbers("pole", fields["pole"]))
        if len(pole) != 3 or not np.abs(pole).max() > 1e-60:
            raise InputError(_("pole is {pole}; give a direction as (x, y, z).").format(pole=quoted(fields["pole"])))
        require_space("The pole's tilt", pole[:2], bodies.dimensions)
        fields["pole"] = tuple(pole.tolist())
    return replace(force, **fields)


def to_list(forces: Iterable[Force], row_of: Callable[[Any], int]) -> list[dict[str, Any]]:
    """For JSON, in which a body is its row."""
    return [{"kind": type(force).__name__.lower(), **vars(rekeyed(force, row_of))} for force in forces]


def from_list(saved: Any) -> list[Force]:
    if not isinstance(saved, list) or not all(isinstance(each, dict) for each in saved):
        raise InputError(_('"forces" must be a list, such as [{"kind": "drag", "rate": 0.01}].'))
    forces = []
    for each in saved:
        kind = KINDS[choice("A force's kind", each.get("kind"), KINDS)]
        try:
            forces.append(kind(**{field: value for field, value in each.items() if field != "kind"}))
        except TypeError:
            raise InputError(
                _('A force of kind "{kind}" has {fields}.').format(
                    kind=each["kind"], fields=", ".join(kind.__annotations__)
                )
            ) from None
    return forces


def kernel_forces(forces: Iterable[Force], bodies: Bodies, row_of: Callable[[Any], int]) -> kernels.Forces:
    rows: list[int] = []
    values, poles = [], []
    for force in forces:
        pole = (0.0, 0.0, 1.0)
        match force:
            case Relativity(c):
                if not bodies.gm.any():
                    continue
                kind, source, its_values = kernels.RELATIVITY, int(bodies.gm.argmax()), (c, 0.0, 0.0)
            case Oblateness(body, j2, radius, pole):
                kind, source, its_values = kernels.OBLATENESS, row_of(body), (j2, radius or 0.0, 0.0)
            case Drag(rate):
                kind, source, its_values = kernels.DRAG, -1, (rate, 0.0, 0.0)
            case Atmosphere(body, strength, scale_height, radius):
                kind, source, its_values = kernels.ATMOSPHERE, row_of(body), (strength, radius or 0.0, scale_height)
        on = bodies_of(force).get("on")
        rows += [kind, source, *((0, bodies.count - 1) if on is None else [row_of(on)] * 2)]
        values.append(its_values)
        poles.append(_unit(*pole))
    directions = np.array(poles).reshape(-1, 3)[:, : bodies.dimensions].copy()
    return kernels.Forces(np.array(rows, np.int32), np.array(values).reshape(-1), Interleaved(directions))


def bulge_energy(force: Oblateness, bodies: Bodies, row: int, position: Sequence[Floats] = ()) -> Any:
    """Of the bodies where they are, or else for each row of an x, a y and a z."""
    x, y, z = (column - column[..., [row]] for column in position or (bodies.x, bodies.y, bodies.z))
    r2, (pole_x, pole_y, pole_z) = x * x + y * y + z * z, _unit(*force.pole)
    r2, height = np.where(r2 > 0, r2, np.inf), x * pole_x + y * pole_y + z * pole_z
    each = bodies.gm[row] * bodies.m * (1.5 * height * height / r2 - 0.5) / (r2 * np.sqrt(r2))
    total = force.j2 * (force.radius or 0.0) ** 2 * each.sum(axis=-1)
    return total if position else float(total)


def _unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    length = sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length
