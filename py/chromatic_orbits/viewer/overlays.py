"""What is drawn over the sky to explain it."""

from collections.abc import Sequence
from math import atan2, cos, hypot, radians, sin, tau
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.language import _
from ..drawing.display_list import MONO, SANS, DisplayList
from ..drawing.palettes import Palette
from ..physics.elements import Elements
from .bodies import FAR, BodyMark
from .formatting import figure
from .projection import Projection, Vector, cross, motion_of, plus, position_of
from .run import Run
from .settings import CENTRE
from .trail_buffer import TrailBuffer

SWEEPS: Final = 12
SWEEP_POINTS: Final = 96


class Annotator(NamedTuple):
    """Draws in the picture's units, with lines and letters that keep their size on the screen."""

    drawing: DisplayList
    palette: Palette
    projection: Projection
    px: float

    def place(self, *position: Any) -> tuple[Any, Any]:
        return self.projection.place(*position)

    def line(
        self, x: Any, y: Any, opacity: float, colour: str = "", width: float = 1.0, dash: Sequence[float] = ()
    ) -> None:
        points = np.column_stack([x, y]).clip(-FAR, FAR)
        dashes = [self.px * part for part in dash] if np.nanmax(np.abs(points), initial=0) < FAR / 20 else []
        self.drawing.line(points, colour or self.palette.lettering, width * self.px, opacity, dashes)

    def circle(self, x: float, y: float, radius: float, opacity: float, **style: Any) -> None:
        turns = np.linspace(0, tau, 97)
        self.line(x + radius * np.cos(turns), y + radius * np.sin(turns), opacity, **style)

    def cross(self, x: float, y: float, arm: float, opacity: float) -> None:
        arm *= self.px
        self.line([x - arm, x + arm], [y, y], opacity)
        self.line([x, x], [y - arm, y + arm], opacity)

    def arrow(self, x: float, y: float, dx: float, dy: float, colour: str = "") -> None:
        if (length := hypot(dx, dy)) > 2 * self.px:
            angle, barb = atan2(dy, dx), min(8 * self.px, 0.5 * length)
            barbs = [(x + dx - barb * cos(angle + side), y + dy - barb * sin(angle + side)) for side in (0.45, -0.45)]
            self.line([x, x + dx], [y, y + dy], 0.95, colour, 1.6)
            xs, ys = zip(barbs[0], (x + dx, y + dy), barbs[1], strict=True)
            self.line(xs, ys, 0.95, colour, 1.6)

    def label(
        self, words: str, x: float, y: float, opacity: float = 0.8, family: str = MONO, align: str = "left"
    ) -> None:
        if abs(x) + abs(y) < FAR:
            size = (13 if family == SANS else 11.5) * self.px
            self.drawing.text(
                words, x, y + 0.35 * size, f"450 {size:.2f}px {family}", self.palette.lettering, opacity, align=align
            )


def draw_names(overlay: Annotator, run: Run, majors: list[BodyMark], selected: int, everyone: bool) -> None:
    """Lighter bodies give way where two names would overlap."""
    names, taken, px = run.system.names, list[tuple[float, float]](), overlay.px
    for mark in sorted(majors, key=lambda mark: (mark.id != selected, -mark.mass)):
        given = everyone and mark.id in names and not names[mark.id].removeprefix("Body ").isdigit()
        offset = 0.75 * mark.size + (11 if mark.id == selected else 7) * px
        x, y = mark.x + offset, mark.y - offset
        if (given or mark.id == selected) and all(abs(x - a) > 56 * px or abs(y - b) > 15 * px for a, b in taken):
            taken.append((x, y))
            overlay.label(run.name_of(mark.id)[:32], x, y, 0.95 if mark.id == selected else 0.66, SANS)


def draw_centre(overlay: Annotator, run: Run) -> None:
    x, y = overlay.place(*position_of(run.system, CENTRE))
    overlay.cross(x, y, 30, 0.7)
    overlay.label(_("CM · {speed}").format(speed=centre_speed(run)), x + 34 * overlay.px, y + 12 * overlay.px)


def centre_speed(run: Run) -> str:
    """Rounding leaves a trace of motion in a centre that is at rest."""
    speed, scene = hypot(*motion_of(run.system, CENTRE)[3:]), run.scene
    return run.written(speed if speed > 1e-10 * scene.reach / scene.pace else 0.0, "speed", 3)


