"""Who orbits what: primaries, centres of mass, Hill spheres and Lagrange points."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from typing import Any, Final, NamedTuple

import numpy as np

from .. import backend
from ..kernels import measures
from ..kernels.bodies import Bodies
from ..kernels.roots import cube_root
from ..kernels.types import Floats, Ints
from ..kernels.vectors import Vector
from .scratch import partition_for
from .table import Table

HEAVY: Final = 31  # Each has a bit in an int32.
DOMINANT: Final = 1 / 3  # Where no body has this part of the mass, the bodies are a cluster.


class Centres(NamedTuple):
    """What some bodies orbit."""

    gm: Any  # 0 where there is nothing.
    share: Any
    motion: Floats  # Of shape (6, …).


def centre_of(gm: Floats, share: Floats, motion: Floats) -> Centres:
    """Of the bodies along the last axis."""
    if gm.shape[-1] == 1:
        return Centres(gm[..., 0], share[..., 0], motion[..., 0])
    total = np.cumsum(gm, axis=-1)[..., -1]  # `sum` would add in an order of the platform's own.
    moment = np.cumsum(gm * motion, axis=-1)[..., -1]
    return Centres(total, share.min(axis=-1), moment / np.where(total > 0, total, np.inf))


def relative_to(centres: Centres, gm: Any, share: Any, motion: Floats) -> tuple[Any, Floats]:
    """mu, which is 0 where nothing pulls, and the motion about the centres."""
    return (centres.gm * share + gm * centres.share) * (centres.gm > 0), motion - centres.motion


class Hierarchy:
    """For one moment."""

    def __init__(self, table: Table) -> None:
        self._table, self._bodies = table, table.record(Bodies)
        gm, rows = self._bodies.gm, self._bodies.gm.nonzero()[0].astype(np.int32)
        heavy, light = np.split(rows[np.argsort(-gm[rows], kind="stable")], [HEAVY])
        self._pullers = measures.Pullers(heavy, partition_for(len(light), table.dimensions), np.zeros(2 * len(light)))
        if len(light):
            self._pullers.light.row[:] = light
            backend.run(measures.arrange, self._bodies, self._pullers)

    def primary_at(self, point: Sequence[float]) -> int | None:
        row = backend.run(measures.primary_at, self._bodies, self._pullers, Vector(point), 0.0, -1)
        return row if row >= 0 else None

    def primary_of(self, row: int) -> int | None:
        primary = int(self._find(np.array([row], np.int32))[0][0])
        return primary if primary >= 0 else None

    def centre(self, rows: Sequence[int]) -> Centres:
        return centre_of(self._bodies.gm[rows], self._bodies.share[rows], self._table.motion[:, rows])

    def centres_of(self, rows: Ints) -> Centres:
        """Each body's primary, with the companions inside its orbit. In a cluster, it is the centre of mass."""
        return self._classify(rows)[0]

    def orbited_by(self, row: int) -> list[int]:
        """The rows that make up one body's centre."""
        rows = np.array([row], np.int32)
        (primary,), (companions,) = self._find(rows)
        if self._classify(rows)[1][0]:
            return [other for other in self._bodies.gm.nonzero()[0].tolist() if other != row]
        heavy = [other for bit, other in enumerate(self._pullers.heavy.tolist()) if companions >> bit & 1]
        return [int(primary), *heavy] if primary >= 0 else []

    def _find(self, rows: Ints) -> tuple[Ints, Ints]:
        primaries, companions = np.empty((2, len(rows)), np.int32)
        backend.run(measures.find_primaries, self._bodies, self._pullers, rows, primaries, companions)
        return primaries, companions

    def _classify(self, rows: Ints) -> tuple[Centres, Any]:
        """The centres, and which of the bodies orbit the whole."""
        bodies, everyone = self._bodies, self._table.motion
        primaries, companions = self._find(rows)
        gm, motion = bodies.gm[primaries] * (primaries >= 0), everyone[:, primaries]
        for bit, other in enumerate(self._pullers.heavy.tolist() if companions.any() else ()):
            if (within := (companions >> bit & 1).nonzero()[0]).size:
                gm[within] += bodies.gm[other]
                motion[:, within] += bodies.gm[other] / gm[within] * (everyone[:, [other]] - motion[:, within])
        centres = Centres(gm, bodies.share[primaries], motion)
        loose = primaries < 0
        if len(self._pullers.heavy) and bodies.gm[self._pullers.heavy[0]] < DOMINANT * self._whole.gm:
            mu, apart = relative_to(centres, bodies.gm[rows], bodies.share[rows], everyone[:, rows])
            loose |= _length(apart[3:]) ** 2 * _length(apart[:3]) >= 2 * mu
        if loose.any():
            loose &= (self._whole.gm >= 2 * bodies.gm[rows]) & (self._whole.gm > 0)
            gm[loose], centres.share[loose], motion[:, loose] = self._rest_of_the_whole(rows[loose])
        return centres, loose

    def _rest_of_the_whole(self, rows: Ints) -> Centres:
        """The others' centre of mass, pulling with the mass that lies nearer to it."""
        own_gm, own, whole = self._bodies.gm[rows], self._table.motion[:, rows], self._whole
        motion = whole.motion[:, None] + own_gm / (whole.gm - own_gm) * (whole.motion[:, None] - own)
        distances, enclosed = self._shells
        nearer = enclosed[distances.searchsorted(_length((own - motion)[:3]) * (1 + 1e-12), "right")] - own_gm
        return Centres(np.maximum(nearer, enclosed[1]), 1.0, motion)

    @cached_property
    def _whole(self) -> Centres:
        return self.centre(self._bodies.gm.nonzero()[0].tolist() or [0])

    @cached_property
    def _shells(self) -> tuple[Floats, Floats]:
        """The pullers' distances from the centre in order, and the gm within each, after a 0."""
        rows = self._bodies.gm.nonzero()[0]
        distances = _length(self._table.motion[:3, rows] - self._whole.motion[:3, None])
        order = np.argsort(distances, kind="stable")
        return distances[order], np.cumsum(np.concatenate([[0.0], self._bodies.gm[rows[order]], [0.0]]))


