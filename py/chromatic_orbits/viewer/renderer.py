"""Draws one frame of the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import hypot, inf
from time import perf_counter
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.camera import Screen
from ..drawing.display_list import FLASH_GAP_S, DisplayList
from ..kernels.drawing.marks import GLOW
from ..physics.state import Impact
from . import draw_bodies, overlays
from .camera_controls import Tripod
from .formatting import figure
from .launch import CLOUD_RADIUS, Aim, prediction, ring_for
from .overlays import Chalk
from .pointer import Hand
from .projection import PICTURE, motion_of
from .session import Desk
from .settings import OF_THE_SELECTED, OVERLAYS
from .tints import nearest_inks

FLASH_S: Final = 0.6
LAGGING_S: Final = 0.045
LAGS: Final = 6  # Frames in a row.
COARSE: Final = 0.55
CYAN: Final = "#00d9ee"
ARROW: Final = 80.0  # The longest arrow's length when its scale is set.
ARROW_COLOURS: Final = {"velocity": ("#7df0b8", "#0b7a4b"), "force": ("#ff8f7a", "#b8321a")}  # On dark, on paper.


class Stage:
    def __init__(self, desk: Desk, tripod: Tripod, hand: Hand) -> None:
        self._desk, self._tripod, self._hand = desk, tripod, hand
        self._flash: tuple[Impact | None, float] = (None, inf)  # With its age in seconds.
        self._impacts: tuple[object, int] = (None, 0)
        self._lags, self._detail, self._worked_s = 0, 1.0, 0.0
        self._arrow_scales: dict[str, tuple[object, float]] = {}
        self._sweep: tuple[object, float] = (None, 0.0)

    @property
    def busy(self) -> bool:
        return self._flash[1] < FLASH_S or bool(self._desk.darkroom and self._desk.darkroom.busy)

    @contextmanager
    def timing(self, elapsed_s: float) -> Iterator[None]:
        """Wraps Python's work on a frame. If the rest of it, the painter's, lags, a moving crowd gets fewer pixels."""
        self._lags = self._lags + 1 if elapsed_s - self._worked_s > LAGGING_S else 0
        if self._lags >= LAGS and not self._desk.darkroom and not self._desk.run.small:
            self._detail = COARSE
        began = perf_counter()
        yield
        self._worked_s = perf_counter() - began

    def on_overlay(self, name: str, value: bool) -> None:
        if value and name in OF_THE_SELECTED:
            self._tripod.need_selection()
        shown = self._desk.settings.overlays
        self._desk.change(overlays=tuple(each for each in OVERLAYS if (value if each == name else each in shown)))

    def on_trail(self, name: str, value: str) -> None:
        self._desk.settings = self._desk.settings.changed({"trail": int(value)})

    def view(self) -> dict[str, Any]:
        settings = self._desk.settings
        return {f"overlay.{name}": name in settings.overlays for name in OVERLAYS} | {"trail.seconds": settings.trail}

    def draw(self, drawing: DisplayList, screen: Screen, elapsed_s: float, calm: bool, lettered: bool = True) -> None:
        desk, px = self._desk, max(1.0, screen.world_per_px(PICTURE))  # On a projector, marks grow with the screen.
        run, settings, lens, palette = desk.run, desk.settings, desk.lens, desk.settings.look.scheme
        inked = self._ink(drawing, px)
        drawing.begin()
        if not inked:  # A few bodies need no ink, which on a weak graphics card is most of a frame's cost.
            drawing.fill_rect((0, 0, 1e5, 1e5), palette.ground)
        drawing.look_through(PICTURE)
        chalk = Chalk(drawing, palette, lens, px)
        self._draw_flash(chalk, elapsed_s, calm)
        if (
            settings.trail
            and len(run.system)
            and not desk.darkroom
            and set(settings.follow) <= {*desk.history.cast.ids}
        ):
            if run.scene.look == "paper":
                draw_bodies.draw_ghosts(drawing, run, desk.history, settings, lens)
            else:
                half = screen.to_world(PICTURE, screen.width, screen.height)
                draw_bodies.draw_trails(drawing, run, desk.history, settings, lens, half, px)
        if desk.selected is not None and not desk.darkroom:
            self._explain(chalk, desk.selected)
        leads = draw_bodies.draw_leads(drawing, run, lens, palette, px)
        if not desk.darkroom and lettered:
            self._annotate(chalk, leads)
        self._draw_ruler(chalk)
        if aim := self._hand.aim:
            with suppress(InputError):  # Letting go will say why.
                (self._draw_aim if self._hand.tool == "add" else self._draw_brush)(chalk, aim)

    def _ink(self, drawing: DisplayList, px: float) -> bool:
        desk, system = self._desk, self._desk.run.system
        if desk.darkroom:
            desk.darkroom.draw(drawing, desk.settings, desk.lens)
        elif len(system.dust) or len(system) > len(desk.run.leads):
            plain = replace(desk.settings.look, symmetry=1, mirror=False)
            drawing.wipe(PICTURE, plain, detail=1.0 if desk.settings.paused else self._detail)
            drawing.develop(plain.tone(draw_bodies.ink_crowd(drawing, desk.run, desk.lens, px)))
        return bool(drawing.ops)

    def _explain(self, chalk: Chalk, body: int) -> None:
        desk, run = self._desk, self._desk.run
        if not (orbiting := run.orbit_of(body)):
            return
        (primary, orbit), shown = orbiting, desk.settings.overlays
        focus, colour = (
            motion_of(run.system, primary)[:2],
            chalk.palette.inks[int(nearest_inks(run.tints_of([body]))[0])],
        )
        if "sweeps" in shown and primary in desk.history.cast.ids:
            if self._sweep[0] != (state := (desk.stretch, body, primary)):
                period = orbit.period if orbit.bound and not run.system.clamp else 8 * run.scene.pace
                self._sweep = state, period / overlays.SWEEPS
            began = min(desk.mark.system.t, run.system.t)
            wedges = overlays.sweeps(desk.history, (body, primary), began, self._sweep[1], run.system.t)
            overlays.draw_sweeps(chalk, wedges, focus, colour)
        if run.system.clamp:  # The rest hold only under Newton's law.
            return
        if "ellipse" in shown and "lagrange" not in shown:
            overlays.draw_conic(chalk, orbit, focus)
        if "hill" in shown:
            overlays.draw_hill_sphere(chalk, run, body)
        if "lagrange" in shown:
            overlays.draw_lagrange_points(chalk, run, body)

    def _annotate(self, chalk: Chalk, leads: list[draw_bodies.Lead]) -> None:
        desk, run = self._desk, self._desk.run
        shown = desk.settings.overlays
        if desk.selected is not None:
            if all(lead.id != desk.selected for lead in leads):
                place = chalk.lens.place(*motion_of(run.system, desk.selected)[:2])
                leads = [*leads, draw_bodies.Lead(desk.selected, *place, 2 * chalk.px, 0, False)]
            chosen = next(lead for lead in leads if lead.id == desk.selected)
            chalk.circle(chosen.x, chosen.y, chosen.size + 6 * chalk.px, 0.85)
        for kind, colours in ARROW_COLOURS.items():
            if kind in shown and leads:
                self._draw_arrows(chalk, kind, leads, colours[chalk.palette.on_paper])
        if "centre" in shown and run.system.m.any():
            overlays.draw_centre(chalk, run)
        overlays.draw_names(chalk, run, leads, desk.settings.selected, "names" in shown)

    def _draw_arrows(self, chalk: Chalk, kind: str, leads: list[draw_bodies.Lead], colour: str) -> None:
        """All to one scale, which holds until an edit, so that an arrow is seen to grow and shrink."""
        desk = self._desk
        vectors = overlays.vectors(kind, desk.run, chalk.lens, leads)
        longest, state = max(hypot(*vector) for vector in vectors), (desk.stretch, desk.settings.follow)
        set_for, usual = self._arrow_scales.get(kind, (None, 0.0))
        usual = max(longest if set_for != state else usual, longest * ARROW / overlays.LONGEST_ARROW)
        self._arrow_scales[kind] = state, usual
        for lead, (x, y) in zip(leads, vectors if usual else [], strict=False):
            chalk.arrow(lead.x, lead.y, x / usual * ARROW, y / usual * ARROW, colour)

    def _draw_flash(self, chalk: Chalk, elapsed_s: float, calm: bool) -> None:
        desk, system = self._desk, self._desk.run.system
        impact, age = self._flash[0], self._flash[1] + elapsed_s
        seen_in, seen = self._impacts
        if (
            seen_in is desk.history
            and system.impact_count > seen
            and age >= FLASH_GAP_S
            and desk.run.small
            and not calm
        ):
            impact, age = system.impacts[-1], 0.0
        self._flash, self._impacts = (impact, age), (desk.history, system.impact_count)
        if impact and age < FLASH_S:
            (x, y), left = chalk.lens.place(impact.x, impact.y), 1 - age / FLASH_S
            paper = desk.run.scene.look == "paper"
            colour = CYAN if paper else chalk.palette.sun
            if abs(x) + abs(y) < draw_bodies.FAR:
                chalk.drawing.marks([(x, y, 900.0 if paper else 60.0, left * left, 0, GLOW)], [colour])
                chalk.circle(x, y, 8 + 60 * (1 - left**3), 0.7 * left * left, colour=colour)

    def _draw_ruler(self, chalk: Chalk) -> None:
        lens = chalk.lens
        ends = [((x - lens.x) * lens.scale, (lens.y - y) * lens.scale) for x, y in self._hand.ruler]
        for end in ends:
            chalk.cross(*end, 6, 1.0)
        if len(ends) == 2:
            (x0, y0), (x1, y1) = ends
            chalk.line([x0, x1], [y0, y1], 0.9)
            chalk.label(self._hand.measured(), (x0 + x1) / 2 + 10 * chalk.px, (y0 + y1) / 2 - 12 * chalk.px, 1.0)

    def _draw_aim(self, chalk: Chalk, aim: Aim) -> None:
        desk, body = self._desk, self._hand.body_for(aim)
        path, collides = prediction(desk.run, desk.settings, chalk.lens, body)
        if len(path):
            chalk.line(path[:, 0], path[:, 1], 0.7, width=1.3, dash=(5, 6))
            if collides:
                chalk.circle(
                    float(path[-1, 0]),
                    float(path[-1, 1]),
                    9 * chalk.px,
                    0.9,
                    colour=ARROW_COLOURS["force"][chalk.palette.on_paper],
                )
        _, _, vx, vy = chalk.lens.see(body["x"], body["y"], body["vx"], body["vy"])
        stretch, units = hypot(aim.dx, aim.dy) / (hypot(vx, vy) or 1.0), desk.run.scene.units
        chalk.arrow(aim.x, aim.y, vx * stretch, vy * stretch)
        chalk.drawing.disc(
            aim.x,
            aim.y,
            min(max(body["radius"] * chalk.lens.scale, 3.5 * chalk.px), draw_bodies.FAR),
            chalk.palette.lettering,
        )
        speed = f"{figure(hypot(vx, vy) / chalk.lens.scale, 3)} {units.length}/{units.time}"
        chalk.label(speed, aim.x, aim.y + (22 if vy <= 0 else -22) * chalk.px, 1.0, align="center")

    def _draw_brush(self, chalk: Chalk, aim: Aim) -> None:
        desk, hand = self._desk, self._hand
        if hand.ring:
            ring = ring_for(desk.run, chalk.lens, aim)
            x, y = chalk.lens.place(*motion_of(desk.run.system, ring["primary"])[:2])
            for side in (-0.5, 0.5):
                chalk.circle(x, y, (ring["radius"] + side * ring["width"]) * chalk.lens.scale, 0.7, dash=(5, 6))
        else:
            chalk.circle(aim.x, aim.y, CLOUD_RADIUS, 0.7, dash=(5, 6))
            chalk.arrow(*aim)
