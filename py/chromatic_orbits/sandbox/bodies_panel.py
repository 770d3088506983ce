"""The Bodies panel: the selected body's numbers, and adding one by numbers."""

from math import dist, hypot
from typing import Any, Final

from ..base.errors import InputError
from ..physics.editing import NUMBER_FIELDS_IN
from ..physics.elements import Elements
from ..physics.table import SPACE_MOTION
from ..physics.validation import body_name
from ..ui.page import Outbox
from ..viewer.camera_controls import CameraControls
from ..viewer.edits import ORBITAL, added, edited, typed
from ..viewer.formatting import figure
from ..viewer.handles import Handles
from ..viewer.projection import PICTURE, motion_of, plus, position_of
from ..viewer.session import Session

DIGITS: Final = 6
NO_PRIMARY: Final = "none"


class BodiesPanel:
    def __init__(self, out: Outbox, session: Session, camera: CameraControls, handles: Handles) -> None:
        self._out, self._session, self._camera, self._handles = out, session, camera, handles
        self._adding = False

    def on_edit(self, name: str, value: str) -> None:
        session = self._session
        if (body := session.selected) is None:
            raise InputError("That body has gone: it merged or was deleted. Select another.")
        if name == "name":
            session.do("name", body=body, name=body_name(value.strip()))
            return
        primary = session.run.primary_of(body)
        session.do("edit", **edited(session.run, body, name, typed(name, value)))
        if name in SPACE_MOTION and not session.settings.paused:
            session.change(paused=True)
            self._out.news = "Paused, so that this holds while you type the rest."
        if name in ("a", "e") and primary is not None:
            self._warn_if_loose(primary, session.run.system.elements(body, primary))
        self._keep_in_view(body)

    def on_remove(self) -> None:
        if self._session.selected is not None:
            self._session.do("remove", body=self._session.selected)

    def on_adding(self, value: str) -> None:
        self._adding = bool(value)

    def on_add_body(self, value: dict[str, str]) -> None:
        session, run = self._session, self._session.run
        mass, primary = typed("m", value["m"]), None if value["primary"] == NO_PRIMARY else int(value["primary"])
        shape = {}
        if primary is not None:
            optional = ORBITAL[1 : run.system.dimensions]
            shape = {"a": typed("a", value["a"])} | {
                name: typed(name, value.get(name, "").strip() or "0") for name in optional
            }
        place = session.projection.to_scene(0.0, 0.0)
        if primary is None and any(
            dist(position_of(run.system, each), place[:3]) <= run.system.body(each).radius for each in run.majors
        ):
            raise InputError("A body is already in the middle of the view. Choose one for it to orbit, or pan away.")
        session.do("add", **added(run, body_name(value["name"].strip()), mass, primary, shape, place))
        session.change(selected=int(session.run.system.ids[-1]))
        if primary is not None and not (run.built_in or session.settings.follow or session.exposure_layer):
            self._camera.on_follow("centre")  # The new momentum would carry the whole system off the screen.
        if primary is not None:
            self._warn_if_loose(primary, session.run.system.elements(session.settings.selected, primary))
        self._adding = True
        self._out.effect("resetForm", "new-body")
        self._keep_in_view(session.settings.selected)

    def view(self) -> dict[str, Any]:
        session, run = self._session, self._session.run
        body, units = session.selected, run.scene.units
        listed = sorted({*run.majors, *([] if body is None else [body])})
        bodies = [{"key": each, "name": run.name_of(each)} for each in listed]
        shown = {
            **{f"unit.{name}": unit for name, unit in units._asdict().items()},
            "unit.speed": f"{units.length}/{units.time}",
            "bodies": [{"key": -1, "name": "Select a body…"}, *bodies],
            "primaries": [*bodies, {"key": NO_PRIMARY, "name": "Nothing: at rest, mid-view"}],
            "selected": -1 if body is None else body,
            "inspecting": body is not None,
            "adding": self._adding or not bodies,
            "anyBodies": bool(bodies),
            "orbited": bodies[0]["key"] if bodies else NO_PRIMARY,
        }
        return shown if body is None else shown | self._numbers(body)

    def _numbers(self, body: int) -> dict[str, Any]:
        run = self._session.run
        found, units, orbiting = run.system.body(body), run.scene.units, run.orbit_of(body)
        numbers: dict[str, Any] = {
            f"body.{field}": figure(getattr(found, field), DIGITS) for field in NUMBER_FIELDS_IN[3]
        }
        numbers["body.m"] = figure(self._handles.mass_of(body), DIGITS)
        numbers |= {"body.name": run.name_of(body), "body.orbits": orbiting is not None}
        numbers["body.speed"] = f"{figure(hypot(found.vx, found.vy, found.vz))} {units.length}/{units.time}"
        if not orbiting:
            return numbers | {"body.state": "Pinned in place" if found.pinned else "Orbits nothing heavier"}
        _, orbit, about = orbiting
        apart, newtonian = plus(motion_of(run.system, body), motion_of(run.system, about), -1.0), not run.system.clamp
        whom = " and ".join(map(run.name_of, sorted(about))) if len(about) < 3 else "the centre of mass"
        state = ("Bound to" if orbit.bound else "Escaping from") if newtonian else "Held by"
        numbers |= {
            "body.state": f"{state} {whom}",
            "body.orbits": newtonian,  # Under another law its ellipse and period would be fictions.
            "body.a": figure(orbit.a, DIGITS) if orbit.bound else "",
            "body.e": figure(round(orbit.e, DIGITS), DIGITS),
            "body.inclination_deg": figure(round(orbit.inclination_deg, 4), DIGITS),
            "body.period": f"{figure(orbit.period, 5)} {units.time}" if orbit.bound else "None",
            "body.distance": f"{figure(hypot(*apart[:3]))} {units.length}",
            "body.relative": f"{figure(hypot(*apart[3:]))} {units.length}/{units.time}",
        }
        return numbers

    def _warn_if_loose(self, primary: int, orbit: Elements) -> None:
        """A moon is safe within about half of its planet's Hill radius."""
        run = self._session.run
        if run.system.clamp or not (above := run.orbit_of(primary)) or not above[1].bound:
            return
        hill = run.system.hill_radius(primary, above[0])
        if orbit.farthest > hill / 2:
            self._out.news = (
                f"That moon {'will' if orbit.farthest > hill else 'may'} not stay: the Hill radius of "
                f"{run.name_of(primary)} is {figure(hill, 3)} {run.scene.units.length}, and about half of that is safe."
            )

    def _keep_in_view(self, body: int) -> None:
        """Typed numbers may be on another scale altogether."""
        session, system = self._session, self._session.run.system
        outside = max(map(abs, session.projection.place(*position_of(system, body)))) > PICTURE.span / 2
        huddled = len(system) == 2 and (
            dist(*(position_of(system, each) for each in system.ids.tolist())) * session.projection.scale < 60
        )
        if (outside or huddled) and not session.exposure_layer:
            self._camera.on_fit()
