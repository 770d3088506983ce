"""A studio painting, as the export panel sees it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from string import capwords
from typing import Final

import numpy as np

from ..base.language import local_name, ngettext
from ..drawing.artwork import Artwork
from ..drawing.display_list import DisplayList
from ..drawing.look import Look
from ..drawing.segments import Batch
from ..kernels.types import Floats32
from . import link
from .gallery import GALLERY
from .painting import TICKS_PER_S, Command, Kind, Painting
from .playback import Playback, first_visible_tick, segment_buffer_for
from .remix import composition_of
from .scenery import draw_bodies
from .seeds import composition_for
from .strokes import Stroke, figure, left_by_veils, strokes_in
from .sun import REFERENCE_RADIUS, furthest
from .symmetry import repeated

FRAMED_RADIUS: Final = 820.0  # A poster makes room for orbits up to this size; wider ones run off its plate.
COMET_SPREAD: Final = 1.15
FAINTEST: Final = 0.02  # A stroke that is veiled to less than this cannot be seen, and is not framed.
ROUGH: Final = 1.2  # A tolerance, in world units, that is fine enough for a frame.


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
        for _slice in slices:
            yield self._segment_buffer.take(), self._playback.tick / self._painting.end
        yield self._segment_buffer.take(), self._playback.tick / max(1, self._painting.end)

    def draw_bodies(self, drawing: DisplayList) -> None:
        draw_bodies(drawing, self._playback.studio, look_of(self._painting).scheme)


@lru_cache(maxsize=32)
def _composition_box(seed: str, remix: tuple[Command, ...]) -> Floats32:
    """The corners of a finished composition's ink, which need not lie evenly round the sun."""
    painting = Painting(seed, remix, composition_of(Painting(seed, remix)).ticks)
    return _corners(np.concatenate([batch.segments for batch, _ in PaintingReplay(painting, 1.0).run_to(1.0)]))


@lru_cache(maxsize=256)
def _stroke_box(stroke: Stroke) -> Floats32:
    style = stroke.head.style
    return _corners(repeated(figure(stroke, ROUGH).segments, style.symmetry, bool(style.mirror)))


def _corners(segments: Floats32) -> Floats32:
    return np.array([segments[:, :2].min(axis=0), segments[:, :2].max(axis=0)])


def _frame(painting: Painting, strokes: list[Stroke]) -> tuple[tuple[float, float], float]:
    """The middle and half-width of the picture. Planets paint on for ever, so they are given a circle."""
    rows, whole = composition_of(painting).rows, len(look_of(painting).copies) > 1
    flung = [stroke.head for stroke in strokes if not stroke.head.threaded]
    shown = first_visible_tick(painting.commands, painting.end)
    strokes = [stroke for stroke, left in zip(strokes, left_by_veils(strokes), strict=True) if left > FAINTEST]
    boxes = [_stroke_box(stroke) for stroke in strokes if stroke.head.threaded and stroke.end > shown]
    if rows and not flung and not whole:
        boxes.append(_composition_box(painting.seed, tuple(c for c in painting.commands[:1] if c.kind == Kind.REMIX)))
    elif rows or flung or not boxes:
        distances = [furthest(row.flight) for row in rows]
        distances += [furthest(each.flight) * (COMET_SPREAD if each.comet else 1) for each in flung]
        framed = [distance for distance in distances if distance <= FRAMED_RADIUS]
        reach = max(0.6 * REFERENCE_RADIUS, *framed) if framed else 1.6 * REFERENCE_RADIUS
        if not boxes:
            return (0.0, 0.0), reach
        boxes.append(np.array([[-reach] * 2, [reach] * 2], np.float32))
    low, high = _corners(np.concatenate(boxes))
    if whole:
        return (0.0, 0.0), max([float(np.abs([low, high]).max()), *map(_stroke_reach, strokes)])
    x, y = ((low + high) / 2).tolist()
    return (x, y), float((high - low).max()) / 2


def _stroke_reach(stroke: Stroke) -> float:
    return float(np.hypot(*figure(stroke, ROUGH).segments[:, :2].T).max()) if stroke.head.threaded else 0.0


def title_of(painting: Painting) -> str:
    return title_from(painting.name, painting.seed)


def title_from(name: str, seed: str) -> str:
    """The gallery's titles are translated. A visitor's seed words are not."""
    title = name or capwords(seed)
    return local_name(title) if name or seed in GALLERY else title


def artwork_of(painting: Painting) -> Artwork:
    strokes = list(strokes_in(painting.commands).values())
    threaded = sum(stroke.head.threaded for stroke in strokes)
    launches = len(composition_of(painting).rows) + len(strokes) - threaded
    details = []
    if launches or not threaded:
        details.append(ngettext("{count:,} launch", "{count:,} launches", launches).format(count=launches))
    if threaded:
        details.append(ngettext("{count:,} stroke", "{count:,} strokes", threaded).format(count=threaded))
    centre, reach = _frame(painting, strokes)
    text, replay = link.encode(painting, link.FILE), partial(PaintingReplay, painting)
    seconds = painting.end / TICKS_PER_S
    return Artwork(look_of(painting), details, centre, reach, seconds, text, replay, title_of(painting))
