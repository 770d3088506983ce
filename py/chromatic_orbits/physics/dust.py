"""Grains that feel the bodies and do nothing else. They are cheap, and never change what the bodies do."""

from dataclasses import replace
from typing import Final

import numpy as np

from .. import backend
from ..base.errors import InputError
from ..base.portable_math import power_of_two
from ..kernels.bodies import Bodies
from ..kernels.gravity.sources import Law
from ..kernels.integrators.dust import FARTHEST, Grains, follow
from ..kernels.track import Track
from ..kernels.types import Floats
from .options import Options
from .table import MOTION, read_only
from .validation import MOST_GRAIN_PAIRS, MOST_GRAINS

FINEST_CLAMP: Final = 1e9  # Times smaller than the dust's spread.
NO_GRAINS: Final = Grains(0.0, 0.0, 1.0, 1.0, *np.empty((4, 0), np.float32))


class Dust:
    def __init__(self, grains: Grains = NO_GRAINS, batches: tuple[int, ...] = ()) -> None:
        self.grains = grains
        self.batches = batches  # How many came with each `add`, so that each lot can have its own colour.

    def __len__(self) -> int:
        return len(self.grains.x)

    @property
    def x(self) -> Floats:
        return read_only(self.grains.origin_x + self.grains.length * self.grains.x.astype(np.float64))

    @property
    def y(self) -> Floats:
        return read_only(self.grains.origin_y + self.grains.length * self.grains.y.astype(np.float64))

    @property
    def vx(self) -> Floats:
        return read_only(self.grains.speed * self.grains.vx.astype(np.float64))

    @property
    def vy(self) -> Floats:
        return read_only(self.grains.speed * self.grains.vy.astype(np.float64))

    def add(self, x: Floats, y: Floats, vx: Floats, vy: Floats) -> None:
        if len(self) + len(x) > MOST_GRAINS:
            raise InputError(f"That would make {len(self) + len(x):,} grains; the limit is {MOST_GRAINS:,}. Use fewer.")
        if not len(x):
            return
        added = len(x)
        x, y, vx, vy = (
            np.concatenate([getattr(self, name), new]) for name, new in zip(MOTION, (x, y, vx, vy), strict=True)
        )
        origin_x, origin_y = (self.grains.origin_x, self.grains.origin_y) if len(self) else (_middle(x), _middle(y))
        length = _unit(np.abs(x - origin_x) + np.abs(y - origin_y), abs(origin_x) + abs(origin_y))
        speed = _unit(np.abs(vx) + np.abs(vy), 1.0)
        scaled = np.array([(x - origin_x) / length, (y - origin_y) / length, vx / speed, vy / speed])
        if np.abs(scaled).max() > FARTHEST:
            raise InputError("Some grains lie or fly a trillion times beyond the rest. Add those as bodies of mass 0.")
        self.grains = Grains(origin_x, origin_y, length, speed, *scaled.astype(np.float32))
        self.batches += (added,)

    def clear(self) -> None:
        self.grains, self.batches = NO_GRAINS, ()

    def require_within_reach(self, dt: float, options: Options, gm: Floats) -> None:
        """Refuse what float32 would turn to NaN."""
        grains = self.grains
        if dt * grains.speed > FARTHEST * grains.length:
            raise InputError(
                f"A step of {dt:g} would carry the dust a trillion times its own spread. Use a shorter dt."
            )
        if options.clamp:
            near, far = options.clamp
            if grains.length > FINEST_CLAMP * far or dt * float(gm.sum()) > FARTHEST * grains.speed * near * near:
                raise InputError(
                    "This clamp is too small for the dust's spread or speed. Use bodies of mass 0 instead."
                )

    def follow(self, bodies: Bodies, track: Track, steps: int, dt: float, law: Law) -> None:
        """Take the steps that the bodies have just taken."""
        scratch = np.empty(4 * steps * int(np.count_nonzero(bodies.gm)), np.float32)
        backend.run(follow, self.grains, bodies, track, steps, dt, law, scratch)

    def copy(self) -> "Dust":
        columns = {name: getattr(self.grains, name).copy() for name in MOTION}
        return Dust(replace(self.grains, **columns), self.batches)

    def tobytes(self) -> bytes:
        return b"".join(getattr(self, name).tobytes() for name in MOTION)


def require_few_pairs(grains: int, pullers: int) -> None:
    if grains * pullers > MOST_GRAIN_PAIRS:
        raise InputError(
            f"{grains:,} grains under {pullers:,} bodies that pull make more than {MOST_GRAIN_PAIRS:,} pairs, "
            "which is the limit. Use fewer, or add the grains as bodies of mass 0."
        )


def _middle(values: Floats) -> float:
    sample = np.sort(values[:: len(values) // 256 + 1])
    return float(sample[len(sample) // 2])


def _unit(sizes: Floats, otherwise: float) -> float:
    """A power of two near the usual size, so that rescaling loses nothing."""
    return 2 * power_of_two(_middle(sizes) or float(sizes.max()) or otherwise)
