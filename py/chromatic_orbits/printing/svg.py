"""SVG for print and pen plotters: millimetres, one Inkscape layer per ink, one path per unbroken stroke.

A plotter draws every shape, whatever its fill, and skips images and text. So only ink is made of shapes.
"""

import binascii
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from math import exp, hypot
from typing import Final, NamedTuple

import numpy as np

from ..base.errors import InputError
from ..base.file_kinds import PNG_SIGNATURE
from ..base.language import _
from ..base.markup import escaped
from ..drawing.artwork import Replay
from ..drawing.display_list import SERIF, DisplayList
from ..drawing.segments import WEIGHTS, Batch, join, load_of
from ..kernels.drawing.marks import DISC, GLOW, MARK_FLOATS, RING
from ..kernels.types import Floats32
from ..links.png_chunks import chunk
from ..links.svg_metadata import ELEMENT
from .layout import Layout
from .polylines import Polyline, plotting_order, polylines
from .raster import OFFSCREEN, Job, Step
from .record import record_of
from .sheet import FINEST_DPI, MM_PER_INCH

TOLERANCE_MM: Final = 0.05
FAINTEST: Final = 0.1  # A plotter would draw fainter ink at full strength, so it is left out.
MOST_SEGMENTS: Final = 2_000_000
POINTS_PER_STEP: Final = 8000
LARGEST_IMAGE_PX: Final = 7200  # Some editors turn an image into pixels at the size that it states.
# These are fitted to the painter's pictures of the gallery.
GAIN: Final = 5.5
MOST_OPAQUE: Final = 0.88  # So that lines which cross or crowd can still be told apart.
SPREAD: Final = 1.9  # The painter's strokes have a halo, and so look this much wider than their core,
SOFTNESS_PX: Final = 0.8  # and its pixels are soft.
SVG: Final = 'xmlns="http://www.w3.org/2000/svg"'
NAMESPACES: Final = (
    f'{SVG} xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


class Pen(NamedTuple):
    mm_per_width: float
    softness_mm: float
    gain: float
    blend: str

    def width_mm(self, width: float) -> float:
        return hypot(width * self.mm_per_width, self.softness_mm)

    def opacity(self, weight: float) -> float:
        return MOST_OPAQUE * (1 - exp(-self.gain * weight))


def export(layout: Layout, tolerance_mm: float = TOLERANCE_MM) -> Job[None]:
    layout = Layout(layout.artwork, replace(layout.sheet, dated=False))  # The same picture is always the same file.
    mm, look = MM_PER_INCH / layout.sheet.size.dpi, layout.artwork.look
    scale = layout.px_per_world * mm
    replay = layout.artwork.replay(0.8 * tolerance_mm / scale)  # Rounding to 0.01 mm takes the rest of the tolerance.
    segments = yield from _ink_of(replay, len(look.copies))
    yield Step(0.4, part=(_opening(layout, mm) + _ground(layout, mm)).encode())
    offset, corner = -np.array(layout.to_world(0, 0)) * scale, np.array(layout.plate[:2])
    plate = corner * mm, (corner + layout.plate[2:]) * mm
    blend = "darken" if layout.palette.on_paper else "screen"  # Where inks cross they mix, and none hides another.
    pen = Pen(SPREAD * look.pen / 10 * scale, SOFTNESS_PX * mm, _gain(layout, load_of(segments)), blend)
    for number, colour in enumerate(layout.palette.inks):
        own, progress = segments[segments[:, 10] == number], 0.4 + 0.12 * number
        matrices = [np.reshape(copy, (2, 2)) * scale for copy in look.copies]
        if lines := [line for matrix in matrices for line in polylines(own, matrix, offset, plate)]:
            for text in _layer(number + 1, colour, plotting_order(lines), pen):
                yield Step(progress, part=text.encode())
    yield Step(1.0, part=f"{_bodies(layout, replay, mm)}{_caption(layout, mm)}</svg>\n".encode())


def whole(layout: Layout, tolerance_mm: float) -> Job[bytes]:
    """The file in one piece."""
    parts = []
    for step in export(layout, tolerance_mm):
        parts.append(step.part)
        yield Step(step.progress)
    return b"".join(parts)


def _ink_of(replay: Replay, copies: int) -> Job[Floats32]:
    """The segments that are dark enough at the end, stroke by stroke."""
    batches: list[Batch] = []
    count = 0
    for batch, part in replay.run_to(1.0):
        batches.append(batch._replace(segments=_dark_enough(batch.segments)))
        count += len(batches[-1].segments)
        if count * copies > MOST_SEGMENTS:
            message = _("This painting is too dense for an SVG: it has over {count:,} line segments.")
            raise InputError(message.format(count=MOST_SEGMENTS))
        yield Step(0.4 * part)
    segments = _dark_enough(join(batches).segments)
    return segments[np.argsort(segments[:, 11], kind="stable")]


def _dark_enough(segments: Floats32) -> Floats32:
    kept: Floats32 = segments[segments[:, WEIGHTS].max(axis=1, initial=0) >= FAINTEST]
    return kept


def _gain(layout: Layout, load: float) -> float:
    """The fuller the picture, the lighter each line, as in blur.frag.glsl."""
    tone = layout.artwork.look.tone(load)
    return float(GAIN * tone["exposure"] / (1 + 2.5 * tone["cover"]))


def _layer(number: int, colour: str, lines: list[Polyline], pen: Pen) -> Iterator[str]:
    usual, points = sorted(line.width for line in lines)[len(lines) // 2], 0
    text = (
        f'<g id="layer{number}" inkscape:groupmode="layer" inkscape:label="{number} Ink {colour}" fill="none"'
        f' stroke="{colour}" stroke-width="{pen.width_mm(usual):.3f}" stroke-linecap="round" stroke-linejoin="round"'
        f' style="mix-blend-mode:{pen.blend}">\n'
    )
    for line in lines:
        width = "" if 0.8 < line.width / usual < 1.25 else f' stroke-width="{pen.width_mm(line.width):.3f}"'
        places = ("M%.2f %.2fL" + " ".join(["%.2f %.2f"] * (len(line.points) - 1))) % tuple(
            line.points.ravel().tolist()
        )
        text += f'<path stroke-opacity="{pen.opacity(line.weight):.2f}"{width} d="{places}"/>\n'
        points += len(line.points)
        if points > POINTS_PER_STEP:
            yield text
            text, points = "", 0
    yield text + "</g>\n"


def _opening(layout: Layout, mm: float) -> str:
    digits = 2 if layout.sheet.size.dpi == FINEST_DPI else 1  # A4 in whole pixels is 209.97 mm wide.
    width, height = (round(side * mm, digits) for side in (layout.width, layout.height))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg {NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">\n'
        f"<title>{escaped(layout.title)}</title>\n"
        f"<desc>Made with Chromatic Orbits. Paths are within {TOLERANCE_MM} mm of the orbits.</desc>\n"
        f"{ELEMENT}{record_of(layout)}</metadata>\n"
    )


def _image(name: str, kind: str, data: bytes, box: tuple[float, ...]) -> str:
    place = 'x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"'.format(*box)
    address = f"data:image/{kind};base64,{binascii.b2a_base64(data, newline=False).decode()}"
    return f'<image id="{name}" {place} preserveAspectRatio="none" xlink:href="{address}"/>\n'


def _ground(layout: Layout, mm: float) -> str:
    """A PNG of one colour. It runs past the page, since some programs blur a stretched image's edge pixels."""
    if layout.sheet.transparent:
        return ""
    side, width, height = 64, layout.width * mm, layout.height * mm
    rows = (b"\0" + bytes.fromhex(layout.palette.ground[1:]) * side) * side
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    png = PNG_SIGNATURE + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return _image("ground", "png", png, (-0.01 * width, -0.01 * height, 1.02 * width, 1.02 * height))


def _bodies(layout: Layout, replay: Replay, mm: float) -> str:
    """The sun, the planets and the caption's swatches, as an SVG of their own inside an image."""
    drawing, shapes, glows = DisplayList(OFFSCREEN), [], set()
    replay.draw_bodies(drawing)
    for _name, buffer, colours in (op for op in drawing.ops if op[0] == "marks"):
        rows = np.frombuffer(drawing.buffers[buffer], np.float32).reshape(-1, MARK_FLOATS).tolist()
        for x, y, radius, opacity, index, shape, *_unused in rows:
            colour = colours[int(index)]
            paint = {DISC: colour, GLOW: f"url(#g{colour[1:]})", RING: f'none" stroke-width="1.5" stroke="{colour}'}
            glows.add(colour)
            shapes.append(f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" opacity="{opacity:.2f}"')
            shapes.append(f' fill="{paint[int(shape)]}"/>')
    x, y, width, height = layout.plate
    seen = "{:.2f} {:.2f} {:.2f} {:.2f}".format(
        *layout.to_world(x, y), width / layout.px_per_world, height / layout.px_per_world
    )
    shrink = min(1.0, LARGEST_IMAGE_PX / max(layout.width, layout.height))
    text = f'<svg {SVG} width="{layout.width * shrink:.0f}" height="{layout.height * shrink:.0f}"'
    text += f' viewBox="0 0 {layout.width} {layout.height}">'
    text += "".join(map(_glow, sorted(glows)))
    text += f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{seen}">{"".join(shapes)}</svg>'
    if layout.sheet.caption:
        text += f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" opacity="0.3"'
        text += f' stroke="{layout.palette.lettering}" stroke-width="{1.5 * layout.unit:.2f}"/>'
        text += "".join('<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}"/>'.format(*s) for s in layout.swatches())
    return _image("bodies", "svg+xml", f"{text}</svg>".encode(), (0, 0, layout.width * mm, layout.height * mm))


def _glow(colour: str) -> str:
    stops = (
        f'<stop offset="{k / 8}" stop-color="{colour}" stop-opacity="{(1 - k / 8) ** 2.4:.3f}"/>' for k in range(9)
    )
    return f'<radialGradient id="g{colour[1:]}">{"".join(stops)}</radialGradient>'


def _caption(layout: Layout, mm: float) -> str:
    lines = []
    for words, x, y, size, family, opacity, spacing, _room in layout.letterings() if layout.sheet.caption else ():
        places = " ".join(f"{(x + index * spacing) * mm:.2f}" for index in range(len(words) if spacing else 1))
        face = 'Fraunces, Georgia, serif" font-style="italic' if family == SERIF else "JetBrains Mono, monospace"
        style = (
            f'font-family="{face}" font-size="{size * mm:.2f}" fill="{layout.palette.lettering}" opacity="{opacity}"'
        )
        lines.append(f'<text x="{places}" y="{y * mm:.2f}" {style}>{escaped(words)}</text>\n')
    return "".join(lines)
