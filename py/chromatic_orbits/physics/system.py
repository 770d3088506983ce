"""The public N-body system. docs/python-api.md is its manual."""

from typing import NamedTuple

import numpy as np

from .. import backend
from ..base.errors import InputError, quoted
from ..base.records import fingerprint
from ..kernels.measures import totals
from ..kernels.types import Floats
from . import hierarchy
from .editing import BodyKey, Editable
from .elements import Elements, elements_of
from .integration import ON_THE_STEP, Integration
from .integrators.protocol import Watcher
from .options import Options
from .state import Force, Impact, State
from .table import read_only
from .validation import MOST_STEPS, number, whole_number


class Centre(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float


class System(Editable):
    """Bodies in a plane under their own gravity."""

    __slots__ = ()

    def __init__(
        self,
        G: float = 1.0,
        softening: float = 0.0,
        dt: float | None = None,
        integrator: str = "auto",
        gravity: str = "auto",
        collisions: str = "merge",
        clamp: tuple[float, float] | None = None,
    ) -> None:
        super().__init__(Options(G, softening, dt, integrator, gravity, collisions, clamp))

    def __repr__(self) -> str:
        return f"<System of {len(self):,} bodies and {len(self.dust):,} grains at t = {self.t:g}>"

    @property
    def t(self) -> float:
        return self._state.t

    @t.setter
    def t(self, t: float) -> None:
        with self._editing() as state:
            state.t = number("t", t)

    @property
    def dt(self) -> float:
        """The step in use: the one given, or else one that suits the bodies as they were last edited."""
        return self._begun().dt

    @dt.setter
    def dt(self, dt: float | None) -> None:
        self.configure(dt=dt)

    @property
    def extra_force(self) -> Force | None:
        """A function of t, x, y, vx and vy that returns accelerations ax and ay to add to gravity's."""
        return self._state.extra_force

    @extra_force.setter
    def extra_force(self, force: Force | None) -> None:
        if force is not None and not callable(force):
            raise InputError(f"extra_force is {quoted(force)}; give a function of (t, x, y, vx, vy), or None.")
        with self._editing() as state:
            state.extra_force = force

    @property
    def ax(self) -> Floats:
        return self._acceleration(0)

    @property
    def ay(self) -> Floats:
        return self._acceleration(1)

    @property
    def active_integrator(self) -> str:
        """Which one takes the next step: "leapfrog" or "precise"."""
        return "precise" if self._begun().is_precise else "leapfrog"

    @property
    def active_gravity(self) -> str:
        """How the next step sums gravity: "direct", "float32" or "tree"."""
        return "direct" if self._begun().is_precise else self._begun().stepper.method()

    @property
    def revision(self) -> int:
        """Grows with every edit and collision. While it stands still, so should the energy."""
        return self._state.revision

    @property
    def impacts(self) -> list[Impact]:
        """The latest bodies lost in collisions, oldest first."""
        return self._state.impacts

    @property
    def impact_count(self) -> int:
        return self._state.impact_count

    def step(self, steps: int = 1, watcher: Watcher | None = None, within: float | None = None) -> int:
        """Take whole steps of dt and return how many: fewer, if they do not fit `within` so many seconds."""
        self._state.require_still()
        steps = whole_number("steps", steps, 0, MOST_STEPS)
        return self._begun().step(steps, watcher, within if within is None else max(0.0, number("within", within)))

    def run_until(self, t: float) -> None:
        """Land on this time exactly."""
        self._state.require_still()
        t = number("t", t)
        if t > self.t:
            self._begun().run_until(t)
        elif t < self.t:
            if self.t - t > ON_THE_STEP * self.dt:
                raise InputError(
                    f"t is {t:g}, before the present {self.t:g}. To go back, keep a copy() or reverse the velocities."
                )
            self._state.t = t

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
        return self._state.copy()

    def __setstate__(self, state: State) -> None:
        self._state, self._integration = state, None

    def digest(self) -> str:
        """A short fingerprint of the time, the bodies and the dust."""
        table = self._state.table
        columns = (table[name].tobytes() for name in ("id", "m", "gm", "share", "radius", "x", "y", "vx", "vy"))
        return fingerprint([np.float64(self.t).tobytes(), *columns, self.dust.tobytes()])

    def energy(self) -> float:
        return self.kinetic_energy() + self.potential_energy()

    def kinetic_energy(self) -> float:
        return self._totals()[6]

    def potential_energy(self) -> float:
        return self._begun().stepper.potential_energy(self.G)

    def momentum(self) -> tuple[float, float]:
        px, py = self._totals()[3:5]
        return px, py

    def angular_momentum(self) -> float:
        """About the origin."""
        return self._totals()[5]

    def centre_of_mass(self) -> Centre:
        """At the origin and at rest, if nothing has mass."""
        mass, *moments = self._totals()[:5]
        return Centre(*(moment / mass if mass else 0.0 for moment in moments))

    def centre(self) -> None:
        """Shift and boost the bodies so that their centre of mass rests at the origin."""
        if len(self.dust) or self.pinned.any():
            raise InputError("centre() cannot carry dust or pinned bodies along. Call it before adding them.")
        with self._editing() as state:
            for column, offset in self.centre_of_mass()._asdict().items():
                state.table[column][:] -= offset

    def primary_of(self, body: BodyKey) -> int | None:
        """The id of the body that this one orbits, if any is as heavy."""
        return self._id_at(hierarchy.primary_row(self._state.bodies, self.row(body)))

    def primary_at(self, x: float, y: float) -> int | None:
        """The id of the body whose gravity rules at a point."""
        return self._id_at(hierarchy.dominant_row(self._state.bodies, number("x", x), number("y", y)))

    def elements(self, body: BodyKey, primary: BodyKey | None = None) -> Elements:
        return elements_of(*hierarchy.relative_motion(self._state.bodies, *self._pair(body, primary)))

    def hill_radius(self, body: BodyKey, primary: BodyKey | None = None) -> float:
        return hierarchy.hill_radius(self._state.bodies, *self._pair(body, primary))

    def lagrange_points(self, body: BodyKey, primary: BodyKey | None = None) -> list[tuple[float, float]]:
        return hierarchy.lagrange_points(self._state.bodies, *self._pair(body, primary))

    def _pair(self, body: BodyKey, primary: BodyKey | None) -> tuple[int, int]:
        row = self.row(body)
        above = hierarchy.primary_row(self._state.bodies, row) if primary is None else self.row(primary)
        if above is None or above == row or not self._state.bodies.gm[above]:
            raise InputError(f"Body {quoted(body)} has no primary here. Name another body that pulls as its primary.")
        return row, above

    def _id_at(self, row: int | None) -> int | None:
        return None if row is None else int(self._state.table["id"][row])

    def _begun(self) -> Integration:
        if self._integration is None:
            self._integration = Integration(self._state)
        return self._integration

    def _acceleration(self, axis: int) -> Floats:
        bodies = self._begun().stepper.ready()
        pull = (bodies.ax, bodies.ay)[axis]
        return read_only(
            pull + self._state.extra_pull(bodies.vx, bodies.vy, self.t)[axis] if self.extra_force else pull
        )

    def _totals(self) -> list[float]:
        sums = np.empty(7)
        backend.run(totals, self._state.bodies, sums)
        values: list[float] = sums.tolist()
        return values
