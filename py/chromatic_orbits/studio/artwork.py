"""A studio painting, as the export panel sees it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from string import capwords
from typing import Final

import numpy as np

from ..base.wording import counted
from ..drawing.artwork import Artwork
from ..drawing.display_list import DisplayList
from ..drawing.look import Look
from ..drawing.segments import Batch
from . import link
from .painting import TICKS_PER_S, Kind, Painting
from .playback import Playback, first_visible_tick, segment_buffer_for
from .scenery import draw_bodies
from .seeds import composition_for
from .sun import REFERENCE_RADIUS, furthest

FRAMED_RADIUS: Final = 820.0  # A poster makes room for orbits up to this size; wider ones run off its plate.
COMET_SPREAD: Final = 1.15


def look_of(painting: Painting) -> Look:
    return Look().changed(painting.look)


def seeded(seed: str) -> Painting:
    """A seed's composition, painted ahead."""
    composition = composition_for(seed)
    return Painting(seed, (), composition.ticks, Look(composition.palette).differences())


class PaintingReplay:
    def __init__(self, painting: Painting, tolerance: float) -> None:
        self._painting = painting
        self._playback = Playback(painting)
        self._segment_buffer = segment_buffer_for(tolerance)

    @property
    def load(self) -> float:
        return self._segment_buffer.load

    def run_to(self, part: float) -> Iterator[tuple[Batch, float]]:
        tick = round(part * self._painting.end)
        if first_visible_tick(self._painting.commands, tick) > self._playback.tick:
            self._segment_buffer.clear()
            yield from self._batches(self._playback.skip_unseen(tick))
        yield from self._batches(self._playback.slices(tick, self._segment_buffer, scale=4))

    def _batches(self, slices: Iterator[None]) -> Iterator[tuple[Batch, float]]:
        for _ in slices:
            yield self._segment_buffer.take(), self._playback.tick / self._painting.end
        yield self._segment_buffer.take(), self._playback.tick / max(1, self._painting.end)

    def draw_bodies(self, drawing: DisplayList) -> None:
        draw_bodies(drawing, self._playback.studio, look_of(self._painting).scheme)


@lru_cache(maxsize=32)
def composition_frame(seed: str) -> tuple[tuple[float, float], float]:
    """The middle and half-width of a finished composition's ink, which need not lie evenly round the sun."""
    segments = np.concatenate([batch.segments for batch, _ in PaintingReplay(seeded(seed), 1.0).run_to(1.0)])
    low, high = segments[:, :2].min(axis=0), segments[:, :2].max(axis=0)
    x, y = ((low + high) / 2).tolist()
    return (x, y), float((high - low).max()) / 2


def artwork_of(painting: Painting) -> Artwork:
    look, rows = look_of(painting), composition_for(painting.seed).rows
    flung = [command for command in painting.commands if command.kind.flies]
    distances = [furthest(row.flight) for row in rows]
    distances += [furthest(each.flight) * (COMET_SPREAD if each.kind == Kind.COMET else 1) for each in flung]
    if rows and not flung and len(look.copies) == 1:
        centre, reach = composition_frame(painting.seed)
    else:
        framed = [distance for distance in distances if distance <= FRAMED_RADIUS]
        centre, reach = (0.0, 0.0), max(0.6 * REFERENCE_RADIUS, *framed) if framed else 1.6 * REFERENCE_RADIUS
    launches = counted(len(distances), "launch", "launches")
    text = link.encode(painting, link.FILE)
    replay = partial(PaintingReplay, painting)
    return Artwork(look, [launches], centre, reach, painting.end / TICKS_PER_S, text, replay, capwords(painting.seed))
