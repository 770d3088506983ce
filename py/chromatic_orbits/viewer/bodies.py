"""Draws the bodies: a crowd as ink, and over it the major bodies and their trails."""

from functools import lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from ..drawing.display_list import DisplayList, Mark, Tints
from ..drawing.look import PAINTED_AREA
from ..drawing.palettes import INKS, Palette, rgb
from ..kernels.drawing.marks import DISC, GLOW, RING, STAR_COLOUR, SUN_COLOUR
from ..kernels.drawing.trails import Style
from ..physics.units import factor
from .projection import Projection, positions_in
from .run import Run
from .settings import Settings
from .tints import LAST, nearest_inks
from .trail_buffer import TrailBuffer

TRAIL_POINTS: Final = 10_000  # For all the trails of one frame.
HALOED: Final = 20  # More trails than this are drawn plain, for speed.
SHADES: Final = 41
FAR: Final = 1e5  # Picture units. What lies beyond is not drawn, and what is larger is drawn no larger.
SUN_MASS_RATIO: Final = 4  # The heaviest body is a sun if it has this many times the next one's mass.
STAR_SHARE: Final = 0.15  # A body shines if it has this much of the heaviest's mass.
LIGHTEST_STAR: Final = 0.01  # Solar masses.
SHADED_FROM: Final = 14.0  # Picture units.
CORE_RADIUS, CORE_WEIGHT = 5.5, 60.0
DEPTH_OF_DOUBLE_SIZE: Final = 900.0  # Picture units. A mark that is not to scale looks larger when it is nearer.
AS_GIVEN: Final = (1, 0, 0, 1, 0, 0)  # The transform of points that are already placed.
GHOSTS: Final = 26
GHOST_GAP_S: Final = 1 / 12
PAPER_COLOURS: Final = ["#1d3fb0", "#8fe8a0", "#1d1a20"]  # The outline, a small body, and one that pulls.


class BodyMark(NamedTuple):
    """A major body as it appears in the picture."""

    id: int
    x: float
    y: float
    size: float  # Never less than can be seen.
    ink: int
    shines: bool
    mass: float = 0.0
    core: bool = False  # A point at the heart of a crowd, as in a galaxy.


def body_marks(run: Run, projection: Projection, px: float) -> list[BodyMark]:
    system, ids = run.system, run.majors
    if not ids:
        return []
    rows = system.ids.searchsorted(ids)
    masses = system.m[rows]
    first, second = [*sorted(masses.tolist(), reverse=True), 0.0][:2]
    shares = masses / (first or 1.0)
    shines = (shares >= STAR_SHARE) & (first > 0.02 * system.m.sum())
    if system.units:
        shines &= masses >= LIGHTEST_STAR * factor("Msun", "mass", system.units)
    position = [column[rows] for column in positions_in(system, system.dimensions)]
    depths = projection.depth(*position)
    least = (
        px
        * np.maximum(1.9 + 3.6 * shares**0.2, 3.0 if run.small else 0.0)
        * (1 + np.clip(depths / DEPTH_OF_DOUBLE_SIZE, -0.35, 0.45))
    )
    sizes = np.maximum(system.radius[rows] * projection.scale, least).clip(0, FAR)
    inks = nearest_inks(run.tints_of(ids)).astype(int)
    inks[shines & (first > SUN_MASS_RATIO * second) & (masses == first)] = SUN_COLOUR
    cores = shines & (system.radius[rows] == 0) & (not run.small)
    inks[cores] = SUN_COLOUR
    if run.style.spectral:
        inks[inks != SUN_COLOUR] = STAR_COLOUR
    columns = (*projection.place(*position), sizes, inks, shines, masses, cores)
    majors = [*map(BodyMark._make, zip(ids, *(column.tolist() for column in columns), strict=True))]
    if system.dimensions == 3:  # The nearer hides the further, but from afar a moon does not hide its planet.
        depths = depths + 12 * px * masses.argsort(kind="stable").argsort() / len(masses)
        majors = [majors[at] for at in np.argsort(depths, kind="stable")]
    return [mark for mark in majors if abs(mark.x) + abs(mark.y) < FAR]


