"""The Flight panel: plans a spacecraft's burn, shows where it leads, makes it, and tells of the arrival."""

from contextlib import suppress
from math import floor
from typing import Any, Final
from weakref import WeakKeyDictionary

from ..base.errors import InputError
from ..base.language import _, local_name, local_number
from ..physics import unit_text
from ..physics.units import SI
from ..scenes.missions import CRAFT, after_burn, delta_v_left, delta_v_of, in_si
from ..scenes.scene import Mission
from ..ui.page import Outbox
from ..viewer.course import Burn, Course, braking_for, captured, distance_to
from ..viewer.overlays import Annotator
from ..viewer.session import Session
from ..viewer.simulation import Simulation

LABELS: Final = {"wait": _("Wait"), "forward": _("Forward"), "outward": _("Outward")}
HINTS: Final = {
    ("forward", 1): _("To come within {distance}, press + on Forward."),
    ("forward", -1): _("To come within {distance}, press − on Forward."),
    ("wait", 1): _("To come within {distance}, press + on Wait."),
    ("wait", -1): _("To come within {distance}, press − on Wait."),
    ("outward", 1): _("To come within {distance}, press + on Outward."),
    ("outward", -1): _("To come within {distance}, press − on Outward."),
}
NUDGE_M_S: Final = 5
LONGEST_WAIT: Final = 1e9  # In pairs summed: a second or two.
SLICE_S: Final = 0.25
WIDE_MISS: Final = 6  # Times the distance that counts as arriving.
ARRIVAL_SPAN: Final = 7  # The same.
REFRESHES: Final = 10  # How often a coasting craft's path is predicted afresh, in the time that it covers.


