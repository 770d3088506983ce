"""A chart, worked out down to its ticks and colours. js_shim/page/charts.js only puts it on a canvas."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Final, NamedTuple

import numpy as np

from ..drawing.palettes import rgb
from ..kernels.types import Floats
from ..ui.page import Outbox
from .formatting import figure, round_length

LARGEST: Final = 1e150  # Of a value, so that no range or ratio of two overflows.
MARGIN: Final = 0.04  # Round the points, as a part of their range.
LEAST_TICKS: Final = 2.6
FEW_DOTS: Final = 100
AMBER, BLUE, WHITE, GREY = "#ffb347", "#35c4ff", "#f4efe6", "#8d8899"
COLOURS: Final = (AMBER, BLUE, "#f58ad0", "#7df0b8", "#9a8cff", WHITE, "#ff6159", "#d4e23c", "#1f9e9a", "#b0805a")


class Line(NamedTuple):
    label: str
    points: Floats  # Shape (2, points).
    dots: bool = False
    colour: str = ""  # Empty leaves it to the chart.

    @property
    def width_px(self) -> float:
        """Of the stroke, or of each dot."""
        return 1.5 if not self.dots else 6.0 if self.points.shape[1] <= FEW_DOTS else 2.2


class Ticks(NamedTuple):
    places: list[float]
    labels: list[str]


@dataclass(frozen=True)
class Chart:
    title: str = ""
    xlabel: str = ""
    ylabel: str = ""
    log: str = ""
    equal: bool = False
    lines: tuple[Line, ...] = ()
    narrowest: float = 1e-11  # Of a range, as a part of its values. A narrower one is only rounding.
    on_paper: bool = False

    @property
    def colours(self) -> list[str]:
        """No two alike: more lines than there are chosen colours run through the hues in order."""
        count = len(self.lines)
        hues = (hls_to_rgb(0.83 * at / count, 0.66, 0.9) for at in range(count))
        spare = COLOURS if count <= len(COLOURS) else [*map(_hex, hues)]
        chosen = [line.colour or colour for line, colour in zip(self.lines, spare, strict=False)]
        return [*map(_darkened, chosen)] if self.on_paper else chosen

    def send(self, out: Outbox, name: str) -> None:
        """To the element whose `data-chart` is this name."""
        ticks, points = self.laid_out()
        lines = [
            {"label": line.label, "dots": line.dots, "width": line.width_px, "colour": colour}
            for line, colour in zip(self.lines, self.colours, strict=True)
        ]
        layout = {"ticks": ticks, "lines": lines, "square": self.equal}
        out.effect("chart", name, layout, *(each.tobytes() for each in points))

    def laid_out(self) -> tuple[list[Ticks], list[Floats]]:
        """Both axes' ticks and each line's points, all from 0 to 1 across the chart. NaN marks a gap."""
        lines = [self._on_the_axes(line.points) for line in self.lines]
        everything = np.concatenate(lines, axis=1)
        known = everything[:, np.isfinite(everything[0])]
        least, most = (known.min(axis=1), known.max(axis=1)) if known.size else (np.zeros(2), np.zeros(2))
        middle = (least + most) / 2
        sizes = np.maximum(abs(middle), self._logarithmic)
        flat = most - least <= np.maximum(self.narrowest * sizes, 1 / LARGEST)
        spans = (1 + 2 * MARGIN) * np.where(flat, np.where(sizes > 1 / LARGEST, sizes, 1.0), most - least)
        if self.equal:
            spans[:] = max(spans.max() if flat.all() else spans[~flat].max(), self.narrowest * sizes.max())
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


def _darkened(colour: str) -> str:
    """The same hue, as ink that reads on white."""
    hue, _lightness, saturation = rgb_to_hls(*rgb(colour))
    return _hex(hls_to_rgb(hue, 0.12 if colour == WHITE else 0.26 if 0.1 < hue < 0.52 else 0.33, saturation))


def _hex(channels: tuple[float, float, float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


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
