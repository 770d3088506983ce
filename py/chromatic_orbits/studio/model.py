"""The studio's simulation. Its arithmetic is part of the link format: a change here changes every stored painting."""

import hashlib
from math import log, sqrt
from typing import Final, NamedTuple

import numpy as np

from ..base.portable_math import direction
from ..base.rng import Rng
from ..drawing.palettes import INKS
from ..drawing.segments import SegmentBuffer
from ..kernels.bodies import COLUMNS, Bodies
from ..kernels.drawing.strokes import Pens
from ..kernels.track import Track
from ..kernels.types import Floats
from ..physics.collisions import merge
from ..physics.integrators.leapfrog import Stepper
from ..physics.table import Table
from .composition import Composition
from .painting import COMET_LIFE_S, GRAINS_PER_COMET, MAX_COMETS, MAX_PLANETS, TICKS_PER_S, Command, Flight, Kind
from .strokes import Stroke, ribbon_pace
from .sun import DT, PLANET_RADIUS, SOFTENING, SUBSTEPS, SUN_GM, SUN_RADIUS
from .symmetry import repeated
from .threads import ThreadLayer

SUN: Final = 0  # Its row.
PEN: Final = 2.6
WIDEST_PEN: Final = 6.0
MERGE_BELOW_SPEED: Final = 90.0
SPARK_GRAVITY: Final = 0.6  # Artistic licence: a weaker pull spreads the strokes.
BURN_SCALE: Final = 1.2
GRAIN_FLOW: Final = 0.013
RETIRE_RADIUS: Final = 4000.0  # Beyond the corner of any screen.
FADE_PER_S: Final = -TICKS_PER_S * log(0.98)
SHOCKWAVE_S: Final = 0.9
DIGESTED: Final = ("x", "y", "vx", "vy", "radius", "share", "ink", "pen", "born", "drying")


class Shockwave(NamedTuple):
    x: float
    y: float
    ink: int
    scale: float
    start_s: float


def sky() -> Table:
    """A table that holds only the sun."""
    table = Table([*COLUMNS, *Pens.__annotations__, "symmetry", "lifts"])  # "lifts" is a tick, or 0 for never.
    table.append(1, {"m": SUN_GM, "gm": SUN_GM, "radius": SUN_RADIUS})
    return table


def add_planet(table: Table, flight: Flight, **columns: float) -> None:
    x, y, vx, vy = flight
    table.append(1, {"x": x, "y": y, "vx": vx, "vy": vy, "share": 1.0, "radius": PLANET_RADIUS, **columns})


