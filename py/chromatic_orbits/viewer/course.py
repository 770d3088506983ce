"""Where a scene's spacecraft will go, if it coasts or after a burn that is planned, and how near to its target."""

from contextlib import suppress
from copy import copy
from math import hypot, inf, sqrt
from typing import Final, NamedTuple

import numpy as np

from ..base.errors import CannotContinueError, InputError
from ..base.language import _
from ..kernels.track import Track
from ..kernels.types import Floats
from ..physics.system import System
from ..scenes.missions import CRAFT, after_burn, in_si
from ..scenes.scene import Mission
from .overlays import Annotator
from .projection import position_of
from .run import Run
from .settings import Follow
from .trail_buffer import TrailBuffer

SAMPLES: Final = 1200
CLOSER_SAMPLES: Final = 200  # Round the closest of those.
DRAWN_POINTS: Final = 500
LONGEST_S: Final = 0.5  # Reached only if bodies that circle very fast have been added.


class Burn(NamedTuple):
    wait: int = 0  # Seconds.
    forward: int = 0  # m/s
    outward: int = 0

    @property
    def delta_v(self) -> float:
        return hypot(self.forward, self.outward)

    def wait_ticks(self, system: System) -> int:
        return round(self.wait / in_si(system, "time") / system.dt)


def captured(system: System, mission: Mission) -> bool:
    """Whether the craft's orbit round the target stays well inside the target's Hill sphere, and above its ground."""
    with suppress(InputError):
        orbit, ground = system.elements(CRAFT, mission.target), system.body(mission.target).radius
        reach = system.hill_radius(mission.target, mission.home) / 2
        return bool(orbit.bound and ground < orbit.nearest and orbit.farthest < reach)
    return False


def braking_for(system: System, mission: Mission) -> int:
    """The burn forward, in m/s, that would leave the craft in a wide orbit if it is at its nearest now."""
    craft, target = system.body(CRAFT), system.body(mission.target)
    distance = distance_to(system, mission.target) or 1.0
    farthest = max(distance, system.hill_radius(mission.target, mission.home) / 3)
    wanted = sqrt(2 * system.G * target.m * (1 / distance - 1 / (distance + farthest)))
    return round((wanted - hypot(craft.vx - target.vx, craft.vy - target.vy)) * in_si(system, "speed"))


def distance_to(system: System, target: str) -> float:
    craft, other = (position_of(system, system.body(name).id) for name in (CRAFT, target))
    return hypot(*(a - b for a, b in zip(craft, other, strict=True)))


