"""A video of the painting being made. Every frame is painted for its own moment, however slow the device."""

from dataclasses import replace
from typing import Final

from ..drawing.artwork import Artwork
from ..drawing.display_list import DisplayList
from .layout import Box, Layout
from .mp4 import undated
from .raster import OFFSCREEN, TOLERANCE_PX, Job, Step, finish, fonts, lay_ground, stamp_tile, start_tile
from .record import record_of
from .sheet import Sheet

FRAMES_PER_S: Final = 30
LONGEST_S: Final = 12  # A longer painting is sped up to fit.
HOLD_S: Final = 2
SHORT_SIDE_PX: Final = 1080
LONG_SIDE_PX: Final = 1920


def layout_for(artwork: Artwork, sheet: Sheet) -> Layout:
    """The sheet's shape at a size that every feed and encoder takes. H.264 needs even sides."""
    sheet = replace(sheet, transparent=False, bleed=False)
    scale = min(1.0, SHORT_SIDE_PX / min(sheet.pixels), LONG_SIDE_PX / max(sheet.pixels))
    return Layout(artwork.moving or artwork, sheet, scale, even=True)


def export(layout: Layout) -> Job[None]:
    frames = max(1, round(min(LONGEST_S, layout.artwork.seconds) * FRAMES_PER_S))
    whole, replay = Box(0, 0, layout.width, layout.height), layout.artwork.replay(TOLERANCE_PX / layout.px_per_world)
    yield fonts()
    drawing = DisplayList(OFFSCREEN)
    lay_ground(drawing, layout, whole)
    drawing.op("startVideo", FRAMES_PER_S)
    start_tile(drawing, layout, layout.plate)
    for frame in range(frames):
        for index, (batch, _) in enumerate(replay.run_to((frame + 1) / frames)):
            if index:
                yield Step(frame / frames, drawing)
                drawing = DisplayList(OFFSCREEN)
            drawing.ink(batch)
        lay_ground(drawing, layout, whole)
        stamp_tile(drawing, layout, replay, layout.plate, layout.plate)
        finish(drawing, layout, replay)
        drawing.op("videoFrames", 1 + HOLD_S * FRAMES_PER_S * (frame == frames - 1))
        yield Step(frame / frames, drawing)
        drawing = DisplayList(OFFSCREEN)
    drawing.op("endVideo")
    video = yield Step(1.0, drawing)
    yield Step(1.0, part=undated(video, record_of(layout)))
