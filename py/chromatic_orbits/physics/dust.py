"""Grains that feel the bodies' gravity and do nothing else. They follow in loose Hermite steps of their own."""

from copy import copy
from math import inf, nextafter, sqrt
from typing import Final

import numpy as np

from .. import backend
from ..base.errors import CannotContinueError, InputError
from ..base.language import _
from ..base.portable_math import power_of_two
from ..kernels.bodies import Bodies, Motion
from ..kernels.gravity.sources import Law
from ..kernels.integrators import dust_steps
from ..kernels.integrators.dust_steps import Grains
from ..kernels.integrators.dust_tile import DERIVATIVES, SOURCE, TILE, TILE_SIZE, Cloud, Pullers
from ..kernels.integrators.polynomials import Paths
from ..kernels.roots import cube_root
from ..kernels.types import Floats
from ..kernels.vectors import Vectors32
from .hierarchy import tides_at
from .integrators.adaptive import STEPS
from .integrators.protocol import WORK_PER_CALL
from .scratch import interleaved, vectors
from .table import MOTION_IN, SPACE_MOTION, Table, read_only
from .validation import MOST_GRAIN_PAIRS, MOST_GRAINS

ACCURACY: Final = (0.45, 0.5)  # The turn in a step by the derivatives, and about any one body, in radians.
CLAMPED_ACCURACY: Final = (0.1, 0.15)  # A clamped law has corners.
PAIR_WORK: Final = 2.0
STEP_WORK: Final = 12.0
FASTEST_TURN: Final = 1e5  # Times the middle grain's rate. Nearer to a point than that, its pull is rounded off.


class Column:
    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, dust: "Dust", owner: type | None = None) -> Floats:
        return read_only(dust._shown()[self.name]) if dust is not None else self


