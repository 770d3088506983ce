"""Grains that feel the bodies' gravity and do nothing else. They follow in loose Hermite steps of their own."""

from copy import copy
from math import inf, nextafter
from typing import Final

import numpy as np

from .. import backend
from ..base.errors import CannotContinueError, InputError
from ..base.portable_math import power_of_two
from ..kernels.bodies import Bodies, Motion
from ..kernels.gravity.sources import Law
from ..kernels.integrators import dust_steps
from ..kernels.integrators.dust_steps import Grains
from ..kernels.integrators.hermite import PAIR_WORK, STEP_WORK, Particles, Sources, next_step
from ..kernels.integrators.polynomials import Paths
from ..kernels.roots import cube_root
from ..kernels.types import Floats
from .hierarchy import tides_at
from .integrators.adaptive import particles_for, sources_for
from .integrators.protocol import WORK_PER_CALL
from .table import MOTION_IN, SPACE_MOTION, Table, read_only
from .validation import MOST_GRAIN_PAIRS, MOST_GRAINS

ACCURACY: Final = (0.45, 0.5)
CLAMPED_ACCURACY: Final = (0.1, 0.15)  # A clamped law has corners.
FASTEST_TURN: Final = 1e5  # Times the middle grain's rate. Nearer to a point than that, its pull is rounded off.


class Column:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, dust: "Dust", owner: type | None = None) -> Floats:
        return read_only(dust._shown()[self.name]) if dust is not None else self


class Dust:
    x, y, z, vx, vy, vz = (Column() for _ in SPACE_MOTION)

    def __init__(self, dimensions: int) -> None:
        self.table = Table(SPACE_MOTION, dimensions)  # While the grains move, it is filled only when it is read.
        self._batches: list[int] = []
        self._grains: Grains | None = None
        self._particles: Particles | None = None
        self._sources: tuple[int, Sources] | None = None  # For one revision of the bodies.
        self._began = self._t = self._shown_t = 0.0
        self._fastest2 = self._work_rate = 0.0

    def __len__(self) -> int:
        return len(self.table)

    @property
    def batches(self) -> tuple[int, ...]:
        """How many came with each `add`, so that each lot can have its own colour."""
        return tuple(self._batches)

    @property
    def grains(self) -> Grains:
        """For drawing."""
        table = self._shown()
        if self._grains is None:
            x, y, _, vx, vy, _ = table.motion[:, :: len(self) // 256 + 1] if len(self) else np.zeros((6, 1))
            origin_x, origin_y = _middle(x), _middle(y)
            length = _unit(np.abs(x - origin_x) + np.abs(y - origin_y), abs(origin_x) + abs(origin_y))
            speed = _unit(np.abs(vx) + np.abs(vy), 1.0)
            self._grains = Grains(origin_x, origin_y, length, speed, *np.empty((4, len(self)), np.float32))
            backend.run(dust_steps.fill_grains, self._grains, table.record(Motion))
        return self._grains

    def sample(self, count: int) -> Floats:
        """Positions of shape (3, count), from evenly through the grains."""
        return self._shown().motion[:3, np.arange(count, dtype=np.int64) * len(self) // count]

    def add(self, count: int, columns: dict[str, Floats | float]) -> None:
        if len(self) + count > MOST_GRAINS:
            raise InputError(f"That would make {len(self) + count:,} grains; the limit is {MOST_GRAINS:,}. Use fewer.")
        if count:
            self.restart()
            self.table.append(count, dict(columns))
            self._batches.append(count)
            self._grains = None

    def clear(self) -> None:
        vars(self).update(vars(Dust(self.table.dimensions)))

    def restart(self) -> None:
        """Let the next steps begin from the grains as they are shown."""
        self._shown()
        self._particles = self._sources = None

    def horizon(self, t: float, direction: float, work: int) -> float:
        """How far the bodies may go for the grains to catch up with so much work. Before their first step, nowhere."""
        if self._particles is None:
            return t
        if t + WORK_PER_CALL / self._work_rate == t:
            raise CannotContinueError(f"At t = {t:.9g} the dust circles too fast to follow. Set a softening.")
        horizon = t + direction * max(work / self._work_rate, next_step(self._particles))
        return horizon if horizon != t else nextafter(t, direction * inf)

    def begin(self, bodies: Bodies, law: Law, t: float, direction: float) -> None:
        """Get ready to follow from this time, unless the grains are under way."""
        if self._particles is None:
            tides = sorted(tides_at(bodies, self.sample(15), law.eps2))
            self._fastest2 = FASTEST_TURN * FASTEST_TURN * (tides[len(tides) // 2] or tides[-1] or 1.0)
            accuracy = CLAMPED_ACCURACY if law.far else ACCURACY
            self._particles = particles_for(np.ones(len(self)), bodies.dimensions, law, direction, accuracy)
            self._began = self._t = self._shown_t = t

    def follow(self, table: Table, revision: int, paths: Paths, t: float) -> None:
        """Catch up with the bodies, whose paths reach to this time."""
        assert self._particles
        fresh = self._sources is None
        if self._sources is None or self._sources[0] != revision:
            self._sources = revision, self._rounded(table, self._particles.law.eps2)
        motion, sources = self.table.record(Motion), self._sources[1]
        rate = backend.run(dust_steps.follow, motion, self._particles, sources, paths, self._began, t, fresh)
        self._t, self._work_rate = t, rate * (PAIR_WORK * len(sources.rows) + STEP_WORK)

    def copy(self) -> "Dust":
        twin = copy(self)
        twin.table, twin._batches, twin._grains = self.table.copy(), self._batches.copy(), None
        twin._particles = backend.copy_of(self._particles)
        twin._sources = self._sources and (self._sources[0], backend.copy_of(self._sources[1]))
        return twin

    def tobytes(self) -> bytes:
        table = self._shown()
        return b"".join(table[name].tobytes() for name in MOTION_IN[table.dimensions])

    def _shown(self) -> Table:
        if self._particles and self._shown_t != self._t:
            backend.run(dust_steps.show, self.table.record(Motion), self._particles, self._began, self._t)
            self._shown_t, self._grains = self._t, None
        return self.table

    def _rounded(self, table: Table, eps2: float) -> Sources:
        sources = sources_for(table)
        sources.core2[:] = table["radius"][sources.rows] * table["radius"][sources.rows]
        closest2 = np.maximum(sources.core2, eps2)
        cubes = sources.gm / self._fastest2
        for source in (cubes > closest2 * np.sqrt(closest2)).nonzero()[0].tolist():
            core = cube_root(float(cubes[source]))
            sources.core2[source] = core * core
        return sources


def require_few_pairs(grains: int, pullers: int) -> None:
    if grains * pullers > MOST_GRAIN_PAIRS:
        raise InputError(
            f"{grains:,} grains under {pullers:,} bodies that pull make more than {MOST_GRAIN_PAIRS:,} pairs, "
            "which is the limit. Use fewer, or add the grains as bodies of mass 0."
        )


def _middle(values: Floats) -> float:
    return float(np.sort(values)[len(values) // 2])


def _unit(sizes: Floats, otherwise: float) -> float:
    """A power of two near the usual size, so that rescaling loses nothing."""
    return 2 * power_of_two(_middle(sizes) or float(sizes.max()) or otherwise)
