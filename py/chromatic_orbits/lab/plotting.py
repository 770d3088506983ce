"""Turns the arguments of `plot` into a chart."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from numbers import Number
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..kernels.types import Floats
from ..viewer.chart import LARGEST, Chart, Line

MOST_LINES: Final = 64
MOST_POINTS: Final = 200_000
LONGEST_LABEL: Final = 120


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


def joined(earlier: Chart, later: Chart) -> Chart:
    """With a later call's lines, and whichever settings it gave."""
    given: dict[str, Any] = {name: value for name, value in vars(later).items() if value}
    given["lines"] = earlier.lines + later.lines
    return _checked(replace(earlier, **given))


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
        if array.dtype == object and all(isinstance(each, Number) for each in array.flat):  # Such as 10**30.
            array = np.array([float(each) if abs(each) <= LARGEST else inf for each in array.flat]).reshape(array.shape)
    except (ValueError, TypeError, ArithmeticError):
        array = np.asarray(None)
    if array.dtype.kind not in "fiub" or array.ndim > 2 or not array.size:
        raise InputError(
            f"{name} is {quoted(values)}; it must be real numbers, as a list or with one line to a column."
        )
    array = np.atleast_1d(array).astype(np.float64, copy=False)
    return array.reshape(len(array), -1)


def _text(value: Any) -> str:
    return str(value)[:LONGEST_LABEL]
