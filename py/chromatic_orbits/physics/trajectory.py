"""A run sampled at chosen times, as arrays."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..kernels.bodies import COLUMNS
from ..kernels.types import Floats
from .elements import Elements, elements_of
from .forces import BodyKey
from .hierarchy import Hierarchy, centre_of, relative_to
from .measuring import no_primary
from .sampling import samples_at
from .system import Primary, System
from .table import MOTION_IN, SPACE_MOTION, Table
from .units import KIND_OF, Units
from .validation import number, numbers, whole_number

MOST_CELLS: Final = 5_000_000  # Samples × bodies: 160 MB in a plane.


@dataclass(frozen=True)
class Trajectory:
    """The motion has shape (samples, bodies), with NaN where a body has gone or is yet to come."""

    ids: NDArray[np.int64]
    names: list[str]
    t: Floats
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    kinetic: Floats
    potential: Floats
    z: Floats | None = None  # None in a plane.
    vz: Floats | None = None
    _gravity: Floats | None = field(default=None, repr=False)  # gm and share, each shaped like x.
    units: Units | None = None
    m: Floats | None = None  # Shaped like x.

    @property
    def energy(self) -> Floats:
        return self.kinetic + self.potential

    @property
    def dimensions(self) -> int:
        return 2 if self.z is None else 3

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each body at each time. Its `attrs["units"]` has the columns' units, if any."""
        try:
            pandas = import_module("pandas")
        except ImportError:
            raise ImportError("to_pandas needs pandas. Install it with: pip install pandas") from None
        sample, body = np.isfinite(self.x).nonzero()
        fields = [*MOTION_IN[self.dimensions], *(["m"] if self.m is not None else [])]
        columns = {"t": self.t[sample], "id": self.ids[body], "name": np.array(self.names, object)[body]}
        frame = pandas.DataFrame(columns | {name: getattr(self, name)[sample, body] for name in fields})
        if self.units:
            frame.attrs["units"] = {name: self.units.symbol(KIND_OF[name]) for name in ("t", *fields)}
        return frame

    def elements(self, body: BodyKey, primary: Primary | None = None) -> Elements:
        """At each sample. With no primary, they are about what the body orbits when it is first seen."""
        assert self._gravity is not None
        (gm, share), column = self._gravity, self._column(body)
        if primary is None:
            about = self._orbited_by(column)
        else:
            about = [self._column(each) for each in (primary if isinstance(primary, list | tuple) else [primary])]
        if not about or column in about:
            raise no_primary(body)
        weights = np.nan_to_num(gm[:, about])
        centres = centre_of(
            weights, np.nan_to_num(share[:, about], nan=1.0), np.nan_to_num(self._motion(np.s_[:, about]))
        )
        own = gm[:, column], share[:, column], self._motion(np.s_[:, column])
        return elements_of(*relative_to(centres, *own), self.dimensions)

    def _column(self, body: Any) -> int:
        keys: list[Any] = self.names if isinstance(body, str) else self.ids.tolist()
        if not isinstance(body, str | int | np.integer) or body == "" or body not in keys:
            raise InputError(f"There is no body {quoted(body)} in this trajectory. Give one of its `names` or `ids`.")
        return keys.index(body)

    def _motion(self, where: Any) -> Floats:
        columns = (getattr(self, name) for name in SPACE_MOTION)
        return np.array([0 * self.x[where] if column is None else column[where] for column in columns])

    def _orbited_by(self, column: int) -> list[int]:
        assert self._gravity is not None
        sample = int(np.isfinite(self.x[:, column]).argmax())
        present = np.isfinite(self.x[sample]).nonzero()[0]
        values = *self._motion((sample, present)), *self._gravity[:, sample, present]
        table = Table(COLUMNS, self.dimensions)
        table.append(len(present), dict(zip((*SPACE_MOTION, "gm", "share"), values, strict=True)))
        return [int(present[row]) for row in Hierarchy(table).orbited_by(int(present.searchsorted(column)))]


def trajectory(
    system: System, until: float | None = None, samples: int = 500, times: ArrayLike | None = None
) -> Trajectory:
    """Run the system to a time, sampling it from now to then with both included; or else through given `times`."""
    moments, names = _times(system, until, samples, times), system.names
    columns = MOTION_IN[system.dimensions]
    with ProgressBar(lambda: system.t, float(moments[-1])):
        parts = samples_at(system, moments)
    seen = np.zeros(max((int(part.ids[-1]) + 1 for part in parts if len(part.ids)), default=0), dtype=bool)
    for part in parts:
        seen[part.ids] = True
    everyone, unchanged, end = seen.nonzero()[0].astype(np.int64), parts[0].revision == parts[-1].revision, 0
    motion = np.full((len(columns), len(moments), len(everyone)), np.nan)
    pulls = np.full((3, 1 if unchanged else len(moments), len(everyone)), np.nan)
    for part in parts:
        places, start, end = everyone.searchsorted(part.ids), end, end + part.motion.shape[1]
        motion[:, start:end, places] = part.motion
        pulls[:, 0 if unchanged else start : end, places] = part.gravity[:, None]
    energies = np.concatenate([part.energies for part in parts], axis=1)
    found, labels = dict(zip(columns, motion, strict=True)), [names.get(body, "") for body in everyone.tolist()]
    x, y, vx, vy = (found[column] for column in MOTION_IN[2])
    pulls = np.broadcast_to(pulls, (3, *x.shape))
    z, vz = found.get("z"), found.get("vz")
    return Trajectory(
        everyone, labels, moments, x, y, vx, vy, energies[0], energies[1], z, vz, pulls[:2], system.units, pulls[2]
    )


def _times(system: System, until: float | None, samples: int, times: ArrayLike | None) -> Floats:
    most = MOST_CELLS // max(1, len(system))
    if (until is None) == (times is None):
        raise InputError("Give a trajectory either a time to run until, or a list of times.")
    if times is None:
        samples, start, until = (
            whole_number("samples", samples, 2, most),
            system.t,
            number("until", until, units=system.units),
        )
        even: Floats = start + np.arange(samples) * ((until - start) / (samples - 1))
        even[-1] = until
        return even
    given = np.array(numbers("times", times, system.units), ndmin=1)
    whole_number("The number of times", len(given), 1, most)
    if (np.diff(given) > 0).any() and (np.diff(given) < 0).any():
        raise InputError("times go both up and down. Give them in order.")
    return given