def distinct(marks: list[BodyMark], selected: int, px: float) -> list[BodyMark]:
    """Without those that lie on a heavier one, as the Moon does on the Earth from afar, unless they are selected."""
    kept: list[BodyMark] = []
    for mark in sorted(marks, key=lambda mark: (mark.id != selected, -mark.mass)):
        if all(abs(mark.x - other.x) + abs(mark.y - other.y) > 4 * px for other in kept):
            kept.append(mark)
    return kept


def draw_major_bodies(
    drawing: DisplayList,
    run: Run,
    projection: Projection,
    palette: Palette,
    px: float,
    cores: bool = True,
    planets: bool = True,
) -> list[BodyMark]:
    majors, glows, discs = body_marks(run, projection, px), list[Mark](), list[Mark]()
    if run.style.outlined:
        for body, x, y, size, *_ in majors:
            discs += [(x, y, size, 1.0, 1 + run.system.body(body).pulls, DISC), (x, y, size, 1.0, 0, RING)]
        drawing.marks(discs, PAPER_COLOURS)
        return majors
    shown = [mark for mark in majors if (cores or not mark.core) and (planets or mark.shines)]
    for _, x, y, size, ink, shines, *_ in shown:
        halo = min(size, 26 * px)
        if ink == SUN_COLOUR:
            glows += [(x, y, size + 5 * halo, 0.3, 1, GLOW), (x, y, size + 2.6 * halo, 0.8, 0, GLOW)]
            glows.append((x, y, size + 1.2 * halo, 1.0, SUN_COLOUR, GLOW))
        else:
            strength = 0.85 if shines else 0.25 if size > SHADED_FROM else 0.7
            glows.append((x, y, size + (5.0 if shines else 2.8) * halo, strength, ink, GLOW))
        discs.append((x, y, size, 1.0, ink, DISC))
        if ink != SUN_COLOUR and not palette.on_paper:
            discs.append((x, y, size * (0.86 if shines else 1), 0.85 if shines else 0.3, STAR_COLOUR, DISC))
        if size > SHADED_FROM and not (palette.on_paper or (shines and ink != SUN_COLOUR)):
            drawing.marks(glows + discs, palette.mark_colours)  # What lies behind it, before it is shaded.
            glows, discs = [], []
            _shade_limb(drawing, x, y, size, ink, palette)
    drawing.marks(discs if palette.on_paper else glows + discs, palette.mark_colours)
    return majors


def _shade_limb(drawing: DisplayList, x: float, y: float, size: float, ink: int, palette: Palette) -> None:
    """A large flat disc would outshine the scene."""
    sun = ink == SUN_COLOUR
    drawing.op("save")
    drawing.disc(x, y, size, palette.inks[0] if sun else palette.ground, 1.0 if sun else 0.62)
    drawing.op("clip")
    glows: list[Mark] = [(x, y, reach * size, 1.0 if sun else 0.3, ink, GLOW) for reach in (1.6, 2.2, 3.0)]
    drawing.marks(glows, palette.mark_colours)
    drawing.op("restore")


