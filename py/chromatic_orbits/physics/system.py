"""The public N-body system. docs/python-api.md is its manual."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import backend
from ..base.errors import InputError, quoted
from ..base.notebook import Displayed
from ..base.progress import ProgressBar
from ..base.records import fingerprint
from ..kernels.measures import TOTALS, totals
from ..kernels.types import Floats
from . import events, hierarchy
from .editing import NUMBER_FIELDS_IN, BodyKey, Editable
from .editing import Primary as Primary
from .elements import Elements, elements_of
from .extra_force import ExtraForce, asks_for_bodies
from .forces import Force, Oblateness, bulge_energy, checked_force, rekeyed
from .integration import Integration
from .integrators.protocol import Watcher
from .options import Options
from .state import State
from .table import MOTION_IN, read_only
from .units import KIND_OF, Units, between, checked_units, plain, unit_of
from .validation import MOST_FORCES, MOST_STEPS, number, require_space, whole_number

ROUNDING: Final = 1e-14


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


class System(Editable, Displayed):
    """Bodies in a plane or in space, under their own gravity."""

    __slots__ = ()

    def __init__(
        self,
        G: float | None = None,
        softening: float = 0.0,
        dt: float | None = None,
        integrator: str = "auto",
        gravity: str = "auto",
        collisions: str = "merge",
        clamp: tuple[float, float] | None = None,
        dimensions: int = 2,
        units: Sequence[str] | None = None,
        epoch: float | None = None,
    ) -> None:
        named = None if units is None else checked_units(units)
        G = (named.G if named else 1.0) if G is None else G
        super().__init__(Options(G, softening, dt, integrator, gravity, collisions, clamp, dimensions, named, epoch))
        if named and not named.agree_with(self.G):
            raise InputError(
                f"G is {self.G:g}, but in {', '.join(named)} it is {named.G:g}. Leave G out. "
                "To try another strength of gravity, assign system.G afterwards."
            )

    @classmethod
    def from_options(cls, options: Options) -> "System":
        """Empty, with exactly these settings, whatever their G."""
        system = object.__new__(cls)
        Editable.__init__(system, options)
        return system

    def __repr__(self) -> str:
        return f"<System of {len(self):,} bodies and {len(self.dust):,} grains at t = {self.t:g}>"

    @property
    def t(self) -> float:
        return self._state.t

    @t.setter
    def t(self, t: float) -> None:
        with self._editing() as state:
            state.t = number("t", t, units=self.units)

    @property
    def dt(self) -> float:
        """The step in use: the one given, or else one that suits the bodies as they were last edited."""
        return self._begun().dt

    @dt.setter
    def dt(self, dt: float | None) -> None:
        self.configure(dt=dt)

    @property
    def extra_force(self) -> ExtraForce | None:
        """A function of t, x, y, vx and vy that returns ax and ay to add to gravity's. In space, each has its z."""
        return self._state.extra_force

    @extra_force.setter
    def extra_force(self, force: ExtraForce | None) -> None:
        if force is not None and not callable(force):
            raise InputError(f"extra_force is {quoted(force)}; give a function of (t, x, y, vx, vy), or None.")
        with self._editing() as state:
            state.extra_force, state.force_asks_for_bodies = force, force is not None and asks_for_bodies(force)

    @property
    def forces(self) -> tuple[Force, ...]:
        """The built-in forces that act beside gravity. Assign a list of them."""
        return self._state.forces

    @forces.setter
    def forces(self, given: Force | Sequence[Force]) -> None:
        listed = list(given) if isinstance(given, list | tuple) else [given]
        whole_number("The number of forces", len(listed), 0, MOST_FORCES)
        checked = [checked_force(_plain(force, self.units), self._state.bodies, self.row) for force in listed]
        with self._editing() as state:
            state.forces = tuple(rekeyed(force, lambda body: self.body(body).id) for force in checked)

    @property
    def ax(self) -> Floats:
        return self._acceleration(0)

    @property
    def ay(self) -> Floats:
        return self._acceleration(1)

    @property
    def az(self) -> Floats:
        return self._acceleration(2)

    @property
    def active_integrator(self) -> str:
        """Which one takes the next step: "precise", "hermite" or "leapfrog"."""
        return self._begun().plan.integrator

    @property
    def active_gravity(self) -> str:
        """How the next step sums gravity: "direct", "float32" or "tree"."""
        return self._begun().stepper.method() if self.active_integrator == "leapfrog" else "direct"

    @property
    def revision(self) -> int:
        """Grows with every edit and collision. While it stands still, so should the energy."""
        return self._state.revision

    @property
    def impacts(self) -> list[Any]:
        """The latest bodies lost in collisions, oldest first."""
        return self._state.impacts

    @property
    def impact_count(self) -> int:
        return self._state.impact_count

    def step(self, steps: int = 1, watcher: Watcher | None = None, within: float | None = None) -> int:
        """Take whole steps of dt, back if negative. Return how many: fewer, if they do not fit `within` so long."""
        self._state.require_still()
        steps = whole_number("steps", steps, -MOST_STEPS, MOST_STEPS)
        direction, seconds = -1 if steps < 0 else 1, within if within is None else max(0.0, number("within", within))
        integration = self._begun(float(direction) if steps else None)
        if within is not None:
            return direction * integration.step(abs(steps), watcher, seconds)
        with ProgressBar(lambda: self.t, self.t + steps * integration.dt):
            return direction * integration.step(abs(steps), watcher, None)

    def run_until(self, t: float, stop: events.Event | Sequence[events.Event] | None = None) -> events.Event | None:
        """Land on this time exactly, forward or back. If an event in `stop` comes first, stop there and return it."""
        self._state.require_still()
        t = number("t", t, units=self.units)
        if stop is not None:
            given: list[Any] = list(stop) if isinstance(stop, list | tuple) else [stop]
            watched = events.checked([_plain(each, self.units) for each in given], self)
            stopped, event = events.run_to_first(self, t, watched)
            self._state, self._integration = stopped._state, stopped._integration
            return None if event is None else given[watched.index(event)]
        direction = 1.0 if t > self.t else -1.0
        if abs(t - self.t) <= ROUNDING * abs(t) and direction != self._begun().direction:
            self._state.t = t  # A sum of steps has only just missed it.
        elif t != self.t:
            with ProgressBar(lambda: self.t, t):
                self._begun(direction).run_until(t)
        return None

    def convert(self, units: Sequence[str]) -> None:
        """Express the same bodies, time, settings and built-in forces in other units."""
        old, new = self.units, checked_units(units)
        if old is None:
            raise InputError("This system has no units to convert from. Assign system.units to say what they are.")
        if self.extra_force:
            raise InputError("extra_force cannot be converted. Set it to None, convert, and set it again.")

        def scaled(fields: dict[str, Any]) -> dict[str, Any]:
            given = {field: value for field, value in fields.items() if field in KIND_OF and value is not None}
            return {field: np.multiply(value, between(old, new, KIND_OF[field])) for field, value in given.items()}

        options = replace(self.options, units=new, **scaled(vars(self.options)))
        with self._editing() as state:
            count, grains = len(self.dust), scaled({field: getattr(self.dust, field) for field in MOTION_IN[3]})
            state.dust.clear()
            state.dust.add(count, grains)
            state.write(slice(None), scaled({field: state.table[field] for field in NUMBER_FIELDS_IN[3]}))
            state.t *= between(old, new, "time")
            state.configure(options)
        self.forces = [replace(force, **scaled(vars(force))) for force in self.forces]

    def copy(self) -> "System":
        """An independent twin, which goes on to the same bits."""
        twin = object.__new__(System)
        twin._state = self._state.copy()
        twin._integration = self._integration.copy(twin._state) if self._integration else None
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "System":
        return self.copy()

    def __getstate__(self) -> State:
        """A pickle holds the bodies as they are shown, and none of the kernels' addresses."""
        state = self._state.copy()
        state.dust.restart()
        return state.copy()

    def __setstate__(self, state: State) -> None:
        self._state, self._integration = state, None

    def digest(self) -> str:
        """A short fingerprint of the time, the bodies and the dust."""
        table = self._state.table
        columns = (table[name].tobytes() for name in ("id", "m", "gm", "share", "radius", *MOTION_IN[self.dimensions]))
        return fingerprint([np.float64(self.t).tobytes(), *columns, self.dust.tobytes()])

    def energy(self) -> float:
        return self.kinetic_energy() + self.potential_energy()

    def kinetic_energy(self) -> float:
        return self._totals()[1]

    def potential_energy(self) -> float:
        """Of gravity, with any oblateness."""
        bulges = [force for force in self.forces if isinstance(force, Oblateness)]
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
            raise InputError(f"Body {quoted(body)} has no primary here. Name another body that pulls as its primary.")
        if not (mu[0] > 0 and motion[:3].any()):
            raise InputError("These two have no orbit: they must be apart, and one must pull on the other.")
        return elements_of(mu[0], motion[:, 0], self.dimensions)

    def hill_radius(self, body: BodyKey, primary: BodyKey | None = None) -> float:
        return hierarchy.hill_radius(self._state.table, *self._pair(body, primary))

    def lagrange_points(self, body: BodyKey, primary: BodyKey | None = None) -> list[tuple[float, ...]]:
        return hierarchy.lagrange_points(self._state.table, *self._pair(body, primary))

    def _pair(self, body: BodyKey, primary: BodyKey | None) -> tuple[int, int]:
        row = self.row(body)
        above = self._state.hierarchy.primary_of(row) if primary is None else self.row(primary)
        if above is None or above == row or not self._state.bodies.gm[above]:
            raise InputError(f"Body {quoted(body)} has no primary here. Name another body that pulls as its primary.")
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
        mass, _, *moments = self._totals()[:8]
        return [moment / mass if mass else 0.0 for moment in moments]


def _plain(record: Any, units: Units | None) -> Any:
    """A force or an event, with its quantities as numbers."""
    if not isinstance(record, Force | events.Approach | events.Escape):
        return record
    given = {field: plain(field, value, units) for field, value in vars(record).items() if unit_of(value) is not None}
    return replace(record, **given)
