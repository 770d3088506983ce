"""What `plot` draws, worked out down to its ticks. The page only puts it on a canvas."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil, floor, log10
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError, quoted
from ..kernels.types import Floats
from ..physics.validation import LARGEST
from ..viewer.formatting import figure, round_length

MOST_LINES: Final = 64
MOST_POINTS: Final = 200_000
LONGEST_LABEL: Final = 120
MARGIN: Final = 0.04  # Round the points, as a part of their range.
NARROWEST: Final = 1e-11  # Of a range, as a part of its values. A narrower one is only rounding.
LEAST_TICKS: Final = 2.6


class Line(NamedTuple):
    label: str
    points: Floats  # Shape (2, points).
    dots: bool


class Ticks(NamedTuple):
    places: list[float]
    labels: list[str]


@dataclass(frozen=True)
class Chart:
    title: str
    xlabel: str
    ylabel: str
    log: str
    equal: bool
    lines: tuple[Line, ...] = ()

    def joined(self, later: "Chart") -> "Chart":
        """With a later call's lines, and whichever settings it gave."""
        given: dict[str, Any] = {name: value for name, value in vars(later).items() if value}
        given["lines"] = self.lines + later.lines
        return _checked(replace(self, **given))

    def laid_out(self) -> tuple[list[Ticks], list[Floats]]:
        """Both axes' ticks and each line's points, all from 0 to 1 across the chart. NaN marks a gap."""
        lines = [self._on_the_axes(line.points) for line in self.lines]
        everything = np.concatenate(lines, axis=1)
        known = everything[:, np.isfinite(everything[0])]
        least, most = (known.min(axis=1), known.max(axis=1)) if known.size else (np.zeros(2), np.zeros(2))
        middle = (least + most) / 2
        sizes = np.maximum(abs(middle), self._logarithmic)
        flat = most - least <= np.maximum(NARROWEST * sizes, 1 / LARGEST)
        spans = (1 + 2 * MARGIN) * np.where(flat, np.where(sizes > 1 / LARGEST, sizes, 1.0), most - least)
        if self.equal:
            spans[:] = max(spans.max() if flat.all() else spans[~flat].max(), NARROWEST * sizes.max())
        starts = middle - spans / 2
        ticks = [_ticks(*each) for each in zip(starts.tolist(), spans.tolist(), self._logarithmic, strict=True)]
        return ticks, [(points - starts[:, None]) / spans[:, None] for points in lines]

    @property
    def _logarithmic(self) -> list[bool]:
        return [axis in self.log for axis in "xy"]

    def _on_the_axes(self, points: Floats) -> Floats:
        logarithmic = np.array(self._logarithmic)[:, None]
        drawable = ((np.abs(points) <= LARGEST) & ((points >= 1 / LARGEST) | ~logarithmic)).all(axis=0)
        with np.errstate(all="ignore"):
            return np.where(drawable, np.where(logarithmic, np.log10(points), points), np.nan)


def chart_of(x: Any, y: Any, label: Any, dots: Any, frame: Chart) -> Chart:
    if not (isinstance(frame.log, str) and frame.log in ("", "x", "y", "xy")):
        raise InputError(f'log is {quoted(frame.log)}; name the logarithmic axes as "x", "y" or "xy".')
    across, lines = _columns("x", x), list[Line]()
    for name, values in y.items() if isinstance(y, Mapping) else [(label, y)]:
        up = _columns("y", values)
        if len(across) != len(up) or across.shape[1] not in (1, up.shape[1]):
            raise InputError(f"x has shape {np.shape(x)} and y has {np.shape(values)}; give one x for each y.")
        _require_room(len(lines) + up.shape[1], up.size)
        for column, points in enumerate(np.stack(np.broadcast_arrays(across.T, up.T), axis=1)):
            lines.append(Line(_text(name) if not column else "", points, bool(dots) or len(up) == 1))
    if not lines:
        raise InputError(f"y is {quoted(y)}; it must hold at least one line.")
    texts = map(_text, (frame.title, frame.xlabel, frame.ylabel))
    return _checked(Chart(next(texts), next(texts), next(texts), frame.log, bool(frame.equal), tuple(lines)))


def _checked(chart: Chart) -> Chart:
    if chart.equal and chart.log:
        raise InputError(f"equal is True and log is {chart.log!r}, but a map's axes are linear. Leave one out.")
    _require_room(len(chart.lines), sum(line.points.shape[1] for line in chart.lines))
    return chart


def _require_room(lines: int, points: int) -> None:
    if lines > MOST_LINES:
        raise InputError(f"That would put {lines:,} lines on one chart; the limit is {MOST_LINES}. Plot fewer.")
    if points > MOST_POINTS:
        raise InputError(
            f"That would put {points:,} points on one chart; the limit is {MOST_POINTS:,}. Take fewer, as in x[::10]."
        )


def _columns(name: str, values: Any) -> Floats:
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "fiub" or array.ndim > 2 or not array.size:
        raise InputError(
            f"{name} is {quoted(values)}; it must be real numbers, as a list or with one line to a column."
        )
    array = np.atleast_1d(array).astype(np.float64, copy=False)
    return array.reshape(len(array), -1)


def _text(value: Any) -> str:
    return str(value)[:LONGEST_LABEL]


def _ticks(start: float, span: float, logarithmic: bool) -> Ticks:
    """On a logarithmic axis, start and span are in powers of ten."""
    end = start + span
    if not logarithmic:
        ticks = _round_values(start, end)
    elif span > 2.5:
        step = ceil(round_length(span / LEAST_TICKS))
        powers = range(ceil(start / step) * step, floor(end) + 1, step)
        ticks = {power: figure(10.0**power) if -4 < power < 6 else f"1e{power}" for power in powers}
    elif span > 0.7:
        values = (digit * 10.0**power for power in range(floor(start), ceil(end)) for digit in (1, 2, 5))
        ticks = {log10(value): figure(value) for value in values if start <= log10(value) <= end}
    else:
        ticks = {log10(value): label for value, label in _round_values(10**start, 10**end).items()}
    return Ticks([(place - start) / span for place in ticks], list(ticks.values()))


def _round_values(start: float, end: float) -> dict[float, str]:
    step = round_length((end - start) / LEAST_TICKS)
    digits = 1 + max(0, ceil(log10(max(abs(start), abs(end)) / step)))
    return {count * step: figure(count * step, digits) for count in range(ceil(start / step), floor(end / step) + 1)}
