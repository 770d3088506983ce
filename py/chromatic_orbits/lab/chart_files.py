"""A chart as a file: its picture, or its numbers."""

import csv
import io
from collections.abc import Callable
from typing import Final

import numpy as np

from ..base.markup import escaped
from ..drawing.display_list import MONO, MONO_ADVANCE, SANS, SERIF
from ..kernels.types import Floats
from ..viewer.chart import Chart, Line

WIDTH, HEIGHT, MARGIN, TOP = 720, 400, 28, 64  # The first two are the plot's.
GROUND, GRID, SOFT, TEXT = "#0c0b14", "#26242f", "#aaa5b5", "#f4efe6"  # The page's.
LETTER: Final = 12
ROW: Final = 20


def to_svg(chart: Chart) -> str:
    (across, up), points = chart.laid_out()
    width, bottom = HEIGHT if chart.equal else WIDTH, TOP + HEIGHT
    left = MARGIN + ROW * bool(chart.ylabel) + round(LETTER * MONO_ADVANCE * max(map(len, up.labels))) + 8
    parts = [_text(chart.title, left, TOP - 22, SERIF, TEXT, 'font-style="italic"', size=22)]
    for place, label in zip(*across, strict=True):
        parts.append(f'<path d="M{left + place * width:.1f} {TOP}V{bottom}" stroke="{GRID}"/>')
        parts.append(_text(label, left + place * width, bottom + ROW, MONO, SOFT, 'text-anchor="middle"'))
    for place, label in zip(*up, strict=True):
        parts.append(f'<path d="M{left} {bottom - place * HEIGHT:.1f}h{width}" stroke="{GRID}"/>')
        parts.append(_text(label, left - 8, bottom - place * HEIGHT + 4, MONO, SOFT, 'text-anchor="end"'))
    y = bottom + ROW + (ROW + 4) * bool(chart.xlabel)
    parts.append(_text(chart.xlabel, left + width / 2, y, SANS, SOFT, 'text-anchor="middle"'))
    upright = 'text-anchor="middle" transform="rotate(-90)"'
    parts.append(_text(chart.ylabel, -TOP - HEIGHT / 2, MARGIN + 4, SANS, SOFT, upright))
    x = float(left + width)  # The first key starts a row.
    for line, colour, (along, above) in zip(chart.lines, chart.colours, points, strict=True):
        parts.append(_stroke(line, colour, left + along * width, bottom - above * HEIGHT))
        if length := LETTER * MONO_ADVANCE * len(line.label):
            x, y = (x, y) if x + length <= left + width else (left, y + ROW)
            parts.append(_text(line.label, x, y, SANS, colour))
            x += length + ROW
    size = f'width="{left + width + 2 * MARGIN}" height="{y + MARGIN}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><rect {size} fill="{GROUND}"/>'
    return "\n".join([head, *filter(None, parts), "</svg>\n"])


def to_csv(chart: Chart) -> str:
    """A row for each point."""
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["line", _cell(chart.xlabel or "x"), _cell(chart.ylabel or "y")])
    for number, line in enumerate(chart.lines, 1):
        table.writerows((_cell(line.label) or number, x, y) for x, y in line.points.T.tolist())
    return out.getvalue()


WRITERS: Final[dict[str, Callable[[Chart], str]]] = {"svg": to_svg, "csv": to_csv}


def _text(words: str, x: float, y: float, font: str, colour: str, more: str = "", size: int = LETTER) -> str:
    style = f'font-family="{escaped(font)}" font-size="{size}" fill="{colour}" {more}'
    return words and f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escaped(words)}</text>'


def _stroke(line: Line, colour: str, x: Floats, y: Floats) -> str:
    drawn = np.isfinite(x)
    lifted = line.dots | ~np.concatenate([[False], drawn[:-1]])
    steps = zip(x[drawn].tolist(), y[drawn].tolist(), lifted[drawn].tolist(), strict=True)
    path = "".join(f"M{x:.2f} {y:.2f}h.01" if moved else f"L{x:.2f} {y:.2f}" for x, y, moved in steps)
    pen = f'stroke="{colour}" stroke-width="{line.width_px}" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" {pen}/>'


def _cell(text: str) -> str:
    """A spreadsheet would take it for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
