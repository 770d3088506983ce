"""Day and night on the planets of a scene that has the Sun, and the Moon's shadow on the Earth."""

from math import tau
from typing import Final, NamedTuple

import numpy as np

from ..kernels.types import Floats
from ..physics.system import System
from .bodies import FAR
from .overlays import Annotator
from .projection import position_of

SMALLEST_PX: Final = 10  # A globe's radius.
BANDS: Final = 36
TURNS: Final = np.linspace(0, tau, 73)[:, None]
SHADE: Final = "#05040c"


class Globe(NamedTuple):
    centre: Floats
    radius: float

    @classmethod
    def of(cls, system: System, body: int | str) -> "Globe":
        found = system.body(body)
        return cls(np.array(position_of(system, found.id)), found.radius)

    def lit_by(self, offsets: Floats, axis: Floats) -> Floats:
        """Where rays along the axis, this far from the middle, meet it. One that passes by is brought to its edge."""
        squared, edge = (offsets * offsets).sum(axis=1, keepdims=True), self.radius**2
        points: Floats = offsets * np.sqrt(edge / np.maximum(squared, edge))
        points -= axis * np.sqrt(np.maximum(edge - squared, 0))
        return points

    def seen(self, overlay: Annotator, points: Floats) -> Floats:
        """Points of its surface, as x and y in the picture. Those on its far side are brought to its outline."""
        projection = overlay.projection
        offsets = np.array(projection.across(*points.T))
        hidden = np.dot(points, projection.axes[2]) < 0
        offsets *= projection.scale * np.where(hidden, self.radius / (np.hypot(*offsets) + 1e-9 * self.radius), 1.0)
        offsets += np.array(overlay.place(*self.centre))[:, None]
        return offsets


def draw_sunlight(overlay: Annotator, system: System) -> None:
    """Only on globes that are large enough to show it."""
    names = system.names
    if not system.units or "Sun" not in names.values():
        return
    sizes = system.radius * overlay.projection.scale
    for body in system.ids[(sizes > SMALLEST_PX * overlay.px) & (sizes < FAR)].tolist():
        if names.get(body, "Sun") != "Sun":
            sun, globe = Globe.of(system, "Sun"), Globe.of(system, body)
            if sum(map(abs, overlay.place(*globe.centre))) < FAR:
                _draw_night(overlay, sun, globe)
                if names[body] == "Earth" and "Moon" in system:
                    _draw_shadow(overlay, sun, Globe.of(system, "Moon"), globe)


def _draw_night(overlay: Annotator, sun: Globe, globe: Globe) -> None:
    """It darkens by bands as the Sun gets lower, and most where the Sun has set."""
    axis = _unit(globe.centre - sun.centre)
    circle, x, y = _circle_round(axis), *overlay.place(*globe.centre)
    size = globe.radius * overlay.projection.scale + 0.5 * overlay.px
    disc = [[x], [y]] + size * np.hstack([np.cos(TURNS), np.sin(TURNS)]).T
    for band, radius in enumerate(globe.radius * np.sin(np.linspace(0.35, tau / 4, BANDS)), 1):
        points = globe.lit_by(radius * circle, axis)
        brighter = (
            globe.seen(overlay, points) if (np.dot(points, overlay.projection.axes[2]) > 0).any() else disc[:, :0]
        )
        _shade(overlay, np.hstack([disc, [[np.nan], [np.nan]], brighter]), 0.55 if band == BANDS else 0.9 / BANDS)


def _draw_shadow(overlay: Annotator, sun: Globe, moon: Globe, earth: Globe) -> None:
    """The penumbra deepens toward the middle, where the eclipse is total or annular."""
    axis = _unit(moon.centre - sun.centre)
    to_moon, beyond = float((moon.centre - sun.centre) @ axis) or 1.0, float((earth.centre - moon.centre) @ axis)
    middle = moon.centre + beyond * axis - earth.centre
    penumbra = moon.radius + beyond * (sun.radius + moon.radius) / to_moon
    if beyond <= 0 or middle @ middle > (earth.radius + penumbra) ** 2:
        return
    umbra = abs(moon.radius - (beyond - earth.radius) * (sun.radius - moon.radius) / to_moon)
    circle = _circle_round(axis)
    for band, radius in enumerate(np.linspace(penumbra, umbra, BANDS), 1):
        outline = earth.seen(overlay, earth.lit_by(middle + radius * circle, axis))
        _shade(overlay, outline, 1.0 if band == BANDS else (0.3 + 2.6 * band / BANDS) / BANDS)
    spot = earth.lit_by(middle[None], axis)[0]
    if middle @ middle < earth.radius**2 and np.dot(spot, overlay.projection.axes[2]) > 0:
        overlay.line(*overlay.place(*np.array([moon.centre, earth.centre + spot]).T), 0.6, dash=(2, 4))


def _shade(overlay: Annotator, outline: Floats, opacity: float) -> None:
    overlay.line(outline[0], outline[1], 0.0)
    overlay.drawing.style(fillStyle=SHADE, globalAlpha=opacity)
    overlay.drawing.op("fill", "evenodd")


def _unit(vector: Floats) -> Floats:
    return vector / (float(np.sqrt(vector @ vector)) or 1.0)


def _circle_round(axis: Floats) -> Floats:
    level = _unit(np.array([-axis[1], axis[0], 0.0]))
    circle: Floats = np.cos(TURNS) * level + np.sin(TURNS) * np.cross(axis, level)
    return circle