class FlightPanel:
    def __init__(self, out: Outbox, session: Session) -> None:
        self._out, self._session = out, session
        self._plans = WeakKeyDictionary[Simulation, Burn]()  # So Undo brings back a burn's settings with its moment.
        self._courses: dict[bool, tuple[object, Course]] = {}  # By whether it follows a burn.
        self._hint: tuple[Course | None, str] = (None, "")
        self._simulation = session.simulation

    @property
    def mission(self) -> Mission | None:
        return self._session.run.scene.mission

    @property
    def _flying(self) -> Mission | None:
        """The mission, while all its bodies are here."""
        mission, system = self.mission, self._session.run.system
        whole = mission and all(name in system for name in (CRAFT, mission.home, mission.target))
        return mission if whole and not self._session.arriving else None

    @property
    def _plan(self) -> Burn:
        return self._plans.get(self._session.simulation, Burn())

    def on_plan(self, name: str, value: str) -> None:
        """From a slider, which counts a wait in the mission's steps."""
        self._set(name, int(value) * (self._require_craft().wait_step if name == "wait" else 1))

    def on_nudge(self, name: str, value: str) -> None:
        self._set(name, getattr(self._plan, name) + int(value) * _nudge(self._require_craft(), name))

    def on_type_plan(self, name: str, value: str) -> None:
        mission = self._require_craft()
        kind, bare = ("time", _wait_unit(mission).size) if name == "wait" else ("speed", 1.0)
        typed, (least, most) = unit_text.read(value, kind, SI, LABELS[name], bare), _range(mission, name)
        if not least <= typed <= most:
            limits = {"least": unit_text.written(least, kind, SI), "most": unit_text.written(most, kind, SI)}
            raise InputError(_("{label} can be from {least} to {most}.").format(label=LABELS[name], **limits))
        self._set(name, typed)

    def on_clear_plan(self) -> None:
        self._plans.pop(self._session.simulation, None)

    def on_burn(self) -> None:
        """Coast through the wait and burn, as one step of Undo."""
        session, mission, plan = self._session, self._require_craft(), self._plan
        if refusal := self._refusal(mission):
            raise InputError(refusal)
        if ticks := plan.wait_ticks(session.run.system):
            session.head_for(session.run.tick + ticks)
            while session.arriving:
                session.run_ahead(SLICE_S)
        system = session.run.system
        session.do("edit", changes=[[system.body(CRAFT).id, after_burn(system, plan.forward, plan.outward)]])
        session.change(paused=False)
        if captured(session.run.system, mission):
            self._out.news = self._status(mission)

    def before_tick(self, elapsed_s: float) -> None:
        """If the craft would arrive during this frame, stop time just there."""
        session, run = self._session, self._session.run
        returned = self._plan.delta_v or (self.mission and not (run.tick or run.done))  # To a plan, or to the start.
        if returned and self._simulation is not session.simulation:
            session.change(paused=True)
        self._simulation = session.simulation
        if not self.mission:  # Each holds a copy of a scene.
            self._courses, self._hint = {}, (None, "")
        if session.settings.paused or not (mission := self._flying):
            return
        stop_t = self._course(mission, Burn()).stop_t
        left = stop_t - run.system.t
        if 0 < left <= elapsed_s * run.scene.pace * 2.0**session.settings.speed + 2 * run.system.dt:
            session.head_for(run.tick + floor(left / run.system.dt), stop_t)
            session.run_ahead(SLICE_S)
            session.change(paused=True)
            if self._flying:
                self._out.news = self._status(mission)
                self._close_in_on(mission)

    def draw(self, overlay: Annotator) -> None:
        if mission := self._flying:
            session, plan = self._session, self._plan
            self._course(mission, plan).draw(overlay, session.settings.follow, session.run.system.t, any(plan))

    def view(self) -> dict[str, Any]:
        mission, flying, plan = self.mission, self._flying, self._plan
        view: dict[str, Any] = {"flight.mission": bool(mission), "flight.grounded": not flying}
        if not mission:
            return view
        budget, left = delta_v_of(mission.mass_kg), delta_v_left(self._session.run.system) if flying else 0
        unit = _wait_unit(mission)
        return view | {
            "flight.status": self._status(flying) if flying else self._loss(),
            "flight.forecast": self._forecast(flying) if flying else "",
            "flight.budget": _("{left:,} of {budget:,} m/s left").format(left=left, budget=budget),
            "flight.share": round(min(1.0, left / budget), 3),
            "flight.refused": not flying or bool(self._refusal(flying)),
            "flight.planned": any(plan),
            "flight.least": -budget,
            "flight.most": budget,
            "flight.waitSteps": mission.wait_steps,
            "flight.waitUnit": unit.label,
            "flight.wait": round(plan.wait / mission.wait_step),
            "flight.waitText": local_number(f"{round(plan.wait / unit.size, 2):g}"),
            **{f"flight.{name}": getattr(plan, name) for name in ("forward", "outward")},
        }

    def _require_craft(self) -> Mission:
        if not (mission := self._flying):
            raise InputError(self._loss())
        return mission

    def _set(self, name: str, value: float) -> None:
        least, most = _range(self._require_craft(), name)
        self._plans[self._session.simulation] = self._plan._replace(**{name: round(min(max(value, least), most))})
        self._session.change(paused=True)

    def _course(self, mission: Mission, burn: Burn) -> Course:
        run = self._session.run
        state = (self._session.simulation, run.system.revision, burn, run.tick if any(burn) else None)
        found, course = self._courses.get(any(burn), (None, None))
        if not course or found != state or not 0 <= run.system.t - course.began <= course.span / REFRESHES:
            self._courses[any(burn)] = state, (course := Course(run, mission, burn))
        return course

    def _refusal(self, mission: Mission) -> str:
        plan, left = self._plan, delta_v_left(self._session.run.system)
        if not plan.delta_v:
            return _("Set a burn first, with Forward or Outward.")
        if round(plan.delta_v) > left:
            message = _("That burn needs {needed:,} m/s, and only {left:,} are left.")
            return message.format(needed=round(plan.delta_v), left=left)
        if plan.wait_ticks(self._session.run.system) * self._session.run.step_work > LONGEST_WAIT:
            return _("That wait takes too many steps to skip. Play until the moment comes, and burn with no wait.")
        return "" if self._course(mission, plan).burns else _("The spacecraft would crash before that burn.")

    def _loss(self) -> str:
        if self._session.arriving:
            return _("The scene is still running ahead.")
        if CRAFT in self._session.run.system:
            return _("A body of this mission is gone, or has another name. Undo, or Reset.")
        return _("The spacecraft is gone: it crashed, or was removed. Undo, or Reset.")

    def _status(self, mission: Mission) -> str:
        run = self._session.run
        distance = distance_to(run.system, mission.target)
        words = {"target": local_name(mission.target), "distance": self._in_km(distance)}
        if captured(run.system, mission):
            return _("You are in orbit! {target}: {distance} away.").format(**words)
        if distance <= _near(mission, self._session):
            return _("You have arrived! {target}: {distance} away.").format(**words)
        return _("{target}: {distance} away.").format(**words)

    def _forecast(self, mission: Mission) -> str:
        """What the path on the sky comes to, and what to try next."""
        run, plan = self._session.run, self._plan
        if plan.delta_v and (refusal := self._refusal(mission)):
            return refusal
        course, near = self._course(mission, plan), _near(mission, self._session)
        there = distance_to(run.system, mission.target) <= near and not captured(run.system, mission)
        if there and not course.captured and course.struck is None:
            with suppress(InputError):  # Its home has been given no mass.
                if -(speed := braking_for(run.system, mission)) > delta_v_left(run.system):
                    return _("There is too little fuel to stay in orbit. A gentler departure arrives more slowly.")
                message = _("To stay in orbit, brake until the path closes: set Forward near {speed} m/s.")
                return message.format(speed=speed)
        if course.struck is not None:
            return _("This path ends in a crash: {body}. Change Forward or Outward to miss it.").format(
                body=run.name_of(course.struck)
            )
        closest = self._in_km(course.closest)
        if course.captured:
            return _("This path is an orbit that comes within {distance}.").format(distance=closest)
        wait = run.written(max(0.0, course.closest_t - run.system.t), "time", 2)
        said = _("Closest approach: {distance}, in {time}.").format(distance=closest, time=wait)
        return f"{said} {self._advice(mission, course)}"

    def _advice(self, mission: Mission, course: Course) -> str:
        run, near = self._session.run, _near(mission, self._session)
        home = run.system.body(mission.home).id
        if course.closest <= near:
            return _("On target: press Burn.") if self._plan.delta_v else _("On course.")
        if course.shortfall_from(home) > near:
            return _("The path falls short: add Forward.")
        if course.closest > WIDE_MISS * near and delta_v_left(run.system) == delta_v_of(mission.mass_kg):
            early = course.target_leads(home) or not self._plan.wait
            return _("Too early: wait longer.") if early else _("Too late: wait less.")
        if self._hint[0] is not course:
            self._hint = course, self._best_nudge(mission, course)
        return self._hint[1].format(distance=self._in_km(near))

    def _best_nudge(self, mission: Mission, course: Course) -> str:
        """Found by trying each."""
        plan, tried = self._plan, [(course.closest, _("Try other settings, to come within {distance}."))]
        for (name, way), words in HINTS.items():
            burn = plan._replace(**{name: getattr(plan, name) + way * _nudge(mission, name)})
            if burn.wait >= 0 and burn.delta_v:
                tried.append((Course(self._session.run, mission, burn).closest, words))
        return min(tried, key=lambda each: each[0])[1]

    def _in_km(self, length: float) -> str:
        """Always, so that any two are easy to compare."""
        km = length * in_si(self._session.run.system, "length") / 1000
        return _("{distance:,.0f} km").format(distance=float(f"{km:.3g}"))

    def _close_in_on(self, mission: Mission) -> None:
        session = self._session
        if not session.exposure_layer:
            span = min(session.settings.span, ARRIVAL_SPAN * _near(mission, session))
            session.change(follow=(session.run.system.body(mission.target).id,), x=0.0, y=0.0, span=span)


def _near(mission: Mission, session: Session) -> float:
    return mission.near_km * 1000 / in_si(session.run.system, "length")


def _nudge(mission: Mission, name: str) -> int:
    return round(mission.wait_step) if name == "wait" else NUDGE_M_S


def _range(mission: Mission, name: str) -> tuple[float, float]:
    budget = delta_v_of(mission.mass_kg)
    return (0, mission.wait_step * mission.wait_steps) if name == "wait" else (-budget, budget)


def _wait_unit(mission: Mission) -> unit_text.Suited:
    return unit_text.suited(mission.wait_step * mission.wait_steps / 2, "time", SI)
