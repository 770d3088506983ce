"""SVG for print and pen plotters: millimetres, one Inkscape layer per ink, one path per unbroken stroke."""

import re
from collections.abc import Iterator
from typing import Final

import numpy as np

from ..base.errors import InputError
from ..drawing.display_list import SERIF
from ..drawing.segments import WEIGHTS, Batch, join
from ..kernels.types import Floats, Floats32
from .layout import Layout
from .raster import Job, Step
from .sheet import MM_PER_INCH

TOLERANCE_MM: Final = 0.05
FAINTEST: Final = 0.06  # A pen cannot draw fainter ink than this, so it is left out.
MOST_SEGMENTS: Final = 2_000_000
POINTS_PER_STEP: Final = 8000
NAMESPACES: Final = 'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'


def export(layout: Layout) -> Job[None]:
    mm = MM_PER_INCH / layout.sheet.size.dpi
    # Rounding to a hundredth of a millimetre takes its share of the tolerance.
    replay = layout.artwork.replay(0.8 * TOLERANCE_MM / mm / layout.px_per_world)
    batches: list[Batch] = []
    for batch, part in replay.run_to(1.0):
        batches.append(batch._replace(segments=_dark_enough(batch.segments)))
        if sum(len(each.segments) for each in batches) * len(layout.artwork.look.copies) > MOST_SEGMENTS:
            raise InputError(f"This painting is too dense for an SVG: it has over {MOST_SEGMENTS:,} line segments.")
        yield Step(0.4 * part)
    segments = _dark_enough(join(batches).segments)
    segments = segments[np.argsort(segments[:, 11], kind="stable")]
    yield Step(0.4, part=_opening(layout, mm).encode())
    for number, colour in enumerate(layout.palette.inks):
        if len(own := segments[segments[:, 10] == number]):
            width = 2 * float(np.hypot(own[:, 2], own[:, 3]).mean()) * layout.artwork.look.pen / 10
            style = f'fill="none" stroke="{colour}" stroke-width="{1.6 * width * layout.px_per_world * mm:.3f}"'
            style += ' stroke-opacity="0.85" stroke-linecap="round" stroke-linejoin="round"'
            yield Step(0.4 + 0.12 * number, part=_layer(number + 1, f"Ink {colour}", style).encode())
            for text in _paths(own, layout, mm):
                yield Step(0.4 + 0.12 * number, part=text.encode())
            yield Step(0.52 + 0.12 * number, part=b"</g>\n")
    yield Step(1.0, part=f"{_caption(layout, mm) if layout.sheet.caption else ''}</svg>\n".encode())


def _dark_enough(segments: Floats32) -> Floats32:
    kept: Floats32 = segments[segments[:, WEIGHTS].max(axis=1, initial=0) >= FAINTEST]
    return kept


def _escaped(words: str) -> str:
    words = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", words)  # XML has no way to write these.
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _opening(layout: Layout, mm: float) -> str:
    """The ground is a style, not a shape, so that a plotter does not draw round it."""
    width, height = f"{layout.width * mm:.1f}", f"{layout.height * mm:.1f}"
    ground = "" if layout.sheet.transparent else f' style="background:{layout.palette.ground}"'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg {NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"{ground}>\n'
        f"<title>{_escaped(layout.title)}</title>\n"
        f"<desc>Made with Chromatic Orbits. Paths are within {TOLERANCE_MM} mm of the orbits.</desc>\n"
    )


def _layer(number: int, name: str, style: str) -> str:
    return f'<g id="layer{number}" inkscape:groupmode="layer" inkscape:label="{number} {name}" {style}>\n'


def _paths(segments: Floats32, layout: Layout, mm: float) -> Iterator[str]:
    """A path starts wherever a segment does not begin at the end of the one before."""
    origin, plate = np.array(layout.to_world(0, 0)), layout.plate
    low, high = np.array(plate[:2]) * mm, (np.array(plate[:2]) + plate[2:]) * mm
    for copy in layout.artwork.look.copies:
        starts, ends = (
            (segments[:, at : at + 2] @ np.reshape(copy, (2, 2)) - origin) * layout.px_per_world * mm for at in (0, 4)
        )
        starts, ends = _clipped(starts, ends, low, high)
        breaks = np.concatenate([[True], (np.abs(starts[1:] - ends[:-1]) > 1e-4).any(axis=1)])[: len(starts)]
        for at in range(0, len(starts), POINTS_PER_STEP):
            rows = np.column_stack([breaks, starts, ends])[at : at + POINTS_PER_STEP].tolist()
            text = "".join(
                f'"/>\n<path d="M{x0:.2f} {y0:.2f}L{x1:.2f} {y1:.2f}' if lifted else f" {x1:.2f} {y1:.2f}"
                for lifted, x0, y0, x1, y1 in rows
            )
            yield (text if at else text.removeprefix('"/>\n')) + (
                '"/>\n' if at + POINTS_PER_STEP >= len(starts) else ""
            )


def _clipped(starts: Floats, ends: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Cut segments at the plate's edge (Liang and Barsky), since a plotter ignores clip paths."""
    run = np.where(ends == starts, 1e-12, ends - starts)
    to_low, to_high = (low - starts) / run, (high - starts) / run
    enter = np.minimum(to_low, to_high).max(axis=1, initial=0.0, keepdims=True)
    leave = np.maximum(to_low, to_high).min(axis=1, initial=1.0, keepdims=True)
    inside = (enter < leave)[:, 0]
    return (starts + enter * run)[inside], (starts + leave * run)[inside]


def _caption(layout: Layout, mm: float) -> str:
    """Text only: a plotter skips it, and the layers stay one to an ink."""
    lines = []
    for words, x, y, size, family, opacity, spacing, _ in layout.letterings():
        places = " ".join(f"{(x + index * spacing) * mm:.2f}" for index in range(len(words) if spacing else 1))
        face = 'Fraunces, Georgia, serif" font-style="italic' if family == SERIF else "JetBrains Mono, monospace"
        style = (
            f'font-family="{face}" font-size="{size * mm:.2f}" fill="{layout.palette.lettering}" opacity="{opacity}"'
        )
        lines.append(f'<text x="{places}" y="{y * mm:.2f}" {style}>{_escaped(words)}</text>\n')
    return "".join(lines)
