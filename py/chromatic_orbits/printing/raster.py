"""Paints a layout into pixels, tile by tile."""

from collections.abc import Generator, Iterator
from math import ceil
from typing import Final, NamedTuple, TypeVar

import numpy as np

from ..drawing.artwork import Replay
from ..drawing.camera import Camera
from ..drawing.display_list import SERIF, DisplayList
from ..drawing.segments import Batch
from .layout import Box, Layout

OFFSCREEN: Final = "offscreen"  # The painter's off-screen surface.
TILE_PX: Final = 2048
GLOW_REACH: Final = 66.0  # In world units: how far ink outside a tile can change the pixels inside it.
TOLERANCE_PX: Final = 0.12
SET_AT_PX: Final = 64

Result = TypeVar("Result")


class Step(NamedTuple):
    """A slice of a long job. The painter draws it, and the job is sent any bytes that the drawing asked for."""

    progress: float
    drawing: DisplayList | None = None
    part: bytes = b""  # The next piece of the file being made.


Job = Generator[Step, bytes, Result]


def fonts() -> Step:
    drawing = DisplayList(OFFSCREEN)
    drawing.op("fonts")
    return Step(0.0, drawing)


def paint_band(layout: Layout, band: Box, start: float = 0.0, end: float = 1.0) -> Job[None]:
    """Leave this full-width band of the sheet on the off-screen surface. Progress runs from `start` to `end`."""
    drawing = DisplayList(OFFSCREEN)
    lay_ground(drawing, layout, band)
    tiles = list(_tiles(layout.plate, band))
    replay = None
    for index, tile in enumerate(tiles):
        replay = layout.artwork.replay(TOLERANCE_PX / layout.px_per_world)
        camera, outer = start_tile(drawing, layout, tile)
        for batch, part in replay.run_to(1.0):
            drawing.ink(batch if len(layout.artwork.look.copies) > 1 else _within(batch, camera, outer))
            yield Step(start + (end - start) * (index + 0.8 * part) / len(tiles), drawing)
            drawing = DisplayList(OFFSCREEN)
        stamp_tile(drawing, layout, replay, tile, outer)
    finish(drawing, layout, replay)
    yield Step(end, drawing)


def picture(layout: Layout, kind: str = "image/png") -> Job[bytes]:
    """A sheet that fits one canvas, encoded by the browser."""
    if layout.sheet.caption:
        yield fonts()
    yield from paint_band(layout, Box(0, 0, layout.width, layout.height), end=0.9)
    drawing = DisplayList(OFFSCREEN)
    drawing.op("encode", kind)
    return (yield Step(0.9, drawing))


def lay_ground(drawing: DisplayList, layout: Layout, band: Box) -> None:
    drawing.begin((band.width, band.height))
    drawing.op("translate", 0, -band.y)
    if not layout.sheet.transparent:
        drawing.fill_rect(band, layout.palette.ground)


def start_tile(drawing: DisplayList, layout: Layout, tile: Box) -> tuple[Camera, Box]:
    """Wipe the ink for a tile, with the margin that its glow needs where it has neighbours."""
    margin = 0 if tile == layout.plate else min(TILE_PX // 2, ceil(GLOW_REACH * layout.px_per_world))
    outer = Box(tile.x - margin, tile.y - margin, tile.width + 2 * margin, tile.height + 2 * margin)
    camera = layout.camera_for(outer)
    drawing.wipe(camera, layout.artwork.look, (outer.width, outer.height))
    return camera, outer


def stamp_tile(drawing: DisplayList, layout: Layout, replay: Replay, tile: Box, outer: Box) -> None:
    drawing.develop(layout.artwork.look.tone(replay.load, transparent=layout.sheet.transparent))
    drawing.op("stamp", tile.x - outer.x, tile.y - outer.y, tile.width, tile.height, *tile)


def finish(drawing: DisplayList, layout: Layout, replay: Replay | None) -> None:
    """The bodies, the plate's hairline and the caption."""
    if replay:
        scale, (left, top) = layout.px_per_world, layout.to_world(0, 0)
        drawing.op("save")
        drawing.op("beginPath")
        drawing.op("rect", *layout.plate)
        drawing.op("clip")
        drawing.op("transform", scale, 0, 0, scale, -left * scale, -top * scale)
        replay.draw_bodies(drawing)
        drawing.op("restore")
    if not layout.sheet.caption:
        return
    colour = layout.palette.lettering
    drawing.outline(layout.plate, colour, 1.5 * layout.unit, 0.3)
    for words, x, y, size, family, opacity, spacing, room in layout.letterings():
        # Set at one size and scaled, because Fraunces changes its letterforms with the size.
        font, zoom = f"{'italic 340' if family == SERIF else '450'} {SET_AT_PX}px {family}", size / SET_AT_PX
        drawing.op("save")
        drawing.op("transform", zoom, 0, 0, zoom, x, y)
        # Letter by letter, since Safari's canvas has had no letterSpacing until lately.
        for index, piece in enumerate(words if spacing else [words]):
            drawing.text(piece, index * spacing / zoom, 0, font, colour, opacity, room=room / zoom)
        drawing.op("restore")
    for swatch in layout.swatches():
        drawing.disc(*swatch)


def _tiles(plate: Box, band: Box) -> Iterator[Box]:
    top, bottom = max(plate.y, band.y), min(plate.y + plate.height, band.y + band.height)
    for y, height in _spans(top, bottom):
        for x, width in _spans(plate.x, plate.x + plate.width):
            yield Box(x, y, width, height)


def _spans(start: int, end: int) -> Iterator[tuple[int, int]]:
    if end > start:
        step = ceil((end - start) / ceil((end - start) / TILE_PX))
        yield from ((at, min(step, end - at)) for at in range(start, end, step))


def _within(batch: Batch, camera: Camera, box: Box) -> Batch:
    """Leave out the segments that cannot reach a tile."""
    ends, scale = batch.segments, camera.span / min(box.width, box.height)
    seen = np.ones(len(ends), dtype=bool)
    for axis, middle, side in ((0, camera.x, box.width), (1, camera.y, box.height)):
        reach = side * scale / 2 + GLOW_REACH
        seen &= np.minimum(ends[:, axis], ends[:, axis + 4]) < middle + reach
        seen &= np.maximum(ends[:, axis], ends[:, axis + 4]) > middle - reach
    return batch._replace(segments=ends[seen])
