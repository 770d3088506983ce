"""Which ink a body or a grain takes."""

from typing import Final

import numpy as np

from ..drawing.display_list import Tints
from ..drawing.palettes import INKS
from ..kernels.types import Floats
from ..physics.system import System

MOST_MAJOR_BODIES: Final = 64  # Up to here each body has an ink, a trail and a mark of its own.
LAST: Final = 255
IN_TURN: Final = np.array([191, 0, 64, 255, 128], np.uint8)  # Neighbours differ, and the third planet of a sun is blue.
TWIN_SHARE: Final = 0.1  # A second body with this much of the first's mass has a crowd of its own.


def in_turn(first_id: int, count: int) -> Tints:
    return IN_TURN[np.arange(first_id, first_id + count) % len(IN_TURN)]


def nearest_inks(tints: Tints) -> Floats:
    return np.round(tints.astype(np.float64) * ((INKS - 1) / LAST))


def first_tints(system: System) -> tuple[Tints, Tints]:
    """For a new system's bodies, by id, and for its dust."""
    ids = system.ids
    tints = in_turn(0, int(ids[-1]) + 1 if len(ids) else 0)
    if len(ids) > MOST_MAJOR_BODIES:
        tints[ids] = by_birthplace(system, system.x, system.y)
    return tints, by_birthplace(system, system.dust.x, system.dust.y)


def by_rank(values: Floats, first: float = 0.0, last: float = LAST) -> Tints:
    tints = np.empty(len(values), np.uint8)
    tints[np.argsort(values, kind="stable")] = np.linspace(first, last, len(values))
    return tints


def from_the_middle(x: Floats, y: Floats) -> Tints:
    return by_rank((x - (x.min() + x.max()) / 2) ** 2 + (y - (y.min() + y.max()) / 2) ** 2 if len(x) else x)


def by_birthplace(system: System, x: Floats, y: Floats) -> Tints:
    """Warm inside and cool outside, so that a crowd shows how it mixes. Two crowds take one end of the palette each."""
    masses, xs, ys = system.m, system.x, system.y
    heaviest = np.argsort(-masses, kind="stable")[:3].tolist()
    first, second, third = [*masses[heaviest].tolist(), 0.0, 0.0, 0.0][:3]
    distances = [(x - xs[row]) ** 2 + (y - ys[row]) ** 2 for row in heaviest[:2]]
    if second > TWIN_SHARE * first and third < TWIN_SHARE * second:
        nearer, tints = distances[0] <= distances[1], np.empty(len(x), np.uint8)
        tints[nearer] = by_rank(distances[0][nearer], 0, 0.42 * LAST)
        tints[~nearer] = by_rank(distances[1][~nearer], LAST, 0.66 * LAST)
        return tints
    centre = system.centre_of_mass()
    return by_rank((x - centre.x) ** 2 + (y - centre.y) ** 2)
