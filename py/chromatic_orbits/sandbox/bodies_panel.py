"""The Bodies panel: the selected body's numbers, and adding one by numbers."""

from math import dist, hypot
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _, pgettext
from ..base.wording import listed
from ..physics.editing import NUMBER_FIELDS_IN
from ..physics.elements import Elements
from ..physics.table import SPACE_MOTION
from ..physics.unit_text import WORDS, Suited
from ..physics.units import KIND_OF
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
            raise InputError(_("That body has gone: it merged or was deleted. Select another."))
        if name == "name":
            session.do("name", body=body, name=body_name(value.strip()))
            return
        primary = session.run.primary_of(body)
        session.do(
            "edit", **edited(session.run, body, name, typed(session.run, name, value, self._unit_of(body, name).size))
        )
        if name in SPACE_MOTION and not session.settings.paused:
            session.change(paused=True)
            self._out.news = _("Paused, so that this holds while you type the rest.")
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
        mass, primary = typed(run, "m", value["m"]), None if value["primary"] == NO_PRIMARY else int(value["primary"])
        shape = {}
        if primary is not None:
            optional = ORBITAL[1 : run.system.dimensions]
            shape = {"a": typed(run, "a", value["a"])} | {
                name: typed(run, name, value.get(name, "").strip() or "0") for name in optional
            }
        place = session.projection.to_scene(0.0, 0.0)
        if primary is None and any(
            dist(position_of(run.system, each), place[:3]) <= run.system.body(each).radius for each in run.majors
        ):
            raise InputError(_("A body is already in the middle of the view. Choose one for it to orbit, or pan away."))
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
        body, units = session.selected, run.system.units
        ids = sorted({*run.majors, *([] if body is None else [body])})
        bodies = [{"key": each, "name": run.name_of(each)} for each in ids]
        shown = {
            **{
                f"unit.{kind}": WORDS.get(symbol := units.symbol(kind), (symbol,))[-1] if units else ""
                for kind in ("length", "time", "mass")
            },
            "bodies": [{"key": -1, "name": _("Select a body…")}, *bodies],
            "primaries": [*bodies, {"key": NO_PRIMARY, "name": _("Nothing: at rest, mid-view")}],
            "selected": -1 if body is None else body,
            "inspecting": body is not None,
            "adding": self._adding or not bodies,
            "anyBodies": bool(bodies),
            "orbited": bodies[0]["key"] if bodies else NO_PRIMARY,
        }
        return shown if body is None else shown | self._numbers(body)

    def _fields(self, body: int) -> dict[str, float]:
        run = self._session.run
        found, orbiting = run.system.body(body), run.orbit_of(body)
        fields = {name: getattr(found, name) for name in NUMBER_FIELDS_IN[3]} | {"m": self._handles.mass_of(body)}
        if orbiting:
            orbit = orbiting.elements
            fields |= {"e": round(orbit.e, DIGITS), "inclination_deg": round(orbit.inclination_deg, 4)}
            fields |= {"a": orbit.a} if orbit.bound else {}
        return fields

    def _unit_of(self, body: int, name: str) -> Suited:
        """The one beside its field. Those of the motion go by the scene, or they would change as one typed."""
        run = self._session.run
        if name not in KIND_OF:
            return Suited("", 1.0)
        scene, kind = run.scene, KIND_OF[name]
        usual = scene.reach / scene.pace if kind == "speed" else scene.reach
        return run.unit_for(usual if name in SPACE_MOTION else self._fields(body).get(name, usual), kind)

    def _numbers(self, body: int) -> dict[str, Any]:
        run, fields, numbers = self._session.run, self._fields(body), dict[str, Any]()
        for name in (*NUMBER_FIELDS_IN[3], *ORBITAL):
            unit, size = self._unit_of(body, name)
            numbers[f"body.{name}"] = figure(fields[name] / size, DIGITS) if name in fields else ""
            numbers[f"bodyUnit.{name}"] = unit
        motion, orbiting = motion_of(run.system, body), run.orbit_of(body)
        numbers |= {"body.name": run.name_of(body), "body.orbits": orbiting is not None}
        numbers["body.speed"] = run.written(hypot(*motion[3:]), "speed")
        if not orbiting:
            pinned = run.system.body(body).pinned
            return numbers | {"body.state": _("Pinned in place") if pinned else _("Orbits nothing heavier")}
        orbit, about = orbiting.elements, orbiting.about
        apart, newtonian = plus(motion, motion_of(run.system, about), -1.0), not run.system.clamp
        state = (
            _("Held by {whom}") if not newtonian else _("Bound to {whom}") if orbit.bound else _("Escaping from {whom}")
        )
        whom = listed([*map(run.name_of, sorted(about))]) if len(about) < 3 else _("the centre of mass")
        return (
            numbers
            | {
                "body.state": state.format(whom=whom),
                "body.orbits": newtonian,  # Under another law its ellipse and period would be fictions.
                "body.period": run.written(orbit.period, "time", 5) if orbit.bound else pgettext("period", "None"),
                "body.distance": run.written(hypot(*apart[:3]), "length"),
                "body.relative": run.written(hypot(*apart[3:]), "speed"),
            }
        )

    def _warn_if_loose(self, primary: int, orbit: Elements) -> None:
        """A moon is safe within about half of its planet's Hill radius."""
        run = self._session.run
        if run.system.clamp or not (above := run.orbit_of(primary)) or not above[1].bound:
            return
        hill = run.system.hill_radius(primary, above[0])
        if orbit.farthest > hill / 2:
            warning = (
                _("That moon will not stay: the Hill radius of {planet} is {hill}, and about half of that is safe.")
                if orbit.farthest > hill
                else _("That moon may not stay: the Hill radius of {planet} is {hill}, and about half of that is safe.")
            )
            self._out.news = warning.format(planet=run.name_of(primary), hill=run.written(hill, "length", 3))

    def _keep_in_view(self, body: int) -> None:
        """Typed numbers may be on another scale altogether."""
        session, system = self._session, self._session.run.system
        outside = max(map(abs, session.projection.place(*position_of(system, body)))) > PICTURE.span / 2
        huddled = len(system) == 2 and (
            dist(*(position_of(system, each) for each in system.ids.tolist())) * session.projection.scale < 60
        )
        if (outside or huddled) and not session.exposure_layer:
            self._camera.on_fit()
