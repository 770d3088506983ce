"""The public N-body system. docs/python-api.md is its manual."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.notebook import Displayed
from ..base.progress import ProgressBar
from ..base.records import fingerprint
from ..base.whole_file import write_whole
from . import events
from .editing import NUMBER_FIELDS_IN
from .editing import Primary as Primary
from .extra_force import ExtraForce, asks_for_bodies
from .forces import Force, checked_force, rekeyed
from .integrators.protocol import Watcher
from .measuring import Centre as Centre
from .measuring import Centre3D as Centre3D
from .measuring import Measurable
from .options import Options
from .saving import write_scene
from .state import State
from .table import MOTION_IN
from .units import KIND_OF, Units, between, checked_units, plain, unit_of
from .validation import MOST_FORCES, MOST_STEPS, number, whole_number

ROUNDING: Final = 1e-14


class System(Measurable, Displayed):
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
        Measurable.__init__(system, options)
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

    def save(self, path: str | PathLike[str]) -> None:
        """Write a scene file, which `load` opens. An older file is replaced only once the new one is complete."""
        if str(path).lower().endswith((".csv", ".tsv", ".svg", ".png")):
            raise InputError(f"A scene is saved as JSON, not as {quoted(str(path))}. End the name in .json.")
        write_whole(path, write_scene(self).encode())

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


def _plain(record: Any, units: Units | None) -> Any:
    """A force or an event, with its quantities as numbers."""
    if not isinstance(record, Force | events.Approach | events.Escape):
        return record
    given = {field: plain(field, value, units) for field, value in vars(record).items() if unit_of(value) is not None}
    return replace(record, **given)
