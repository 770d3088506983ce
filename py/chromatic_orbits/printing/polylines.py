"""Joins ink segments into the lines that a pen would draw, and puts those in an order that spares a plotter."""

from typing import Final, NamedTuple

import numpy as np

from ..kernels.types import Floats, Floats32

LANDING: Final = 80.0  # World units. Over this much of its start a stroke's ink is still rising, and it is not split.
SHADES_PER_STOP: Final = 2
MOST_SEARCHED: Final = 6000  # More lines than this lie so close that strips alone order them well.


class Polyline(NamedTuple):
    points: Floats  # Of shape (n, 2).
    width: float
    weight: float


def polylines(segments: Floats32, matrix: Floats, offset: Floats, box: tuple[Floats, Floats]) -> list[Polyline]:
    """Segments in stroke order, moved by a matrix and an offset, and cut to a box. Widths stay in world units.

    A line ends where its stroke breaks off, or where its ink changes shade, as it does when it fades.
    """
    lengths = np.hypot(segments[:, 4] - segments[:, 0], segments[:, 5] - segments[:, 1]).astype(np.float64) + 1e-9
    starts, ends, inside = _clipped(segments[:, :2] @ matrix + offset, segments[:, 4:6] @ matrix + offset, *box)
    segments, lengths = segments[inside], lengths[inside]
    if not len(segments):
        return []
    weights, travelled = segments[:, 8:10].mean(axis=1), np.cumsum(lengths) - lengths
    lifted = np.concatenate([[True], (np.abs(starts[1:] - ends[:-1]) > 1e-4).any(axis=1)])
    landed = travelled - np.maximum.accumulate(travelled * lifted) > LANDING
    shades = np.round(SHADES_PER_STOP * np.log2(weights))
    firsts = np.flatnonzero(lifted | (landed & (np.diff(shades, prepend=0) != 0)))
    widths = np.hypot(segments[:, 2], segments[:, 3]) + np.hypot(segments[:, 6], segments[:, 7])
    total, width, weight = (np.add.reduceat(lengths * each, firsts) for each in (1, widths, weights))
    pieces = np.split(np.insert(ends, firsts, starts[firsts], axis=0), (firsts + np.arange(len(firsts)))[1:])
    return [Polyline(*each) for each in zip(pieces, (width / total).tolist(), (weight / total).tolist(), strict=True)]


def plotting_order(lines: list[Polyline]) -> list[Polyline]:
    """Each line begins near where the last one ended, and is reversed if that brings it nearer."""
    tips = np.array([(complex(*line.points[0]), complex(*line.points[-1])) for line in lines]).reshape(-1, 2)
    if len(lines) > MOST_SEARCHED:
        x, y = tips[:, 0].real, tips[:, 0].imag
        strips = np.floor(y / (np.ptp(y) + 1e-9) * np.sqrt(len(lines) / 3))
        return [lines[index] for index in np.lexsort((np.where(strips % 2, -x, x), strips))]
    ordered, pen = [], 0j
    for _ in lines:
        index, backward = divmod(int(np.abs(tips - pen).argmin()), 2)
        pen, tips[index] = tips[index, 1 - backward], np.inf
        ordered.append(lines[index]._replace(points=lines[index].points[::-1]) if backward else lines[index])
    return ordered


def _clipped(starts: Floats, ends: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats, np.ndarray]:
    """Cut segments at the box's edge (Liang and Barsky), since a plotter ignores clip paths. Say which are left."""
    run = np.where(ends == starts, 1e-12, ends - starts)
    to_low, to_high = (low - starts) / run, (high - starts) / run
    enter = np.minimum(to_low, to_high).max(axis=1, initial=0.0, keepdims=True)
    leave = np.maximum(to_low, to_high).min(axis=1, initial=1.0, keepdims=True)
    inside = (enter < leave)[:, 0]
    return (starts + enter * run)[inside], (starts + leave * run)[inside], inside
