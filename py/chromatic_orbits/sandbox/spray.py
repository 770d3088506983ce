"""What the brush sprays. The same numbers give the same bits everywhere, so a link stores only those."""

from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.rng import Rng
from ..base.series import directions
from ..drawing.display_list import Tints
from ..physics.limits import number, whole_number
from ..physics.system import System
from .tints import by_rank

GRAINS: Final = 12_000
RUBBLE: Final = 1_000


def spray(system: System, count: int, seed: int, mass: float | None, **shape: Any) -> Tints:
    """Add dust or, given their whole mass, bodies. Return their tints."""
    count, rng = whole_number("count", count, 1, GRAINS), Rng(whole_number("seed", seed, 0, 2**53))
    x, y, vx, vy, inner, outer, mu = (
        number(name, shape[name]) for name in ("x", "y", "vx", "vy", "inner", "outer", "mu")
    )
    if mu and min(inner, outer) <= 0:
        raise InputError("A ring needs room round its body. Start it further out.")
    cosine, sine = directions(rng.uniforms(count))
    # Two draws thin a ring toward both its edges, and a cloud toward its rim.
    draws = rng.uniforms(count), rng.uniforms(count)
    r = inner + (outer - inner) * (0.5 * (draws[0] + draws[1]) if mu else np.sqrt(draws[0] * draws[1]))
    speed = np.sqrt(abs(mu) / r) * (1 if mu > 0 else -1) if mu else 0.0
    motion = (x + r * cosine, y + r * sine, vx - speed * sine, vy + speed * cosine)
    if mass is None:
        system.add_dust(*motion)
    else:
        system.add(number("m", mass) / count, *motion)
    return by_rank(r)
