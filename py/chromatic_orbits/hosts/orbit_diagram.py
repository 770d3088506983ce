"""A quick diagram of a system's orbits, with names and a scale. It leaves the system as it is."""

from contextlib import suppress
from typing import Final, NamedTuple

import numpy as np

from ..base.clock import Deadline
from ..base.errors import InputError
from ..base.markup import escaped
from ..drawing.look import Look
from ..kernels.types import Floats
from ..physics.system import System
from ..viewer.formatting import figure, round_length
from ..viewer.menu import SECONDS_PER_ORBIT, natural_pace
from ..viewer.tints import in_turn, nearest_inks

SIDE: Final = 380  # Of a panel, in pixels.
MOST_ORBITS: Final = 64
MOST_FOLLOWED: Final = 12
MOST_DOTS: Final = 4000
RULING_SHARE: Final = 0.8  # Beside a body with this much of the mass, orbits are near enough conics.
POINTS: Final = 160  # On a conic.
STEPS, PATIENCE_S = 600, 0.5  # For paths that have to be integrated.
INNER: Final = 1 / 12  # Orbits that are smaller than this part of the whole get a panel of their own.
PALETTE: Final = Look().scheme


class Figures(NamedTuple):
    """Places have three rows: x, y and z."""

    places: Floats  # Of the bodies that are drawn one by one, heaviest first.
    names: list[str]
    colours: list[str]
    radii: list[float]  # In pixels.
    paths: list[Floats]
    dots: Floats  # The rest.


@np.errstate(all="ignore")
def diagram_of(system: System) -> str:
    figures = _figures(system)
    middle, reach = _frame(figures)
    panels = [_panel(figures, system, middle, reach, 1, "From above" if system.dimensions == 3 else "")]
    sizes = [float(np.nanmax(np.abs(path - figures.places[:, :1]), initial=0)) for path in figures.paths]
    if len(inner := [size for size in sizes if 0 < size < INNER * reach]) > 1:
        panels.append(_panel(figures, system, figures.places[:, 0], max(inner), 1, "The inner orbits"))
    elif system.dimensions == 3:
        panels.append(_panel(figures, system, middle, reach, 2, "Edge on"))
    width = len(panels) * (SIDE + 4) - 4
    placed = "".join(
        f'<svg x="{k * (SIDE + 4)}" width="{SIDE}" height="{SIDE}">{p}</svg>' for k, p in enumerate(panels)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{SIDE}" viewBox="0 0 {width} {SIDE}"'
        f' font-family="system-ui, sans-serif" font-size="11">{placed}</svg>'
    )


