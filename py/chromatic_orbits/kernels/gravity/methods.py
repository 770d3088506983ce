"""Chooses how gravity is summed. The choice follows the body count alone, so every device gets the same bits."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from .cells import Tree, build_tree, compute_moments
from .direct import Ring, add_heavy_pulls, binding_of, pull_from_few, pull_in_pairs
from .direct_f32 import Ring32, pull_in_float32
from .kdtree import HIGH, LOW
from .sources import HEAVIES, PULLERS, Law, Sources
from .tree import pull_by_tree, walk
from .tree_error import error_within

DIRECT: Final = 0
FLOAT32: Final = 1
TREE: Final = 2
AUTO: Final = 3

FEW_PULLERS: Final = 64
TREE_FROM: Final = 640  # Bodies. It overtakes float32 between 450 and 700, and up to 600 the error must be under 1e-5.
OPENING: Final = 0.81  # The tree's first try. Its error goes as the fourth power of this.
SMOOTH_OPENING: Final = 0.77  # Where softening mutes the neighbours, the same error is a larger part of the pull.
SMOOTHING: Final = 0.01  # It does so from a tenth of the bodies' spacing: this is the square.
TOLERANCE: Final = 0.0085  # Under the 1% promised, since a few bodies only estimate the median.
RETRY_TOLERANCE: Final = 0.006
ATTEMPTS: Final = 5  # The last opens at 0.07, which is enough for 50,000 bodies evenly along a line.
ENERGY_OPENING: Final = 0.52
EXACT_ENERGY_UP_TO: Final = 2500  # Bodies. The tree's estimate is good to 1e-3.


@dataclass(frozen=True)
class Field:
    """How gravity is summed, and scratch for it. The scratch may be longer than the bodies need."""

    asked: int
    law: Law
    sources: Sources
    ring: Ring
    ring32: Ring32
    tree: Tree


def method_for(asked: int, pullers: int, count: int) -> int:
    if asked != AUTO:
        return asked
    if pullers <= FEW_PULLERS:
        return DIRECT
    return FLOAT32 if count < TREE_FROM else TREE


def method_of(bodies: Bodies, field: Field) -> int:
    return method_for(field.asked, int(field.sources.counts[PULLERS]), bodies.count)


def pull_within_tolerance(bodies: Bodies, field: Field) -> None:
    build_tree(bodies, field.tree)
    eps2 = field.law.eps2
    width = field.tree.parts.boxes[HIGH][0] - field.tree.parts.boxes[LOW][0]
    opening = SMOOTH_OPENING if eps2 * bodies.count > SMOOTHING * width * width else OPENING
    for attempt in range(ATTEMPTS):
        compute_moments(field.tree, field.sources.light_gm)
        pull_by_tree(bodies, field.law, field.tree, opening)
        add_heavy_pulls(bodies, field.sources, field.ring, eps2)
        if error_within(bodies, field.tree, eps2, opening, RETRY_TOLERANCE if attempt else TOLERANCE):
            return
        opening *= 0.6 - 0.07 * attempt if attempt else 0.8


def pull(bodies: Bodies, field: Field) -> None:
    """Overwrite the accelerations."""
    n = bodies.count
    pullers = int(field.sources.counts[PULLERS])
    method = method_of(bodies, field)
    if method == TREE and n > 0:
        pull_within_tolerance(bodies, field)
    elif method == FLOAT32 and pull_in_float32(bodies, field.sources, field.ring32, field.law.eps2):
        add_heavy_pulls(bodies, field.sources, field.ring, field.law.eps2)
    elif 2 * pullers <= n or field.law.far > 0.0:
        pull_from_few(bodies, field.law)
    else:
        pull_in_pairs(bodies, field.ring, field.law.eps2)


def depth_by_tree(bodies: Bodies, field: Field, of_pullers: float, of_others: float) -> float:
    """Σ w w / r over pairs, where a light puller's weight is a multiple of its gm and any other's of its mass."""
    for i in range(bodies.count):
        field.ring.gm[i] = of_pullers * field.sources.light_gm[i] if bodies.gm[i] != 0.0 else of_others * bodies.m[i]
    compute_moments(field.tree, field.ring.gm)
    return walk(field.tree, field.law, ENERGY_OPENING, True)


def light_binding(bodies: Bodies, field: Field, G: float) -> float:
    """Minus the energy of the pairs with no heavy body in them, of which at least one pulls."""
    light_gm = other_mass = 0.0
    for i in range(bodies.count):
        light_gm += field.sources.light_gm[i]
        other_mass += bodies.m[i] if bodies.gm[i] == 0.0 else 0.0
    build_tree(bodies, field.tree)
    pullers = depth_by_tree(bodies, field, 1.0, 0.0)
    if other_mass == 0.0 or light_gm == 0.0:
        return pullers / G
    weight = light_gm / other_mass  # With equal totals, the pairs across the two kinds survive the subtraction.
    across = depth_by_tree(bodies, field, 1.0, weight) - depth_by_tree(bodies, field, 0.0, weight) - pullers
    return pullers / G + across / weight


def potential(bodies: Bodies, field: Field, G: float) -> float:
    total = 0.0
    if bodies.count > EXACT_ENERGY_UP_TO and method_of(bodies, field) == TREE and G > 0.0:
        total -= light_binding(bodies, field, G)
        for k in range(field.sources.counts[HEAVIES]):
            total -= binding_of(bodies, field.law, field.sources, int(field.sources.heavy[k]))
    else:
        for i in range(bodies.count):
            if bodies.gm[i] != 0.0:
                total -= binding_of(bodies, field.law, field.sources, i)
    return total