class Course:
    """Times and lengths are in the scene's units. The scene must have both the craft and its target."""

    def __init__(self, run: Run, mission: Mission, burn: Burn) -> None:
        self._run = twin = copy(run)
        system, self.began = twin.system, run.system.t
        self._craft, self._target = system.body(CRAFT).id, system.body(mission.target).id
        self.burn_t = self.began + burn.wait_ticks(system) * system.dt
        self.closest, self.closest_t, self.stop_t = inf, self.burn_t, inf  # At `stop_t` it will have arrived.
        self.burns = self.captured = False
        self.span = mission.horizon / in_si(system, "time")
        system.remove(np.delete(system.ids, system.ids.searchsorted(run.majors)))
        system.dust.clear()
        system.configure(integrator="auto")
        self._trails = TrailBuffer(twin)
        with suppress(CannotContinueError):
            self._coast(self.burn_t - self.began)
            if self._craft in system and self._target in system:
                system.edit(CRAFT, **after_burn(system, burn.forward, burn.outward))
                self._trails.note(twin)
                self._fly(mission)

    @property
    def struck(self) -> int | None:
        """The body on which the path ends."""
        return next((impact.survivor for impact in self._run.system.impacts if impact.lost == self._craft), None)

    def shortfall_from(self, body: int) -> float:
        """How much further from this body the craft would have to go, to reach the target's orbit."""
        motion = self._trails.since(self.burn_t)[1]
        craft, target = (abs(self._place(motion, each) - self._place(motion, body)) for each in self._pair)
        return float(np.nanmin(target - craft))

    def target_leads(self, body: int) -> bool:
        """Whether, at their closest, the target is further round this body than the craft."""
        motion = self._trails.at(np.array([self.closest_t]))
        craft, target = (self._place(motion, each) - self._place(motion, body) for each in self._pair)
        return bool((target * craft.conj()).imag[0] > 0)

    def draw(self, overlay: Annotator, follow: Follow, now: float, planned: bool) -> None:
        """The path ahead, the target's, and where the two will be at their closest."""
        ids, end = self._trails.tracked.ids, self._run.system.t
        if not {*follow, *self._pair} <= set(ids) or end <= now:
            return
        craft, target = map(ids.index, self._pair)
        burn_t, colour = max(now, self.burn_t), overlay.palette.inks[0]

        def seen(times: Floats) -> Floats:
            motion = self._trails.at(times)
            return self._trails.seen(self._run, follow, overlay.projection, motion)[:2]

        if burn_t > now:
            x, y = seen(np.linspace(now, burn_t, DRAWN_POINTS))
            overlay.line(x[:, craft], y[:, craft], 0.5, colour)
        known = self._trails.since(burn_t)[0]
        x, y = seen(np.sort(np.concatenate([np.linspace(burn_t, end, DRAWN_POINTS), known[known > burn_t]])))
        overlay.line(x[:, target], y[:, target], 0.35, dash=(2, 4))
        overlay.line(x[:, craft], y[:, craft], 0.95, colour, 1.5, (7, 5) if planned else ())
        if planned:
            overlay.cross(float(x[0, craft]), float(y[0, craft]), 5, 1.0)
        if self.closest_t > burn_t and not self.captured:
            x, y = seen(np.array([self.closest_t]))[:, 0, [craft, target]].tolist()
            overlay.line(x, y, 0.6, dash=(1, 3))
            overlay.circle(x[0], y[0], 3 * overlay.px, 1.0, colour=colour)
            overlay.circle(x[1], y[1], 7 * overlay.px, 0.9)
            words = _("{body} by then").format(body=self._run.name_of(self._target))
            overlay.label(words, x[1], y[1] + 19 * overlay.px, align="center")

    @property
    def _pair(self) -> tuple[int, int]:
        return self._craft, self._target

    def _place(self, motion: Floats, body: int) -> np.ndarray:
        column = self._trails.tracked.ids.index(body)
        places: np.ndarray = motion[0, :, column] + 1j * motion[1, :, column]
        return places

    def _fly(self, mission: Mission) -> None:
        system = self._run.system
        self.burns, self.captured = True, captured(system, mission)
        if self.captured:
            self.span = min(self.span, system.elements(CRAFT, mission.target).period)
        start, apart = system.copy(), distance_to(system, mission.target)
        times, distances = self._coast(self.span)
        nearest, near = int(distances.argmin()), mission.near_km * 1000 / in_si(system, "length")
        self.closest, self.closest_t = float(distances[nearest]), float(times[nearest])
        self.closest = apart if self.closest == inf else self.closest  # Not even one step could be taken.
        if self._craft in system and 0 < nearest < len(times) - 1:
            self._look_closer(start, float(times[nearest - 1]), float(times[nearest + 1]))
        if self.closest <= near and nearest and not self.captured:
            self.stop_t = float(times[(distances <= near).argmax()]) if self.struck == self._target else self.closest_t

    def _coast(self, span: float) -> tuple[Floats, Floats]:
        """Run on, and return the times and the craft's distances from its target, for as long as both last."""
        run, system = self._run, self._run.system
        times, distances = [np.array([system.t])], [np.array([inf])]

        def watch(track: Track, steps: int) -> None:
            motion = self._trails.watch(run, (), track, steps)
            times.append(system.t - system.dt * np.arange(steps, -1, -1))
            distances.append(abs(self._place(motion, self._craft) - self._place(motion, self._target)))

        if span > 0:
            system.dt = span / SAMPLES
            system.step(SAMPLES, watch, LONGEST_S)
        first = int(len(times) > 1)
        return np.concatenate(times[first:]), np.nan_to_num(np.concatenate(distances[first:]), nan=inf, posinf=inf)

    def _look_closer(self, system: System, first: float, last: float) -> None:
        system.run_until(first)
        craft, target, count = system.row(self._craft), system.row(self._target), len(system)

        def watch(track: Track, steps: int) -> None:
            if len(system) == count:
                places = (track.x[: (steps + 1) * count] + 1j * track.y[: (steps + 1) * count]).reshape(-1, count)
                distances = abs(places[:, craft] - places[:, target])
                if distances.min() < self.closest:
                    self.closest = float(distances.min())
                    self.closest_t = system.t - system.dt * (steps - int(distances.argmin()))

        system.dt = (last - first) / CLOSER_SAMPLES
        system.step(CLOSER_SAMPLES, watch, LONGEST_S)
