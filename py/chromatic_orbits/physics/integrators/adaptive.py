"""Working memory that the adaptive integrators have in common."""

from functools import cache
from typing import Final

import numpy as np

from ...kernels.collisions.curved import NEVER, CurvedSearch
from ...kernels.integrators.blocks import LEVELS, UNIT_LEVEL
from ...kernels.integrators.taylor_series import TERMS
from ..collisions import RULES, absorb
from ..scratch import index_for, interleaved, partition_for
from ..table import Table

STEPS: Final = np.ldexp(1.0, np.arange(LEVELS, dtype=np.int32) - UNIT_LEVEL)


def search_for(table: Table, collisions: str) -> CurvedSearch:
    solids = int(np.count_nonzero(table["radius"])) if RULES[collisions] else 0
    if solids < 2:
        return _no_search(table.dimensions)
    return _search(len(table), solids, table.dimensions, RULES[collisions] is absorb)


@cache
def _no_search(dimensions: int) -> CurvedSearch:
    return _search(0, 0, dimensions, False)


def _search(count: int, solids: int, dimensions: int, pullers_only: bool) -> CurvedSearch:
    index, parts = index_for(count, solids, dimensions), partition_for(solids, dimensions)
    return CurvedSearch(pullers_only, index, parts, interleaved(TERMS, dimensions), np.full(1, NEVER))
