"""Draws one frame of the sandbox."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from typing import Any, Final

from ..base.clock import now
from ..base.errors import InputError
from ..drawing.camera import Screen
from ..drawing.display_list import FLASH_GAP_S, DisplayList
from ..drawing.look import OWN
from ..kernels.drawing.marks import GLOW
from ..physics.state import Impact
from . import bodies, overlays, previews
from .arrows import Arrows
from .camera_controls import CameraControls
from .grid import draw_grid
from .overlays import Annotator
from .pointer import Pointer
from .projection import PICTURE, position_of
from .session import Session
from .settings import OF_THE_SELECTED, OVERLAYS, Settings
from .tints import nearest_inks
from .transits import draw_transits

FLASH_S: Final = 0.6
LAGGING_S: Final = 0.045
LAGS: Final = 6  # Frames in a row.
COARSE: Final = 0.55
CYAN: Final = "#00d9ee"
PROJECTOR_COLOURS: Final = "#ffffff#e08a00#b45f00#c81e3c#a21caf#4338ca#0369a1"
PROJECTOR_SIZE: Final = 1.6


class Renderer:
    def __init__(self, session: Session, camera: CameraControls, pointer: Pointer) -> None:
        self._session, self._camera, self._pointer = session, camera, pointer
        self._flash: tuple[Impact | None, float] = (None, inf)  # With its age in seconds.
        self._impacts: tuple[object, int] = (None, 0)
        self._lags, self._detail, self._worked_s = 0, 1.0, 0.0
        self._forces = Arrows(session, "force")
        self.annotations: list[Callable[[Annotator], None]] = []  # More that is drawn over the bodies.
        self.projecting = False
        self._sweep: tuple[object, float] = (None, 0.0)

    @property
    def busy(self) -> bool:
        return self._flash[1] < FLASH_S or bool(self._session.exposure_layer and self._session.exposure_layer.busy)

    @property
    def settings(self) -> Settings:
        """As the stage shows them. A projector changes nothing in the document, or on a poster."""
        settings = self._session.settings
        if not self.projecting or settings.look.scheme.on_paper:
            return settings
        return replace(settings, look=replace(settings.look, palette=OWN, colours=PROJECTOR_COLOURS))

    def on_projector(self, value: bool) -> None:
        self.projecting, self._pointer.magnified = value, PROJECTOR_SIZE if value else 1.0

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
        return {
            **{f"overlay.{name}": name in settings.overlays for name in OVERLAYS},
            "trail.seconds": settings.trail,
            "projector": self.projecting,
            "theme": "light" if self.projecting else "dark",
            "paperSky": self.settings.look.scheme.on_paper,
            "sky": self.settings.look.scheme.ground,
        }

    def draw(self, drawing: DisplayList, screen: Screen, elapsed_s: float, calm: bool, lettered: bool = True) -> None:
        """Unlettered, it leaves out the planets too: that is for a still, which cannot know the date of a visit."""
        session, run, settings, px = self._session, self._session.run, self.settings, self._pointer.px
        self._pointer.handles.drop_if_outdated()
        projection, palette = session.projection, settings.look.scheme
        inked = self._ink(drawing, settings, px)
        drawing.begin()
        if not inked:  # A few bodies need no ink, which on a weak graphics card is most of a frame's cost.
            drawing.fill_rect((0, 0, 1e5, 1e5), palette.ground)
        drawing.look_through(PICTURE)
        overlay = Annotator(drawing, palette, projection, px)
        self._draw_flash(overlay, elapsed_s, calm)
        if settings.tilt and not session.exposure_layer:
            draw_grid(overlay, run, settings, bodies.body_marks(run, projection, px) if lettered else [])
        followable = set(settings.follow) <= {*session.trails.tracked.ids}
        trailing = settings.trail and len(run.system) and followable and not session.exposure_layer
        if trailing and run.style.outlined:
            bodies.draw_ghosts(drawing, run, session.trails, settings, projection)
        elif trailing:
            half = screen.to_world(PICTURE, screen.width, screen.height)
            bodies.draw_trails(drawing, run, session.trails, settings, projection, half, px, self._pointer.magnified)
        if session.selected is not None and not (session.exposure_layer or self._pointer.handles.changes):
            self._explain(overlay, session.selected)
        majors = bodies.draw_major_bodies(drawing, run, projection, palette, px, bool(session.exposure_layer), lettered)
        if not session.exposure_layer and lettered:
            for annotate in self.annotations:
                annotate(overlay)
            if trailing:
                draw_transits(overlay, session, majors)
            self._annotate(overlay, majors)
        self._draw_ruler(overlay)
        with suppress(InputError):  # Letting go will say why.
            previews.draw_grip(overlay, session, self._pointer.handles)
            if aim := self._pointer.aim:
                draw_aim = previews.draw_launch if self._pointer.tool == "add" else previews.draw_spray
                draw_aim(overlay, session, self._pointer, aim)

    def _ink(self, drawing: DisplayList, settings: Settings, px: float) -> bool:
        session, system = self._session, self._session.run.system
        if session.exposure_layer:
            session.exposure_layer.keep_up(session.run, settings)
            session.exposure_layer.draw(drawing, settings, session.projection)
        elif len(system.dust) or len(system) > len(session.run.majors):
            plain = replace(settings.look, symmetry=1, mirror=False)
            drawing.wipe(PICTURE, plain, detail=1.0 if settings.paused or session.run.style.crisp else self._detail)
            drawing.develop(plain.tone(bodies.ink_crowd(drawing, session.run, session.projection, px)))
        return bool(drawing.ops)

    def _explain(self, overlay: Annotator, body: int) -> None:
        session, run = self._session, self._session.run
        if not (orbiting := run.orbit_of(body)):
            return
        (primary, orbit, about), shown = orbiting, session.settings.overlays
        focus, colour = (
            position_of(run.system, primary),
            overlay.palette.inks[int(nearest_inks(run.tints_of([body]))[0])],
        )
        if "sweeps" in shown and primary in session.trails.tracked.ids:
            if self._sweep[0] != (state := (session.periods, body, primary)):
                period = orbit.period if orbit.bound and not run.system.clamp else 8 * run.scene.pace
                self._sweep = state, period / overlays.SWEEPS
            began = min(run.edited_at, run.system.t)
            wedges = overlays.sweeps(session.trails, (body, primary), began, self._sweep[1], run.system.t)
            overlays.draw_sweeps(overlay, wedges, focus, colour, run.unit_for(orbit.a, "length").size)
        if run.system.clamp:  # The rest hold only under Newton's law.
            return
        if "ellipse" in shown and "lagrange" not in shown:
            focus = position_of(run.system, about)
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
                place = overlay.place(*position_of(run.system, session.selected))
                majors = [*majors, bodies.BodyMark(session.selected, *place, 2 * overlay.px, 0, False)]
            chosen = next(mark for mark in majors if mark.id == session.selected)
            overlay.circle(chosen.x, chosen.y, chosen.size + 6 * overlay.px, 0.85)
        self._draw_velocities(overlay, majors)
        for mark, arrow in zip(majors, self._forces.of(majors), strict=True) if self._forces.shown and majors else ():
            overlay.arrow(mark.x, mark.y, *arrow, self._forces.colour(overlay.palette.on_paper))
        if "centre" in shown and run.system.m.any():
            overlays.draw_centre(overlay, run)
        overlays.draw_names(overlay, run, majors, session.settings.selected, "names" in shown)

    def _draw_velocities(self, overlay: Annotator, majors: list[bodies.BodyMark]) -> None:
        """A ring at the tip says that it can be dragged."""
        handles = self._pointer.handles
        colour = handles.arrows.colour(overlay.palette.on_paper)
        if not (handles.arrows.shown or self._pointer.grips):
            return
        for mark, arrow, tip in handles.tips(majors, overlay.px):
            if not (handles.changes and handles.grip and handles.grip[:2] == ("velocity", mark.id)):
                overlay.arrow(mark.x, mark.y, *arrow, colour)
                if self._pointer.grips and mark.id == self._session.selected:
                    overlay.circle(*tip, 8 * overlay.px, 0.6, colour=colour)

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
            (x, y), left = overlay.place(*impact[3:]), 1 - age / FLASH_S
            paper = session.run.style.outlined
            colour = CYAN if paper else overlay.palette.sun
            if abs(x) + abs(y) < bodies.FAR:
                overlay.drawing.marks([(x, y, 900.0 if paper else 60.0, left * left, 0, GLOW)], [colour])
                overlay.circle(x, y, 8 + 60 * (1 - left**3), 0.7 * left * left, colour=colour)

    def _draw_ruler(self, overlay: Annotator) -> None:
        ends = [overlay.projection.of_the_frame.place(*end) for end in self._pointer.ruler]
        for end in ends:
            overlay.cross(*end, 6, 1.0)
        if len(ends) == 2:
            (x0, y0), (x1, y1) = ends
            overlay.line([x0, x1], [y0, y1], 0.9)
            overlay.label(
                self._pointer.measured(), (x0 + x1) / 2 + 10 * overlay.px, (y0 + y1) / 2 - 12 * overlay.px, 1.0
            )