class Dust:
    x, y, z, vx, vy, vz = (Column() for _name in SPACE_MOTION)

    def __init__(self, dimensions: int) -> None:
        self.table = Table(SPACE_MOTION, dimensions)  # While the grains move, it is filled only when it is read.
        self._batches: list[int] = []
        self._grains: Grains | None = None
        self._cloud: Cloud | None = None
        self._pullers: tuple[int, Pullers] | None = None  # For one revision of the bodies.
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
        if self._grains is None:
            position = self._cloud.position.array if self._cloud and self._pullers else self.table.motion
            x, y = position[:2, :: len(self) // 256 + 1] if len(self) else np.zeros((2, 1))
            origin_x, origin_y = _middle(x), _middle(y)
            length = _unit(np.abs(x - origin_x) + np.abs(y - origin_y), abs(origin_x) + abs(origin_y))
            self._grains = Grains(origin_x, origin_y, length, *np.empty((2, len(self)), np.float32))
            if self._cloud and self._pullers:
                backend.run(dust_steps.draw, self.table.record(Motion), self._cloud, self._grains, self._began, self._t)
            else:
                backend.run(dust_steps.draw_still, self.table.record(Motion), self._grains)
        return self._grains

    def sample(self, count: int) -> Floats:
        """Positions of shape (3, count), from evenly through the grains."""
        return self._shown().motion[:3, np.arange(count, dtype=np.int64) * len(self) // count]

    def add(self, count: int, columns: dict[str, Floats | float]) -> None:
        if len(self) + count > MOST_GRAINS:
            raise InputError(
                _("That would make {count:,} grains; the limit is {most:,}. Use fewer.").format(
                    count=len(self) + count, most=MOST_GRAINS
                )
            )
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
        self._cloud = self._pullers = None

    def horizon(self, t: float, direction: float, work: int) -> float:
        """How far the bodies may go for the grains to catch up with so much work. Before their first step, nowhere."""
        if self._cloud is None:
            return t
        if not dust_steps.lowest_level(self._cloud) or t + WORK_PER_CALL / self._work_rate == t:
            raise CannotContinueError(
                _("At t = {t:.9g} the dust circles too fast to follow. Set a softening.").format(t=t)
            )
        horizon = t + direction * max(work / self._work_rate, float(STEPS[dust_steps.lowest_level(self._cloud)]))
        return horizon if horizon != t else nextafter(t, direction * inf)

    def begin(self, bodies: Bodies, law: Law, t: float, direction: float) -> None:
        """Get ready to follow from this time, unless the grains are under way."""
        if self._cloud is None:
            sample = self.sample(15)
            tides = sorted(tides_at(bodies, sample, law.eps2))
            tide = tides[len(tides) // 2] or tides[-1] or 1.0
            self._fastest2 = FASTEST_TURN * FASTEST_TURN * tide
            self._cloud = _cloud_for(self.table, law, direction, _spread(bodies, sample, law), 0.25 / sqrt(tide))
            self._began = self._t = self._shown_t = t

    def follow(self, table: Table, revision: int, paths: Paths, t: float) -> None:
        """Catch up with the bodies, whose paths reach to this time."""
        assert self._cloud
        fresh = self._pullers is None
        if self._pullers is None or self._pullers[0] != revision:
            self._pullers = revision, self._rounded(table, self._cloud.law.eps2)
        motion, pullers = self.table.record(Motion), self._pullers[1]
        rate = backend.run(dust_steps.follow, motion, self._cloud, pullers, paths, self._began, t, fresh)
        self._grains, self._t, self._work_rate = None, t, rate * (PAIR_WORK * len(pullers.rows) + STEP_WORK)

    def copy(self) -> "Dust":
        twin = copy(self)
        twin.table, twin._batches, twin._grains = self.table.copy(), self._batches.copy(), None
        twin._cloud = backend.copy_of(self._cloud)
        twin._pullers = self._pullers and (self._pullers[0], backend.copy_of(self._pullers[1]))
        return twin

    def tobytes(self) -> bytes:
        table = self._shown()
        return b"".join(table[name].tobytes() for name in MOTION_IN[table.dimensions])

    def _shown(self) -> Table:
        if self._cloud and self._shown_t != self._t:
            backend.run(dust_steps.show, self.table.record(Motion), self._cloud, self._began, self._t)
            self._shown_t = self._t
        return self.table

    def _rounded(self, table: Table, eps2: float) -> Pullers:
        rows = table["gm"].nonzero()[0].astype(np.int32)
        radius, motion = table["radius"][rows], interleaved(SOURCE * max(1, len(rows)), table.dimensions)
        pullers = Pullers(rows, table["gm"][rows], radius * radius, motion)
        closest2 = np.maximum(pullers.core2, eps2)
        cubes = pullers.gm / self._fastest2
        for source in (cubes > closest2 * np.sqrt(closest2)).nonzero()[0].tolist():
            core = cube_root(float(cubes[source]))
            pullers.core2[source] = core * core
        return pullers


def require_few_pairs(grains: int, pullers: int) -> None:
    if grains * pullers > MOST_GRAIN_PAIRS:
        raise InputError(
            _(
                "{grains:,} grains under {pullers:,} bodies that pull make more than {most:,} "
                "pairs, which is the limit. Use fewer, or add the grains as bodies of mass 0."
            ).format(grains=grains, pullers=pullers, most=MOST_GRAIN_PAIRS)
        )


def _cloud_for(table: Table, law: Law, direction: float, length: float, step: float) -> Cloud:
    """All at the level of about this step."""
    count, axes, (turn, single_turn) = len(table), table.dimensions, CLAMPED_ACCURACY if law.far else ACCURACY
    level = int(STEPS[1:].searchsorted(step))
    return Cloud(
        law=law,
        direction=direction,
        tolerance=turn * turn * turn * turn * turn * turn,
        turn=single_turn,
        length=length,
        row=np.arange(count, dtype=np.int32),
        level=np.full(count, level, np.int32),
        position=vectors(count, axes),
        velocity=vectors(count, axes),
        derivatives=Vectors32(np.zeros((axes, DERIVATIVES * count), np.float32)),
        longest=np.zeros(count, np.float32),
        edges=np.where(np.arange(len(STEPS) + 1) <= level, count, 0).astype(np.int32),
        steps=STEPS,
        digits=np.zeros(len(STEPS), np.int32),
        now=np.zeros(2),
        tile=Vectors32(np.zeros((axes, TILE_SIZE), np.float32)),
        rates=np.zeros(TILE, np.float32),
    )


def _spread(bodies: Bodies, sample: Floats, law: Law) -> float:
    """About how far these grains are from the heaviest body, as its pull takes it."""
    rows = [int(bodies.gm.argmax())] if bodies.count else []
    x, y, z, radius = (column[rows].sum() for column in (bodies.x, bodies.y, bodies.z, bodies.radius))
    across, up, out = np.abs(sample - np.array([[x], [y], [z]]))
    return max(_unit(across + up + out, 1.0), power_of_two(1e-6 * max(radius, sqrt(law.eps2))))


def _middle(values: Floats) -> float:
    return float(np.sort(values)[len(values) // 2])


def _unit(sizes: Floats, otherwise: float) -> float:
    """A power of two near the usual size, so that rescaling loses nothing."""
    return 2 * power_of_two(_middle(sizes) or float(sizes.max()) or otherwise)
