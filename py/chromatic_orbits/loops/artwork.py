"""Inks the poster of a date: a ribbon for each planet, lines of sight, and a dial of the ecliptic round them."""

from collections.abc import Iterator
from functools import partial
from math import ceil, log, tau
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..base.language import _, local_date, ngettext
from ..drawing.artwork import Artwork
from ..drawing.display_list import DisplayList, Mark
from ..drawing.segments import WEIGHTS, Batch, SegmentBuffer
from ..kernels.drawing.marks import DISC, GLOW, STAR_COLOUR, SUN_COLOUR
from ..kernels.drawing.strokes import Nib, Pens
from ..kernels.track import Track
from ..kernels.types import Floats32
from .document import Loops, link_to
from .paths import Points, paths_from

SECONDS: Final = 12.0
RIM: Final = 400.0
DIAL: Final = RIM + 12
DIAL_INK: Final = 3
INNER_PLANETS: Final = 2
ROWS_PER_SLICE: Final = 2000


class Ring(NamedTuple):
    """Where one planet is drawn. Each has its own scale, or the near ones would be a speck."""

    distances: tuple[float, float]  # Its least and greatest from the Earth, in AU,
    radii: tuple[float, float]  # and the same on the poster.
    years: float  # After which its loops come round to nearly the same figure.
    threads: int  # In its ribbon, while that figure has been drawn no more than once.
    spread: float  # Across the threads, the smaller of its orbit and the Earth's shrinks by this part.
    far_flow: float  # How much of its ink is left where it is farthest.

    def mapped(self, motion: Points) -> Points:
        """Places and velocities from the Earth, in world units with y down. Directions stay true."""
        (place, velocity), (nearest, farthest), (inner, outer) = motion, self.distances, self.radii
        distance, slope = abs(place), (outer - inner) / log(farthest / nearest)  # A logarithm opens up the loops.
        radius, outward = inner + slope * np.log(distance / nearest), place / distance
        parts = velocity * outward.conj() / distance  # Away from the Earth, and across.
        mapped: Points = np.array([radius + 0j, slope * parts.real + 1j * radius * parts.imag]) * outward
        return mapped.conj()

    def dim_with_distance(self, segments: Floats32) -> None:
        """As in the sky, a planet is brightest in its loop, where it is nearest."""
        inner, outer = self.radii
        far = (np.hypot(segments[:, [0, 4]], segments[:, [1, 5]]) - inner) / (outer - inner)
        segments[:, WEIGHTS] *= 1.5 - (1.5 - self.far_flow) * far.clip(0, 1)


RINGS: Final = (
    Ring((0.55, 1.45), (24.0, 88.0), 7.0, 1, 0.0, 0.3),
    Ring((0.26, 1.74), (84.0, 172.0), 8.0, 8, 0.22, 0.22),
    Ring((0.37, 2.68), (150.0, 252.0), 15.0, 9, 0.4, 0.22),
    Ring((3.95, 6.45), (248.0, 330.0), 11.9, 14, 0.75, 0.9),
    Ring((8.0, 11.1), (326.0, RIM), 29.5, 12, 0.7, 0.8),
)


def artwork_of(loops: Loops, titled: bool = False) -> Artwork:
    """If the sheet is `titled` with other words, the dates go among the details."""

    def span(short: bool) -> str:
        return " – ".join(local_date(day.year, day.month, day.day, short) for day in (loops.first, loops.last))

    details = [span(short=True) if titled else _("Seen from the Earth")]
    details.append(ngettext("{count:,} day", "{count:,} days", loops.days).format(count=loops.days))
    replay, title = partial(LoopsReplay, loops), span(short=False)
    return Artwork(loops.look, details, (0.0, 0.0), RIM, SECONDS, link_to(loops), replay, title, dated=False)