def _figures(system: System) -> Figures:
    masses, everyone, dust = system.m, np.array([system.x, system.y, system.z]), system.dust
    rows = np.argsort(-masses, kind="stable")
    if len(rows) > MOST_ORBITS:  # Of a crowd, only the named and those that stand out.
        heavy = rows[:MOST_FOLLOWED][masses[rows[:MOST_FOLLOWED]] > 12 * np.median(masses)]
        rows = rows[np.isin(rows, heavy) | np.isin(system.ids[rows], list(system.names)[:MOST_FOLLOWED])]
    dots = np.concatenate([np.delete(everyone, rows, axis=1), [dust.x, dust.y, dust.z]], axis=1)
    if len(rows) and masses.max() > RULING_SHARE * masses.sum():
        paths = [np.empty((3, 0)), *_conics(system, rows[1:], everyone)]
    else:
        paths = _integrated(system, rows) if 0 < len(system) <= MOST_FOLLOWED else []
    inks = nearest_inks(in_turn(0, len(system))[rows]).astype(int).tolist()
    shares = (masses[rows] / (masses.max(initial=0) or 1)).tolist()
    colours = [
        PALETTE.sun if mass > 0.5 * masses.sum() else PALETTE.inks[k]
        for mass, k in zip(masses[rows], inks, strict=True)
    ]
    names = [system.names.get(body, "") for body in system.ids[rows].tolist()]
    radii = [2.2 + 3 * share ** (1 / 3) for share in shares]
    return Figures(everyone[:, rows], names, colours, radii, paths, dots[:, :: 1 + dots.shape[1] // MOST_DOTS])


def _conics(system: System, rows: np.ndarray, everyone: Floats) -> list[Floats]:
    """The orbit that each would keep round its primary. An open one is drawn to twice the body's distance."""
    if not len(rows):
        return []
    orbit = system.elements(system.ids[rows])
    e, latus, now = orbit.e, orbit.nearest * (1 + orbit.e), np.radians(orbit.anomaly_deg)
    sweep = np.linspace(-1, 1, POINTS)[:, None]
    closed = 2 * np.arctan2(np.sqrt(1 + e) * np.sin(sweep * np.pi / 2), np.sqrt(1 - e) * np.cos(sweep * np.pi / 2))
    furthest = np.maximum(2 * latus / (1 + e * np.cos(now)), 6 * orbit.nearest)
    anomalies = np.vstack([now, np.where(e < 1, closed, sweep * np.arccos((latus / furthest - 1) / e))])
    periapsis, node, tilt = np.radians([orbit.periapsis_deg, orbit.node_deg, orbit.inclination_deg])
    if system.dimensions == 2:
        periapsis, node = np.where(orbit.clockwise, -periapsis, periapsis), 0 * node
    r, angle = latus / (1 + e * np.cos(anomalies)), periapsis + anomalies
    flat = r * (np.cos(angle) + 1j * np.sin(angle) * np.cos(tilt)) * np.exp(1j * node)
    points = np.array([flat.real, flat.imag, r * np.sin(angle) * np.sin(tilt)])
    points = np.where(system.pinned[rows], np.nan, points[:, 1:] - points[:, :1] + everyone[:, None, rows])
    return list(points.transpose(2, 0, 1))


def _integrated(system: System, rows: np.ndarray) -> list[Floats]:
    """A lap or two ahead under gravity alone, seen from the centre of mass."""
    twin = System(system.G, system.softening, clamp=system.clamp, collisions="none", dimensions=3)
    twin.add(**{field: getattr(system, field) for field in ("m", "x", "y", "z", "vx", "vy", "vz", "pinned", "pulls")})
    drift = np.array(twin.centre_of_mass()[3:])[:, None] * (not twin.pinned.any())
    places, deadline = [np.array([twin.x, twin.y, twin.z])], Deadline(PATIENCE_S)
    with suppress(InputError):
        twin.dt = 2 * SECONDS_PER_ORBIT * (natural_pace(twin) or 1.0) / STEPS
        while len(places) <= STEPS and not deadline.passed and twin.step(1, within=deadline.left):
            places.append(np.array([twin.x, twin.y, twin.z]) - drift * twin.t)
    return list(np.array(places).transpose(2, 1, 0)[rows])


def _frame(figures: Figures) -> tuple[Floats, float]:
    """The middle and the half-width. A path may take the frame to a few times the bodies' own spread."""
    dots = np.percentile(figures.dots, [1, 99], axis=1).T if figures.dots.size else figures.dots
    bodies = np.concatenate([figures.places, dots], axis=1)
    middle = (bodies.min(axis=1) + bodies.max(axis=1)) / 2
    points = np.concatenate([bodies, *figures.paths], axis=1)
    points = points[:, (np.abs(points - middle[:, None]) <= 250 * np.ptp(bodies, axis=1).max()).all(axis=0)]
    return (points.min(axis=1) + points.max(axis=1)) / 2, float(np.ptp(points, axis=1).max()) / 2 or 1.0


def _panel(figures: Figures, system: System, middle: Floats, reach: float, up: int, heading: str) -> str:
    scale, text = 0.41 * SIDE / reach, f'fill="{PALETTE.lettering}"'

    def seen(points: Floats) -> list[list[float]]:
        pixels = SIDE / 2 + (points - middle[:, None])[[0, up]].T * [scale, -scale]
        kept: list[list[float]] = pixels[np.isfinite(pixels).all(axis=1)].clip(-1e6, 1e6).tolist()
        return kept

    dots = "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in seen(figures.dots) if 0 < x < SIDE and 0 < y < SIDE)
    parts = [f'<rect width="{SIDE}" height="{SIDE}" rx="8" fill="{PALETTE.ground}"/>']
    parts.append(
        f'<path d="{dots}" stroke="{PALETTE.inks[-1]}" stroke-width="1.5" stroke-linecap="round" opacity=".7"/>'
    )
    for path, colour in zip(figures.paths, figures.colours, strict=False):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in seen(path))
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-linejoin="round" opacity=".65"/>'
        )
    labels: list[tuple[float, float, float]] = []  # Left, right and baseline.
    discs, names = [], []
    for (x, y), name, colour, radius in zip(seen(figures.places), *figures[1:4], strict=True):
        discs.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>')
        name = name[:24]
        left = x + radius + 3 if x + 10 + 6.2 * len(name) < SIDE else x - radius - 3 - 6.2 * len(name)
        right = left + 6.2 * len(name)
        if name and not any(left < r + 8 and right > l - 12 and abs(y - b) < 13 for l, r, b in labels):  # noqa: E741
            labels.append((left, right, y))
            names.append(f'<text x="{left:.1f}" y="{y - 4:.1f}" {text}>{escaped(name)}</text>')
    length = round_length(0.25 * SIDE / scale)
    words = f"{figure(length)} {system.units.length if system.units else ''}"
    parts += [*reversed(discs), *names, f'<g opacity=".6"><text x="14" y="22" {text}>{heading}</text>']
    parts.append(f'<path d="M14 {SIDE - 14}h{length * scale:.1f}" stroke="{PALETTE.lettering}"/>')
    return "".join([*parts, f'<text x="14" y="{SIDE - 20}" {text}>{escaped(words)}</text></g>'])
