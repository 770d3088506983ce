"""What is drawn over the ink: sun, planets, shockwaves, stars and the slingshot."""

from math import hypot, sin
from typing import Final

import numpy as np

from .. import backend
from ..drawing.camera import Screen
from ..drawing.display_list import FLASH_GAP_S, DisplayList, Mark
from ..drawing.palettes import Palette
from ..kernels.bodies import Bodies
from ..kernels.drawing import marks
from ..kernels.drawing.marks import DISC, GLOW, MARK_FLOATS, RING, STAR_COLOUR, SUN_COLOUR
from ..kernels.drawing.strokes import SEGMENT_FLOATS, Pens
from .aim import Aim, preview
from .model import SHOCKWAVE_S, Studio
from .strokes import Stroke, figure
from .sun import CAMERA, SUN_RADIUS
from .symmetry import repeated

STARS: Final = 130
GESTURE_TICKS: Final = 45
OUTLINE_TOLERANCE: Final = 0.3


def draw_bodies(drawing: DisplayList, studio: Studio, palette: Palette, lively: bool = False) -> None:
    table, time_s = studio.table, studio.time_s
    pulse = 1 + 0.07 * sin(1.6 * time_s) if lively else 1.0
    halo = 0.0 if palette.on_paper else 1.0
    extras: list[Mark] = [
        (0, 0, 5.5 * SUN_RADIUS * pulse, 0.4 * halo, 1, GLOW),
        (0, 0, 3.2 * SUN_RADIUS * pulse, 0.8 * halo, 0, GLOW),
        (0, 0, 2.0 * SUN_RADIUS * pulse, halo, SUN_COLOUR, GLOW),
        (0, 0, 0.72 * SUN_RADIUS, 1.0, SUN_COLOUR, DISC),
    ]
    last_flash = -FLASH_GAP_S
    for wave in studio.shockwaves:
        left = 1 - (time_s - wave.start_s) / SHOCKWAVE_S
        if left > 0:
            extras.append((wave.x, wave.y, wave.scale * (6 + 70 * (1 - left**3)), 0.8 * left * left, wave.ink, RING))
        if wave.start_s - last_flash >= FLASH_GAP_S:
            last_flash = wave.start_s
            if lively and left > 0:
                extras.append((wave.x, wave.y, wave.scale * 44, left**4, SUN_COLOUR, GLOW))
    out = np.empty((2 * len(table) + len(extras), MARK_FLOATS), np.float32)
    out[: len(extras)] = [(*mark, 0, 0) for mark in extras]
    count = backend.run(marks.planets, table.record(Bodies), table.record(Pens), time_s, bool(halo), out[len(extras) :])
    drawing.marks(out[: len(extras) + count], palette.mark_colours)


def draw_stars(
    drawing: DisplayList, screen: Screen, palette: Palette, time_s: float, opacity: float, warp: bool
) -> None:
    if palette.on_paper and not warp:
        return
    scale = screen.world_per_px(CAMERA)
    width, height = screen.width * scale, screen.height * scale
    out = np.empty((STARS, MARK_FLOATS), np.float32)
    if warp:
        backend.run(marks.warp, hypot(width, height) / 2, time_s, opacity, out)
    else:
        backend.run(marks.stars, width, height, time_s, opacity, out)
    drawing.marks(out, palette.mark_colours)


def draw_gestures(drawing: DisplayList, studio: Studio, palette: Palette, px: float) -> None:
    """Where a finger has just been, which shows a replay's audience how the picture was made."""
    for each in studio.threads.strokes:
        left = 1 - (studio.tick - each.end + each.stroke.ticks) / GESTURE_TICKS
        if left > 0:
            line = each.stroke.line
            if len(line) > 1:
                drawing.line(np.column_stack([line.real, line.imag]), palette.lettering, 1.5 * px, 0.7 * left)
            drawing.marks(
                [(line[-1].real, line[-1].imag, (22 - 9 * left) * px, left, STAR_COLOUR, RING)], palette.mark_colours
            )


def draw_outline(drawing: DisplayList, stroke: Stroke, palette: Palette, px: float, opacity: float) -> None:
    """Points out a stroke: by its first thread, or by the start of a planet's or a comet's flight."""
    if stroke.head.threaded:
        segments, style = figure(stroke, OUTLINE_TOLERANCE).segments, stroke.head.style
        first = segments[segments[:, 11] == 0]
        lines = repeated(first, style.symmetry, bool(style.mirror)).reshape(-1, len(first), SEGMENT_FLOATS)
        for line in lines:
            drawing.line(np.concatenate([line[:1, :2], line[:, 4:6]]), palette.lettering, 2 * px, opacity)
    else:
        drawing.line(preview(stroke.head.flight, False)[0], palette.lettering, 2 * px, opacity)


def draw_aim(drawing: DisplayList, aim: Aim, palette: Palette, px: float, sun_burns: bool, brushing: bool) -> None:
    """`px` is one CSS pixel in world units: the slingshot is a control, so it keeps its size on a small screen."""
    shown: list[Mark] = [
        (aim.x, aim.y, 13 * px, 0.9, STAR_COLOUR, RING),
        (aim.x, aim.y, 3 * px, 1.0, STAR_COLOUR, DISC),
    ]
    if aim.drawn and brushing:
        drawing.line([(aim.x, aim.y), (aim.x - aim.pull_x, aim.y - aim.pull_y)], palette.lettering, 1.5 * px, 0.7)
    elif aim.drawn:
        pointer = (aim.x + aim.pull_x, aim.y + aim.pull_y)
        drawing.line([(aim.x, aim.y), pointer], palette.lettering, px, 0.45)
        shown.append((*pointer, 2 * px, 0.6, STAR_COLOUR, DISC))
        dots, burns = preview(aim.flight, sun_burns)
        for index, (x, y) in enumerate(dots.tolist()):
            left = 1 - index / 95
            shown.append((x, y, (0.9 + 1.3 * left) * px, 0.1 + 0.85 * left, STAR_COLOUR, DISC))
        if burns:
            shown.append((dots[-1, 0], dots[-1, 1], 9 * px, 0.9, 1, RING))
    drawing.marks(shown, palette.mark_colours)
