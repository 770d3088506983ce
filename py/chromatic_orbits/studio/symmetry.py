"""Repeats ink round the sun, for strokes that have a symmetry of their own."""

from functools import cache
from typing import Final

import numpy as np

from ..drawing.look import Look
from ..kernels.drawing.strokes import SEGMENT_FLOATS
from ..kernels.types import Floats32

COPY_ID: Final = 1 / 32  # Added to a stroke's id for each copy, of which there are 24 at most.


def repeated(segments: Floats32, symmetry: int, mirror: bool = False) -> Floats32:
    """The segments themselves, then each copy."""
    turns, ids = _copies(symmetry, mirror)
    copies = np.empty((len(ids), len(segments), SEGMENT_FLOATS), np.float32)
    copies[:] = segments
    points = copies.view(np.complex64)[..., :4]
    if mirror:
        points.real[1::2] *= -1
    points *= turns
    copies[..., 11] += ids
    return copies.reshape(-1, SEGMENT_FLOATS)


@cache
def _copies(symmetry: int, mirror: bool) -> tuple[np.ndarray, Floats32]:
    """Each copy's turn, as a complex number, and what it adds to an id."""
    turns = [complex(cosine, -minus_sine) for _, _, minus_sine, cosine in Look(symmetry=symmetry, mirror=mirror).copies]
    return np.array(turns, np.complex64)[:, None, None], COPY_ID * np.arange(len(turns), dtype=np.float32)[:, None]