def _length(vectors: Floats) -> Any:
    x, y, z = vectors
    return np.sqrt(x * x + y * y + z * z)


def tides_at(bodies: Bodies, points: Floats, eps2: float) -> list[float]:
    """`points` has shape (3, count)."""
    return [
        backend.run(measures.tide_at, bodies, Vector(point), eps2) for point in points[: bodies.dimensions].T.tolist()
    ]


def fastest(bodies: Bodies, rows: Sequence[int] | None, softening: float) -> tuple[float, list[int]]:
    """The greatest rate at which one of these bodies circles or passes one that pulls, and the rows of the two."""
    some = np.arange(bodies.count, dtype=np.int32) if rows is None else np.array(rows, np.int32)
    pullers, pair = bodies.gm.nonzero()[0].astype(np.int32), np.zeros(2, np.int32)
    return sqrt(backend.run(measures.fastest_pair, bodies, some, pullers, softening * softening, pair)), pair.tolist()


def closest_distance(table: Table) -> float:
    """Between any two of a few bodies that are apart."""
    distances = _length(table.motion[:3, :, None] - table.motion[:3, None, :])
    return float(distances[distances > 0].min(initial=np.inf))


def hill_radius(table: Table, row: int, primary: int) -> float:
    """r ∛(m / 3M) at the present distance."""
    distance = _length(table.motion[:3, row] - table.motion[:3, primary])
    return float(distance) * cube_root(float(table["gm"][row] / (3 * table["gm"][primary])))


def lagrange_points(table: Table, row: int, primary: int) -> list[tuple[float, ...]]:
    """L1 to L5 of a pair, as if its orbit were a circle at the present distance. L4 leads."""
    gap, velocity = np.split(table.motion[:, row] - table.motion[:, primary], 2)
    normal = np.cross(gap, velocity)
    ahead = np.cross(normal / _length(normal) if _length(normal) else [0.0, 0.0, 1.0], gap)
    light = float(table["gm"][row] / (table["gm"][row] + table["gm"][primary]))
    in_line = [(_balance(light, low, high), 0.0) for low, high in ((0.0, 1.0), (1.0, 3.0), (-2.0, 0.0))]
    return [
        tuple((table.motion[:3, primary] + along * gap + across * ahead)[: table.dimensions].tolist())
        for along, across in (*in_line, (0.5, sqrt(0.75)), (0.5, -sqrt(0.75)))
    ]


def _balance(light: float, low: float, high: float) -> float:
    """Bisect for where the pulls of masses at 0 and 1 just supply the turn about their centre."""
    for _ in range(50):
        s = 0.5 * (low + high)
        outward = s - light - (1 - light) / (s * abs(s)) - light / ((s - 1) * abs(s - 1))
        low, high = (low, s) if outward > 0 else (s, high)
    return 0.5 * (low + high)
