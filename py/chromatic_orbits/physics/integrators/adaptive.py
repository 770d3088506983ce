"""Working memory that the adaptive integrators and the dust have in common."""

from functools import cache
from typing import Final

import numpy as np

from ...kernels.collisions.curved import NEVER, CurvedSearch
from ...kernels.gravity.sources import Law
from ...kernels.integrators import hermite
from ...kernels.integrators.taylor_series import TERMS
from ...kernels.types import Floats
from ..collisions import RULES, absorb
from ..scratch import index_for, interleaved, partition_for, vectors
from ..table import Table

STEPS: Final = np.ldexp(1.0, np.arange(hermite.LEVELS, dtype=np.int32) - hermite.UNIT_LEVEL)


def search_for(table: Table, collisions: str) -> CurvedSearch:
    solids = int(np.count_nonzero(table["radius"])) if RULES[collisions] else 0
    if solids < 2:
        return _no_search(table.dimensions)
    return _search(len(table), solids, table.dimensions, RULES[collisions] is absorb)


def particles_for(
    share: Floats, dimensions: int, law: Law, direction: float, accuracy: tuple[float, float]
) -> hermite.Particles:
    """`accuracy` is the turn in a step by the derivatives, and about any one source, both in radians."""
    count, (turn, single_turn) = len(share), accuracy
    numbers = np.zeros((count, hermite.NUMBERS))
    numbers[:, hermite.SHARE] = share
    level, spare = np.zeros((2, count), np.int32)
    tally, digits = np.zeros((2, hermite.LEVELS), np.int32)
    return hermite.Particles(
        law=law,
        direction=direction,
        tolerance=turn * turn * turn * turn * turn * turn,
        turn=single_turn,
        terms=interleaved(hermite.SLOTS * count, dimensions),
        numbers=numbers.reshape(-1),
        level=level,
        order=np.arange(count, dtype=np.int32),
        spare=spare,
        steps=STEPS,
        tally=tally,
        digits=digits,
        now=np.zeros(3),
        tile=vectors(hermite.TILE_SIZE, dimensions),
        rates=np.zeros(hermite.TILE),
    )


def sources_for(table: Table) -> hermite.Sources:
    rows = table["gm"].nonzero()[0].astype(np.int32)
    motion = interleaved(hermite.MOTION * len(rows), table.dimensions)
    return hermite.Sources(rows, table["gm"][rows], np.zeros(len(rows)), motion)


@cache
def _no_search(dimensions: int) -> CurvedSearch:
    return _search(0, 0, dimensions, False)


def _search(count: int, solids: int, dimensions: int, pullers_only: bool) -> CurvedSearch:
    index, parts = index_for(count, solids, dimensions), partition_for(solids, dimensions)
    return CurvedSearch(pullers_only, index, parts, interleaved(TERMS, dimensions), np.full(1, NEVER))