class LoopsReplay:
    def __init__(self, loops: Loops, tolerance: float) -> None:
        self._loops, self._paths = loops, paths_from(str(loops.first), loops.days)
        self._segments = SegmentBuffer(Nib(1.0, 0.0, tolerance, 64))
        self._row, self._rows = 0, self._paths.earth.shape[1] - 1
        self._ink_dial()
        self._ink_earlier_loops()

    @property
    def load(self) -> float:
        return self._segments.load

    def run_to(self, part: float) -> Iterator[tuple[Batch, float]]:
        while True:
            end = min(round(part * self._rows), self._row + ROWS_PER_SLICE)
            if end > self._row:
                self._ink_ribbons(slice(self._row, end + 1))
                self._ink_lines_of_sight(range(self._row + bool(self._row), end + 1))
            seconds, self._row = SECONDS * max(0, end - self._row) / self._rows, max(end, self._row)
            yield self._segments.take()._replace(seconds=seconds), self._row / self._rows
            if self._row >= round(part * self._rows):
                return

    def draw_bodies(self, drawing: DisplayList) -> None:
        """The Earth in the middle, the Sun on the dial, and the planets where they have got to."""
        paths, palette = self._paths, self._loops.look.scheme
        earth = paths.earth[:, self._row]
        bodies = [(0j, 3.2, STAR_COLOUR), (-(DIAL + 6) * earth[0].conj() / abs(earth[0]), 6.0, SUN_COLOUR)]
        for ink, planet in enumerate(paths.planets):
            bodies.append((RINGS[ink].mapped(planet[:, self._row] - earth)[0], 3.6, ink))
        marks: list[Mark] = []
        for place, size, colour in bodies:
            x, y = float(place.real), float(place.imag)
            marks.append((x, y, size, 1.0, colour, DISC))
            if not palette.on_paper:
                marks += [(x, y, 5 * size, 0.85, colour, GLOW), (x, y, 0.75 * size, 0.8, STAR_COLOUR, DISC)]
        drawing.marks(marks, palette.mark_colours)

    def _ink_ribbons(self, rows: slice) -> None:
        earth = self._paths.earth[:, rows, None]
        for ink, (planet, ring) in enumerate(zip(self._paths.planets, RINGS, strict=True)):
            laps = max(1.0, self._loops.days / 365.25 / ring.years)
            count = max(1, round(ring.threads / laps**1.3))
            inward = np.arange(count) / ring.threads
            own, shrunk = planet[:, rows, None], 1 - ring.spread * inward
            motion = ring.mapped(own * shrunk - earth if ink < INNER_PLANETS else own - earth * shrunk)
            widths = np.where(inward, 0.3, 0.62) / laps**0.4
            self._trace(motion, ink, widths, (1 - 0.8 * inward) * np.where(inward, 0.7, 1.3) / laps**0.3, 100 * ink)
            ring.dim_with_distance(self._segments.latest)

    def _ink_earlier_loops(self) -> None:
        """Faintly, the rest of any figure that the days are too few to complete."""
        missing = [365.25 * ring.years - self._loops.days for ring in RINGS]
        if max(missing) < 1:
            return
        earlier = paths_from(str(self._loops.first), -ceil(max(missing)))
        for ink, (planet, days) in enumerate(zip(earlier.planets, missing, strict=True)):
            if days >= 1:
                motion = RINGS[ink].mapped((planet - earlier.earth)[:, ceil(days) :: -1, None])
                self._trace(motion, ink, 0.34, 0.62, 1000 + ink)
                RINGS[ink].dim_with_distance(self._segments.latest)

    def _ink_lines_of_sight(self, rows: range) -> None:
        """From the Earth to each planet at even times. They fill out a short span, and would drown a long one."""
        days, paths = self._loops.days, self._paths
        if days > 4 * 365:
            return
        every = max(1, round(max(1.0, days / 150) / paths.step_days))
        chosen = [row for row in rows if row % every == 0]
        for ink, planet in enumerate(paths.planets if chosen else ()):
            ends = RINGS[ink].mapped((planet - paths.earth)[:, chosen])[0]
            self._rule(12 * ends / abs(ends), ends, ink, 0.24, 0.5 * min(1.0, 100 / days) ** 0.3, 2000)

    def _ink_dial(self) -> None:
        """Degrees of the ecliptic from the March equinox, on the right, with a long tick between the zodiac's signs."""
        turns: Points = np.exp(1j * tau * np.arange(1441) / 1440)[:, None]
        self._trace(np.array([turns, 1j * turns]) * [DIAL, DIAL + 12], DIAL_INK, 0.3, 0.6, 3000)
        degrees = np.arange(360)
        lengths = np.where(degrees % 30, np.where(degrees % 5, 3.5, 7.0), 18.0)
        ticks = turns[:-1:4, 0]
        self._rule(ticks * DIAL, ticks * (DIAL + lengths), DIAL_INK, 0.3, 0.8, 4000)

    def _rule(self, starts: Points, ends: Points, ink: int, width: float, flow: float, stroke: int) -> None:
        self._trace(np.array([[starts, ends], [ends - starts] * 2]), ink, width, flow, stroke)

    def _trace(self, motion: Points, ink: int, width: ArrayLike, flow: ArrayLike, first_stroke: int) -> None:
        """One stroke for each column of a motion of shape (2, rows, columns)."""
        (place, velocity), (rows, count) = motion, motion.shape[1:]
        track = Track(*(part.ravel().copy() for part in (place.real, place.imag, velocity.real, velocity.imag)))
        columns = (ink, width, flow, -1.0, 0.0, first_stroke + np.arange(count))  # Born before it starts: no taper.
        self._segments.trace(track, rows - 1, Pens(*(np.full(count, each, np.float64) for each in columns)), 0.0)