def draw_conic(overlay: Annotator, orbit: Elements, focus: Vector, dimensions: int, opacity: float = 0.42) -> None:
    a, e = abs(orbit.a), orbit.e
    if not (1e-100 < a < 1e100 and e < 1e100):
        return
    if orbit.bound:
        anomaly = np.linspace(0, tau, 361)
        along, across = a * (np.cos(anomaly) - e), a * abs(1 - e * e) ** 0.5 * np.sin(anomaly)
    else:
        anomaly = np.linspace(-1, 1, 361) * np.arccosh(1 + min(2000 / overlay.projection.scale / a, 1e12))
        along, across = a * (e - np.cosh(anomaly)), a * abs(e * e - 1) ** 0.5 * np.sinh(anomaly)
    tilt = radians(orbit.inclination_deg) if dimensions == 3 else 0.0

    def place(points: Any) -> Any:
        points = points * np.exp(1j * radians(orbit.periapsis_deg))
        level = (points.real + 1j * cos(tilt) * points.imag) * np.exp(1j * radians(orbit.node_deg))
        return overlay.place(*plus(focus, (level.real, level.imag, sin(tilt) * points.imag)))

    x, y = place(along + 1j * across)
    overlay.line(x, y, opacity, dash=(2, 4))
    if orbit.bound and a * e * overlay.projection.scale > 6 * overlay.px:
        x, y = map(float, place(-2 * a * e))
        overlay.circle(x, y, 2.5 * overlay.px, 0.5)


def draw_hill_sphere(overlay: Annotator, run: Run, body: int) -> None:
    radius, (x, y) = run.system.hill_radius(body), overlay.place(*position_of(run.system, body))
    if radius:
        reach = radius * overlay.projection.scale
        overlay.circle(x, y, reach, 0.6, dash=(5, 4))
        words = _("Hill radius {length}").format(length=run.written(radius, "length", 3))
        overlay.label(words, x, y + max(reach, 14 * overlay.px) + 12 * overlay.px, align="center")


def draw_lagrange_points(overlay: Annotator, run: Run, body: int) -> None:
    for number, point in enumerate(run.system.lagrange_points(body), 1):
        x, y = overlay.place(*point)
        overlay.cross(x, y, 4, 0.9)
        overlay.label(f"L{number}", x, y + 14 * overlay.px, align="center")


def sweeps(trails: TrailBuffer, pair: tuple[int, int], began: float, each: float, now: float) -> list[tuple[int, Any]]:
    """The last orbit's wedges, each as its number and its arc about the primary. The newest is still growing."""
    newest, earliest = int((now - began) / each), trails.since(now - SWEEPS * each)[0][0]
    numbers = [k for k in range(max(0, newest - SWEEPS + 1), newest + 1) if began + k * each >= earliest]
    times = began + each * (np.array(numbers)[:, None] + np.linspace(0, 1, SWEEP_POINTS))
    motion = trails.at(times.clip(None, now).reshape(-1))
    body, primary = (trails.tracked.ids.index(each) for each in pair)
    arcs, axes = np.zeros((3, times.size)), len(motion) // 2
    arcs[:axes] = motion[:axes, :, body] - motion[:axes, :, primary]
    return list(zip(numbers, arcs.reshape(3, -1, SWEEP_POINTS).swapaxes(0, 1), strict=True))


def swept_area(arc: Any) -> float:
    return 0.5 * hypot(*(float(part.sum()) for part in cross(arc[:, :-1], arc[:, 1:])))


def draw_sweeps(overlay: Annotator, wedges: list[tuple[int, Any]], focus: Vector, colour: str, unit: float) -> None:
    """Each area is measured from the path that the body took, in squares of `unit`."""
    for number, arc in wedges:
        if np.isnan(arc).any():
            continue
        outline = overlay.place(*plus(focus, [np.concatenate([[0], part, [0]]) for part in arc]))
        overlay.line(*outline, 0.5, colour, 0.8)
        overlay.drawing.style(fillStyle=colour, globalAlpha=0.26 if number % 2 else 0.1)
        overlay.drawing.op("fill")
        if hypot(outline[0][1] - outline[0][-2], outline[1][1] - outline[1][-2]) > 44 * overlay.px:
            place = overlay.place(*plus(focus, arc[:, SWEEP_POINTS // 2], 0.8))
            overlay.label(figure(float(f"{swept_area(arc / unit):.2e}"), 3), *place, 0.9, align="center")
