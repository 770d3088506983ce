"""Draws one frame of the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import hypot, inf
from typing import Any, Final

from ..base.clock import now
from ..base.errors import InputError
from ..drawing.camera import Screen
from ..drawing.display_list import FLASH_GAP_S, DisplayList
from ..kernels.drawing.marks import GLOW
from ..physics.state import Impact
from . import bodies, overlays
from .camera_controls import CameraControls
from .formatting import figure
from .launch import CLOUD_RADIUS, Aim, prediction, ring_for
from .overlays import Annotator
from .pointer import Pointer
from .projection import PICTURE, motion_of
from .session import Session
from .settings import OF_THE_SELECTED, OVERLAYS, Settings
from .tints import nearest_inks

FLASH_S: Final = 0.6
LAGGING_S: Final = 0.045
LAGS: Final = 6  # Frames in a row.
COARSE: Final = 0.55
CYAN: Final = "#00d9ee"
ARROW: Final = 80.0  # The longest arrow's length when its scale is set.
ARROW_COLOURS: Final = {"velocity": ("#7df0b8", "#0b7a4b"), "force": ("#ff8f7a", "#b8321a")}  # On dark, on paper.


class Renderer:
    def __init__(self, session: Session, camera: CameraControls, pointer: Pointer) -> None:
        self._session, self._camera, self._pointer = session, camera, pointer
        self._flash: tuple[Impact | None, float] = (None, inf)  # With its age in seconds.
        self._impacts: tuple[object, int] = (None, 0)
        self._lags, self._detail, self._worked_s = 0, 1.0, 0.0
        self._arrow_scales: dict[str, tuple[object, float]] = {}
        self._sweep: tuple[object, float] = (None, 0.0)

    @property
    def busy(self) -> bool:
        return self._flash[1] < FLASH_S or bool(self._session.exposure_layer and self._session.exposure_layer.busy)

    @contextmanager
    def timing(self, elapsed_s: float) -> Iterator[None]:
        """Wraps Python's work on a frame. If the rest of it, the painter's, lags, a moving crowd gets fewer pixels."""
        self._lags = self._lags + 1 if elapsed_s - self._worked_s > LAGGING_S else 0
        if self._lags >= LAGS and not self._session.exposure_layer and not self._session.run.small:
            self._detail = COARSE
        began = now()
        yield
        self._worked_s = now() - began

    def on_overlay(self, name: str, value: bool) -> None:
        if value and name in OF_THE_SELECTED:
            self._camera.need_selection()
        shown = self._session.settings.overlays
        self._session.change(overlays=tuple(each for each in OVERLAYS if (value if each == name else each in shown)))

    def on_trail(self, name: str, value: str) -> None:
        self._session.change(trail=Settings().changed({"trail": int(value)}).trail)

    def view(self) -> dict[str, Any]:
        settings = self._session.settings
        return {f"overlay.{name}": name in settings.overlays for name in OVERLAYS} | {"trail.seconds": settings.trail}

    def draw(self, drawing: DisplayList, screen: Screen, elapsed_s: float, calm: bool, lettered: bool = True) -> None:
        px = max(1.0, screen.world_per_px(PICTURE))  # On a projector, marks grow with the screen.
        session, run, settings = self._session, self._session.run, self._session.settings
        projection, palette = session.projection, settings.look.scheme
        inked = self._ink(drawing, px)
        drawing.begin()
        if not inked:  # A few bodies need no ink, which on a weak graphics card is most of a frame's cost.
            drawing.fill_rect((0, 0, 1e5, 1e5), palette.ground)
        drawing.look_through(PICTURE)
        overlay = Annotator(drawing, palette, projection, px)
        self._draw_flash(overlay, elapsed_s, calm)
        if (
            settings.trail
            and len(run.system)
            and not session.exposure_layer
            and set(settings.follow) <= {*session.trails.tracked.ids}
        ):
            if run.style.outlined:
                bodies.draw_ghosts(drawing, run, session.trails, settings, projection)
            else:
                half = screen.to_world(PICTURE, screen.width, screen.height)
                bodies.draw_trails(drawing, run, session.trails, settings, projection, half, px)
        if session.selected is not None and not session.exposure_layer:
            self._explain(overlay, session.selected)
        majors = bodies.draw_major_bodies(drawing, run, projection, palette, px, cores=bool(session.exposure_layer))
        if not session.exposure_layer and lettered:
            self._annotate(overlay, majors)
        self._draw_ruler(overlay)
        if aim := self._pointer.aim:
            with suppress(InputError):  # Letting go will say why.
                (self._draw_aim if self._pointer.tool == "add" else self._draw_brush)(overlay, aim)

    def _ink(self, drawing: DisplayList, px: float) -> bool:
        session, system = self._session, self._session.run.system
        if session.exposure_layer:
            session.exposure_layer.draw(drawing, session.settings, session.projection)
        elif len(system.dust) or len(system) > len(session.run.majors):
            plain = replace(session.settings.look, symmetry=1, mirror=False)
            drawing.wipe(PICTURE, plain, detail=1.0 if session.settings.paused else self._detail)
            drawing.develop(plain.tone(bodies.ink_crowd(drawing, session.run, session.projection, px)))
        return bool(drawing.ops)

    def _explain(self, overlay: Annotator, body: int) -> None:
        session, run = self._session, self._session.run
        if not (orbiting := run.orbit_of(body)):
            return
        (primary, orbit, about), shown = orbiting, session.settings.overlays
        focus, colour = (
            motion_of(run.system, primary)[:2],
            overlay.palette.inks[int(nearest_inks(run.tints_of([body]))[0])],
        )
        if "sweeps" in shown and primary in session.trails.tracked.ids:
            if self._sweep[0] != (state := (session.periods, body, primary)):
                period = orbit.period if orbit.bound and not run.system.clamp else 8 * run.scene.pace
                self._sweep = state, period / overlays.SWEEPS
            began = min(run.edited_at, run.system.t)
            wedges = overlays.sweeps(session.trails, (body, primary), began, self._sweep[1], run.system.t)
            overlays.draw_sweeps(overlay, wedges, focus, colour)
        if run.system.clamp:  # The rest hold only under Newton's law.
            return
        if "ellipse" in shown and "lagrange" not in shown:
            focus = run.system.centre_of_mass(about)[:2]
            overlays.draw_conic(overlay, orbit, focus, run.system.dimensions)
        if run.primary_of(body) is None:
            return
        if "hill" in shown:
            overlays.draw_hill_sphere(overlay, run, body)
        if "lagrange" in shown:
            overlays.draw_lagrange_points(overlay, run, body)

    def _annotate(self, overlay: Annotator, majors: list[bodies.BodyMark]) -> None:
        session, run = self._session, self._session.run
        shown = session.settings.overlays
        if session.selected is not None:
            if all(mark.id != session.selected for mark in majors):
                place = overlay.place(*motion_of(run.system, session.selected)[:2])
                majors = [*majors, bodies.BodyMark(session.selected, *place, 2 * overlay.px, 0, False)]
            chosen = next(mark for mark in majors if mark.id == session.selected)
            overlay.circle(chosen.x, chosen.y, chosen.size + 6 * overlay.px, 0.85)
        for kind, colours in ARROW_COLOURS.items():
            if kind in shown and majors:
                self._draw_arrows(overlay, kind, majors, colours[overlay.palette.on_paper])
        if "centre" in shown and run.system.m.any():
            overlays.draw_centre(overlay, run)
        overlays.draw_names(overlay, run, majors, session.settings.selected, "names" in shown)

    def _draw_arrows(self, overlay: Annotator, kind: str, majors: list[bodies.BodyMark], colour: str) -> None:
        """All to one scale, which holds until an edit, so that an arrow is seen to grow and shrink."""
        session = self._session
        vectors = overlays.vectors(kind, session.run, overlay.projection, majors)
        longest, state = max(hypot(*vector) for vector in vectors), (session.periods, session.settings.follow)
        set_for, usual = self._arrow_scales.get(kind, (None, 0.0))
        usual = max(longest if set_for != state else usual, longest * ARROW / overlays.LONGEST_ARROW)
        self._arrow_scales[kind] = state, usual
        for mark, (x, y) in zip(majors, vectors if usual else [], strict=False):
            overlay.arrow(mark.x, mark.y, x / usual * ARROW, y / usual * ARROW, colour)

    def _draw_flash(self, overlay: Annotator, elapsed_s: float, calm: bool) -> None:
        session, system = self._session, self._session.run.system
        impact, age = self._flash[0], self._flash[1] + elapsed_s
        seen_in, seen = self._impacts
        if (
            seen_in is session.trails
            and system.impact_count > seen
            and age >= FLASH_GAP_S
            and session.run.small
            and not calm
        ):
            impact, age = system.impacts[-1], 0.0
        self._flash, self._impacts = (impact, age), (session.trails, system.impact_count)
        if impact and age < FLASH_S:
            (x, y), left = overlay.place(impact.x, impact.y), 1 - age / FLASH_S
            paper = session.run.style.outlined
            colour = CYAN if paper else overlay.palette.sun
            if abs(x) + abs(y) < bodies.FAR:
                overlay.drawing.marks([(x, y, 900.0 if paper else 60.0, left * left, 0, GLOW)], [colour])
                overlay.circle(x, y, 8 + 60 * (1 - left**3), 0.7 * left * left, colour=colour)

    def _draw_ruler(self, overlay: Annotator) -> None:
        projection = overlay.projection
        ends = [
            ((x - projection.x) * projection.scale, (projection.y - y) * projection.scale)
            for x, y in self._pointer.ruler
        ]
        for end in ends:
            overlay.cross(*end, 6, 1.0)
        if len(ends) == 2:
            (x0, y0), (x1, y1) = ends
            overlay.line([x0, x1], [y0, y1], 0.9)
            overlay.label(
                self._pointer.measured(), (x0 + x1) / 2 + 10 * overlay.px, (y0 + y1) / 2 - 12 * overlay.px, 1.0
            )

    def _draw_aim(self, overlay: Annotator, aim: Aim) -> None:
        session, body = self._session, self._pointer.body_for(aim)
        path, collides = prediction(session.run, session.settings, overlay.projection, body)
        if len(path):
            overlay.line(path[:, 0], path[:, 1], 0.7, width=1.3, dash=(5, 6))
            if collides:
                overlay.circle(
                    float(path[-1, 0]),
                    float(path[-1, 1]),
                    9 * overlay.px,
                    0.9,
                    colour=ARROW_COLOURS["force"][overlay.palette.on_paper],
                )
        _, _, vx, vy = overlay.projection.see(body["x"], body["y"], body["vx"], body["vy"])
        stretch, units = hypot(aim.dx, aim.dy) / (hypot(vx, vy) or 1.0), session.run.scene.units
        overlay.arrow(aim.x, aim.y, vx * stretch, vy * stretch)
        overlay.drawing.disc(
            aim.x,
            aim.y,
            min(max(body["radius"] * overlay.projection.scale, 3.5 * overlay.px), bodies.FAR),
            overlay.palette.lettering,
        )
        speed = f"{figure(hypot(vx, vy) / overlay.projection.scale, 3)} {units.length}/{units.time}"
        overlay.label(speed, aim.x, aim.y + (22 if vy <= 0 else -22) * overlay.px, 1.0, align="center")

    def _draw_brush(self, overlay: Annotator, aim: Aim) -> None:
        session, pointer = self._session, self._pointer
        if pointer.ring:
            ring = ring_for(session.run, overlay.projection, aim)
            x, y = overlay.place(*motion_of(session.run.system, ring["primary"])[:2])
            for side in (-0.5, 0.5):
                overlay.circle(
                    x, y, (ring["radius"] + side * ring["width"]) * overlay.projection.scale, 0.7, dash=(5, 6)
                )
        else:
            overlay.circle(aim.x, aim.y, CLOUD_RADIUS, 0.7, dash=(5, 6))
            overlay.arrow(*aim)