class Studio:
    def __init__(self, seed: str, composition: Composition) -> None:
        self.table = sky()
        self._launches = 0
        self.fading = False
        self.shockwaves: list[Shockwave] = []
        self.threads = ThreadLayer()
        self._lifts: set[int] = set()  # The ticks at which ribbons' planets leave.
        self._symmetrical = False  # Some body's ink has had copies.
        self._steps = 0
        self._strokes = 0
        self._comets: list[float] = []  # The last stroke of each of the newest.
        self._rng = Rng.from_words(seed)
        self._stepper = Stepper(self.table, SOFTENING, self._collide)
        self.composition = composition
        self._segment_buffer: SegmentBuffer | None = None
        for row in composition.rows:  # Points, which never collide: neighbouring pens fly almost on top of each other.
            in_turn = self._next_ink()
            self._add_pen(row.flight, 0.0, composition.pen, in_turn if row.ink is None else row.ink)

    @property
    def tick(self) -> int:
        return self._steps // SUBSTEPS

    @property
    def time_s(self) -> float:
        return self._steps * DT

    @property
    def collisions(self) -> bool:
        return self._stepper.rule is not None

    @property
    def planets(self) -> int:
        return len(self.table) - int(np.count_nonzero(self.table["drying"])) - 1

    @property
    def still(self) -> bool:
        """Nothing is drawing. A composition's pens have finished at its last tick, though they can be made to go on."""
        finished = self.tick == self.composition.ticks and self.table["stroke"][-1] < len(self.composition.rows)
        calm = all(self.time_s - wave.start_s >= SHOCKWAVE_S for wave in self.shockwaves)
        return bool(len(self.table) == 1 or finished) and calm and not self.threads.strokes

    def digest(self) -> str:
        state = np.array([self.table[name] for name in DIGESTED]).tobytes()
        return hashlib.sha256(state + f"{self.tick} {self._rng.state}{self.threads.digest}".encode()).hexdigest()[:16]

    def apply(self, command: Command, segment_buffer: SegmentBuffer | None = None) -> None:
        if command.kind in (Kind.RIBBON, Kind.BRUSH, Kind.BRUSH_STEP):
            self.threads.apply(command, segment_buffer)
            if command.kind == Kind.RIBBON:
                self._lead_ribbon(Stroke(command))
        elif command.kind.flies:
            (self._release_comet if command.comet else self._launch)(command.flight)
            self.table["symmetry"][-(GRAINS_PER_COMET if command.comet else 1) :] = command.style.symmetry
            self._symmetrical |= command.style.symmetry > 1
        elif command.kind == Kind.LIFT:
            self.table.remove((self.table["stroke"] < len(self.composition.rows)) & (self.table["gm"] == 0))
        elif command.kind in (Kind.FADE_ON, Kind.FADE_OFF):
            self.fading = command.kind == Kind.FADE_ON
        elif command.kind in (Kind.COLLISIONS_ON, Kind.COLLISIONS_OFF):
            self._stepper.rule = self._collide if command.kind == Kind.COLLISIONS_ON else None
            self._stepper.touch()
        elif command.kind == Kind.CLEAR and segment_buffer:
            segment_buffer.clear()

    def advance(self, ticks: int, segment_buffer: SegmentBuffer | None = None) -> None:
        """However the ticks are split between calls, the result is the same."""
        self._segment_buffer = segment_buffer
        while ticks > 0:
            chunk = min(ticks, TICKS_PER_S - self.tick % TICKS_PER_S)
            if self.tick < self.composition.ticks:
                chunk = min(chunk, self.composition.ticks - self.tick)
            chunk = min([chunk, *(tick - self.tick for tick in self._lifts)])
            self._stepper.step(DT, chunk * SUBSTEPS, self._watch)
            self.threads.draw(self.tick - chunk, self.tick, segment_buffer, FADE_PER_S * self.fading)
            ticks -= chunk
            if self.tick in self._lifts:
                self._lifts.remove(self.tick)
                self.table.remove(self.table["lifts"] == self.tick)
            if self.tick == self.composition.ticks:
                self.table["flow"][self.table["stroke"] < len(self.composition.rows)] *= self.composition.afterglow
            if self.tick % TICKS_PER_S == 0:
                self._tidy()

    def _watch(self, track: Track, steps: int) -> None:
        if self._segment_buffer:
            self._segment_buffer.trace(track, steps, self.table.record(Pens), self.time_s, FADE_PER_S * self.fading)
            if self._symmetrical:
                self._repeat(self._segment_buffer)
        self._steps += steps

    def _repeat(self, segment_buffer: SegmentBuffer) -> None:
        segments = segment_buffer.latest
        symmetries = self.table["symmetry"][self.table["stroke"][1:].searchsorted(segments[:, 11]) + 1]
        for symmetry in np.flatnonzero(np.bincount(symmetries.astype(np.int32))[2:]) + 2:
            own = segments[symmetries == symmetry]
            segment_buffer.add(repeated(own, int(symmetry))[len(own) :])

    def _tidy(self) -> None:
        """Once a second, retire what has dried out or flown away."""
        bodies, pens = self.table.record(Bodies), self.table.record(Pens)
        gone = (self.time_s - pens.born) * pens.drying >= 1.0
        gone |= bodies.x * bodies.x + bodies.y * bodies.y > RETIRE_RADIUS * RETIRE_RADIUS
        if gone.any():
            self.table.remove(gone)
        self.shockwaves = [wave for wave in self.shockwaves if self.time_s - wave.start_s < SHOCKWAVE_S]

    def _next_strokes(self, count: int) -> Floats:
        self._strokes += count
        return np.arange(self._strokes - count, self._strokes, dtype=np.float64)

    def _next_ink(self) -> int:
        self._launches += 1
        return (self._launches - 1) % INKS

    def _launch(self, flight: Flight) -> None:
        if np.count_nonzero(self.table["radius"]) > MAX_PLANETS:  # The oldest bows out, so a launch always works.
            oldest = int(np.flatnonzero(self.table["radius"])[1])
            x, y, its_ink = (float(self.table[name][oldest]) for name in ("x", "y", "ink"))
            self.shockwaves.append(Shockwave(x, y, int(its_ink), 0.4, self.time_s))
            self.table.remove(np.arange(len(self.table)) == oldest)
        self._add_pen(flight, PLANET_RADIUS, PEN, self._next_ink())

    def _lead_ribbon(self, stroke: Stroke) -> None:
        """A planet with no ink of its own, which leaves with its threads. It flies its orbit as fast as they do."""
        (x, y, vx, vy), pace = stroke.head.flight, ribbon_pace(stroke.head.flight)
        self._launch((x, y, vx * pace, vy * pace))
        for name, value in (("share", pace * pace), ("flow", 0.0), ("lifts", stroke.end)):
            self.table[name][-1] = value
        self._lifts.add(stroke.end)

    def _add_pen(self, flight: Flight, radius: float, pen: float, ink: int) -> None:
        stroke = self._next_strokes(1)[0]
        add_planet(self.table, flight, radius=radius, pen=pen, ink=ink, flow=1.0, born=self.time_s, stroke=stroke)

    def _release_comet(self, flight: Flight) -> None:
        """Grains along one short curve in velocity. A sheet like that folds into veils, where a cloud would blur."""
        if len(self._comets) == MAX_COMETS:
            self.table.remove(
                (self.table["stroke"] <= self._comets.pop(0)) & (self.table["drying"] == 1 / COMET_LIFE_S)
            )
        x, y, vx, vy = flight
        along = np.arange(GRAINS_PER_COMET) / (GRAINS_PER_COMET / 2) - 1.0
        faster = 1.0 + 0.2 * along
        aside = self._rng.uniform(-0.2, 0.2) * along + self._rng.uniform(-0.1, 0.1) * along * along
        ink = self._next_ink()
        strokes = self._next_strokes(GRAINS_PER_COMET)
        self._comets.append(strokes[-1])
        self.table.append(
            GRAINS_PER_COMET,
            {
                **{"x": x, "y": y, "vx": vx * faster - vy * aside, "vy": vy * faster + vx * aside, "share": 1.0},
                "ink": np.where(along * 1.6 > np.mod(strokes * 0.618034, 1.0) * 2 - 1, (ink + 1) % INKS, ink),
                "flow": GRAIN_FLOW * (1.0 - along * along) * np.where(strokes % 50 == 0, 26.0, 1.0),
                **{"pen": 1.2, "born": self.time_s, "drying": 1 / COMET_LIFE_S, "stroke": strokes},
            },
        )

    def _collide(self, table: Table, rows: list[int]) -> list[int]:
        if rows[0] == SUN:
            for row in rows[1:]:
                self._burst([row], BURN_SCALE)
            return rows[1:]
        velocities = [(table["vx"][row], table["vy"][row]) for row in rows]
        closing = max((ax - bx) * (ax - bx) + (ay - by) * (ay - by) for ax, ay in velocities for bx, by in velocities)
        if closing >= MERGE_BELOW_SPEED * MERGE_BELOW_SPEED:
            self._burst(rows, 1.0)
            return rows
        pen_area = 0.0
        for row in rows:
            pen_area += table["pen"][row] * table["pen"][row]
        lifts = table["lifts"][rows]
        kept = {name: table[name][rows].max() for name in ("flow", "symmetry")} | {"lifts": lifts.max() * lifts.all()}
        absorbed = merge(table, rows)
        (survivor,) = set(rows) - set(absorbed)
        table["pen"][survivor] = min(WIDEST_PEN, sqrt(pen_area))
        for name, value in kept.items():
            table[name][survivor] = value
        return absorbed

    def _burst(self, rows: list[int], scale: float) -> None:
        """Sparks in the planets' inks, each carrying on with some of its planet's velocity."""
        table, rng = self.table, self._rng
        x, y = float(table["x"][rows[0]]), float(table["y"][rows[0]])
        self.shockwaves.append(Shockwave(x, y, int(table["ink"][rows[0]]), scale, self.time_s))
        count = round((16 + rng.below(11)) * scale)
        sparks = []
        for spark in range(count):
            row = rows[spark % len(rows)]
            across, down = direction((spark + rng.uniform()) / count)
            speed = scale * rng.uniform(40.0, 190.0)
            vx, vy = 0.45 * table["vx"][row] + speed * across, 0.45 * table["vy"][row] + speed * down
            pen = scale * rng.uniform(0.6, 1.3) * (table["flow"][row] > 0)
            sparks.append((vx, vy, table["ink"][row], pen, 1 / (scale * rng.uniform(0.9, 2.0)), table["symmetry"][row]))
        columns = dict(zip(("vx", "vy", "ink", "pen", "drying", "symmetry"), np.array(sparks).T, strict=True))
        shared = {"x": x, "y": y, "share": SPARK_GRAVITY, "flow": 1.2, "born": self.time_s}
        table.append(count, {**columns, **shared, "stroke": self._next_strokes(count)})