def draw_ghosts(
    drawing: DisplayList, run: Run, trails: TrailBuffer, settings: Settings, projection: Projection
) -> None:
    """The Paper look's trail: outlines left at even times, which fade where they are."""
    system, gap = run.system, GHOST_GAP_S * run.scene.pace * max(1, settings.trail) / Settings.trail
    times = (system.t // gap - np.arange(GHOSTS)[::-1]) * gap
    times = times[times >= trails.since(times[0])[0][0]]
    x, y = trails.seen(run, settings.follow, projection, trails.at(times))[:2]
    opacities = (0.5 * (1 - (system.t - times) / (GHOSTS * gap)) ** 2).tolist()
    ghosts: list[Mark] = []
    for column, body in enumerate(trails.tracked.ids):
        if body in system and not system.body(body).pinned:
            size = min(system.body(body).radius * projection.scale, FAR)
            for ghost in zip(x[:, column].tolist(), y[:, column].tolist(), opacities, strict=True):
                if abs(ghost[0]) + abs(ghost[1]) < FAR:
                    ghosts += [(*ghost[:2], size, 0.5 * ghost[2], 1, DISC), (*ghost[:2], size, ghost[2], 0, RING)]
    drawing.marks(ghosts, PAPER_COLOURS)


def draw_trails(
    drawing: DisplayList,
    run: Run,
    trails: TrailBuffer,
    settings: Settings,
    projection: Projection,
    half: tuple[float, float],
    px: float,
    bold: float,
) -> None:
    """`half` is half the picture's width and height."""
    pace, ids, palette = run.scene.pace, trails.tracked.ids, settings.look.scheme
    tints = run.tints_of([max(0, body) for body in ids]) / LAST
    tints[0] = -1.0
    width, glide = (7.5, 0.28 / pace) if run.style.spectral else (2.0 * bold * px**0.6, 0.0)
    style = Style(trails.reach_back(settings.trail * pace), glide, *half, min(2500, TRAIL_POINTS // len(ids)))
    halo = [] if palette.on_paper or len(ids) > HALOED else [(width + 11.0, 0.045), (width + 4.0, 0.11)]
    passes = [*halo, (width, 1.0 if run.small else 0.45)]
    drawing.trails(trails.points(run, settings.follow, projection, tints, style), gradient(palette.inks), passes)


@lru_cache(maxsize=8)
def gradient(inks: tuple[str, ...]) -> list[str]:
    channels, places = np.array([rgb(ink) for ink in inks]).T, np.linspace(0, INKS - 1, SHADES)
    shades = np.array([np.interp(places, range(INKS), channel) for channel in channels]).T
    return ["#" + bytes(shade).hex() for shade in np.round(255 * shades).astype(np.uint8)]


def ink_crowd(drawing: DisplayList, run: Run, projection: Projection, px: float) -> float:
    """Scatter the bodies that are not major bodies, and the dust. Return the load to develop the ink for."""
    system = run.system
    others = len(system) - len(run.majors)
    # Zooming in thins a crowd out, so each member grows and brightens to make up for it.
    crowding = (others + len(system.dust)) * min(1.0, (450 / (projection.scale * run.scene.reach)) ** 2)
    radius = min(2.6, max(0.85, 8.0 * max(1.0, crowding) ** -0.21)) * px**0.5
    weight = min(1.6, 90.0 * max(1.0, crowding) ** -0.46)

    def scatter(crowd: Any, tints: Tints) -> None:
        placed = projection.place(*positions_in(crowd, system.dimensions))
        x, y = (column.clip(-FAR, FAR).astype(np.float32) for column in placed)
        drawing.points(x, y, tints, AS_GIVEN, radius, weight)

    if others:
        scatter(system, run.tints_of(system.ids))
    if system.dimensions == 3:
        scatter(system.dust, run.dust_tints)
    else:  # The painter can place these itself, which spares several passes over them.
        grains = system.dust.grains
        origin = projection.place(grains.origin_x, grains.origin_y)
        step = grains.length * projection.scale
        place = (*projection.across(step, 0.0), *projection.across(0.0, step), *origin)
        if max(map(abs, place)) < 1e30:
            drawing.points(grains.x, grains.y, run.dust_tints, place, radius, weight)
    # The browser may show the ink and the overlay a frame apart, so a core goes in the ink, with its stars.
    if cores := [(mark.x, mark.y) for mark in body_marks(run, projection, px) if mark.core]:
        x, y = np.array(cores, np.float32).T.copy()
        drawing.points(x, y, np.zeros(len(cores), np.uint8), AS_GIVEN, CORE_RADIUS * px, CORE_WEIGHT)
    return 0.5 * PAINTED_AREA
