"""What makes depth readable in a tilted view: the plane as a grid, and a line from each body down to it."""

from math import hypot, tau
from typing import Final

import numpy as np

from .bodies import BodyMark
from .formatting import round_length
from .overlays import Annotator
from .projection import position_of
from .run import Run
from .settings import Settings

FULL_AT_DEG: Final = 20.0  # It fades in as the view tilts.
RINGS_IN_VIEW: Final = 7  # At least, across the shorter side.
SPOKES: Final = 12
REACH: Final = 0.75  # Of the view's shorter side.
MOST_HEIGHTS: Final = 16


def draw_grid(overlay: Annotator, run: Run, settings: Settings, majors: list[BodyMark]) -> None:
    strength = min(settings.tilt, 180 - settings.tilt, FULL_AT_DEG) / FULL_AT_DEG
    if not (strength and settings.grid and run.small):
        return
    flat, gap = overlay.projection.of_the_frame, round_length(settings.span / RINGS_IN_VIEW)
    x, y = (0.0, 0.0) if hypot(settings.x, settings.y) < settings.span else (settings.x, settings.y)
    rings, turns = int(REACH * settings.span / gap), np.linspace(0, tau, 8 * SPOKES + 1)
    for ring in range(1, rings + 1):
        points = flat.place(x + ring * gap * np.cos(turns), y + ring * gap * np.sin(turns))
        overlay.line(*points, strength * 0.2 * (1 - (ring / (rings + 1)) ** 2), width=0.8)
    reaches = np.array([gap, gap * rings, np.nan])
    spokes = (np.outer(part(turns[:-1:8]), reaches).ravel() for part in (np.cos, np.sin))
    overlay.line(*flat.place(*(at + part for at, part in zip((x, y), spokes, strict=True))), strength * 0.09, width=0.8)
    for mark in majors if len(majors) <= MOST_HEIGHTS else [each for each in majors if each.id == settings.selected]:
        *below, height = overlay.projection.in_frame(*position_of(run.system, mark.id))
        foot, colour = flat.place(*below), overlay.palette.mark_colours[mark.ink]
        if hypot(foot[0] - mark.x, foot[1] - mark.y) > mark.size + 7 * overlay.px:
            dash = () if height > 0 else (2, 3)
            overlay.line([mark.x, foot[0]], [mark.y, foot[1]], strength * 0.6, colour, dash=dash)
            size = 4 * overlay.px / flat.scale
            outline = flat.place(below[0] + size * np.cos(turns[::4]), below[1] + size * np.sin(turns[::4]))
            overlay.line(*outline, strength * 0.7, colour)
