"""The part of `System` that measures: energy, momentum, centres and orbits."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import backend
from ..base.errors import InputError, quoted
from ..base.language import _
from ..kernels.measures import TOTALS, totals
from ..kernels.types import Floats
from . import hierarchy
from .editing import BodyKey, Editable, Primary
from .elements import Elements, elements_of
from .forces import Oblateness, bulge_energy
from .integration import Integration
from .table import read_only
from .validation import number, require_space


class Centre(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float


class Centre3D(NamedTuple):
    x: float
    y: float
    z: float
    vx: float
    vy: float
    vz: float


class Measurable(Editable):
    __slots__ = ()

    @property
    def ax(self) -> Floats:
        return self._acceleration(0)

    @property
    def ay(self) -> Floats:
        return self._acceleration(1)

    @property
    def az(self) -> Floats:
        return self._acceleration(2)

    def energy(self) -> float:
        return self.kinetic_energy() + self.potential_energy()

    def kinetic_energy(self) -> float:
        return self._totals()[1]

    def potential_energy(self) -> float:
        """Of gravity, with any oblateness."""
        bulges = [force for force in self._state.forces if isinstance(force, Oblateness)]
        energy = self._begun().stepper.potential_energy(self.G)
        return energy + sum(bulge_energy(force, self._state.bodies, self.row(force.body)) for force in bulges)

    def momentum(self) -> tuple[float, ...]:
        return tuple(self._totals()[5 : 5 + self.dimensions])

    def angular_momentum(self) -> Any:
        """About the origin: a number in a plane, and (x, y, z) in space."""
        return self._totals()[10] if self.dimensions == 2 else tuple(self._totals()[8:])

    def centre_of_mass(self, of: Primary | None = None) -> Centre | Centre3D:
        """Of all, or of the bodies that pull in a list. It is at the origin and at rest if they have no mass."""
        x, y, z, vx, vy, vz = self._centre_of_mass() if of is None else self._centre(of).motion.tolist()
        return Centre(x, y, vx, vy) if self.dimensions == 2 else Centre3D(x, y, z, vx, vy, vz)

    def centre(self) -> None:
        """Shift and boost the bodies so that their centre of mass rests at the origin."""
        if len(self.dust) or self.pinned.any():
            raise InputError("centre() cannot carry dust or pinned bodies along. Call it before adding them.")
        with self._editing() as state:
            state.table.motion[:] -= np.array(self._centre_of_mass())[:, None]

    def primary_of(self, body: BodyKey) -> int | None:
        """The id of the one body that this one orbits most nearly, if any is as heavy."""
        return self._id_at(self._state.hierarchy.primary_of(self.row(body)))

    def primary_at(self, x: float, y: float, z: float = 0.0) -> int | None:
        """The id of the body whose gravity rules at a point."""
        point = [number(axis, value, units=self.units) for axis, value in zip("xyz", (x, y, z), strict=True)]
        require_space("z", point[2], self.dimensions)
        return self._id_at(self._state.hierarchy.primary_at(tuple(point[: self.dimensions])))

    def primaries_of(self, body: BodyKey) -> list[int]:
        """The ids of all that it circles: one body, a pair and more, or the rest of a cluster."""
        ids: list[int] = self.ids[self._state.hierarchy.orbited_by(self.row(body))].tolist()
        return ids

    def elements(self, body: Primary | NDArray[np.int64] | None = None, primary: Primary | None = None) -> Elements:
        """Of one body, about what it circles unless `primary` says. Of a list of bodies or of all, as arrays."""
        table, one = self._state.table, not (body is None or isinstance(body, list | tuple | range | np.ndarray))
        rows = np.arange(len(self), dtype=np.int32) if body is None else np.array(self._rows(body), np.int32)
        if primary is None:
            centres = self._state.hierarchy.centres_of(rows)
        else:
            gm, share, motion = self._centre(primary)
            apart = (rows[:, None] != self._rows(primary)).all(axis=1)
            centres = hierarchy.Centres(gm * apart, share, motion[:, None])
        mu, motion = hierarchy.relative_to(centres, table["gm"][rows], table["share"][rows], table.motion[:, rows])
        if not one:
            return elements_of(mu, motion, self.dimensions)
        if not centres.gm[0]:
            raise no_primary(body)
        if not (mu[0] > 0 and motion[:3].any()):
            raise InputError(_("These two have no orbit: they must be apart, and one must pull on the other."))
        return elements_of(mu[0], motion[:, 0], self.dimensions)

    def hill_radius(self, body: BodyKey, primary: BodyKey | None = None) -> float:
        return hierarchy.hill_radius(self._state.table, *self._pair(body, primary))

    def lagrange_points(self, body: BodyKey, primary: BodyKey | None = None) -> list[tuple[float, ...]]:
        return hierarchy.lagrange_points(self._state.table, *self._pair(body, primary))

    def _pair(self, body: BodyKey, primary: BodyKey | None) -> tuple[int, int]:
        row = self.row(body)
        above = self._state.hierarchy.primary_of(row) if primary is None else self.row(primary)
        if above is None or above == row or not self._state.bodies.gm[above]:
            raise no_primary(body)
        return row, above

    def _id_at(self, row: int | None) -> int | None:
        return None if row is None else int(self._state.table["id"][row])

    def _begun(self, direction: float | None = None) -> Integration:
        """A change of direction starts afresh, as an edit does."""
        if self._integration is None or direction not in (None, self._integration.direction):
            self._integration = Integration(self._state, direction or 1.0)
        return self._integration

    def _acceleration(self, axis: int) -> Floats:
        state, bodies = self._state, self._begun().stepper.ready()
        pull = (bodies.ax, bodies.ay, bodies.az)[axis]
        if state.has_forces and axis < self.dimensions:
            pull = pull + state.other_pulls(state.table.motion[3 : 3 + self.dimensions])[axis]
        return read_only(pull)

    def _totals(self) -> list[float]:
        sums = np.empty(TOTALS)
        backend.run(totals, self._state.bodies, sums)
        values: list[float] = sums.tolist()
        return values

    def _centre_of_mass(self) -> list[float]:
        mass, _kinetic, *moments = self._totals()[:8]
        return [moment / mass if mass else 0.0 for moment in moments]


def no_primary(body: object) -> InputError:
    message = _("Body {body} has no primary here. Name another body that pulls as its primary.")
    return InputError(message.format(body=quoted(body)))
