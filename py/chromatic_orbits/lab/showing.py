"""A system as a script asked for it to be shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil, remainder
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError, quoted
from ..drawing.display_list import Tints
from ..drawing.look import OWN
from ..drawing.look import RANGES as LOOK_RANGES
from ..drawing.palettes import PALETTES
from ..physics.editing import BodyKey
from ..physics.extra_force import ExtraForce
from ..physics.system import System
from ..physics.unit_text import read
from ..physics.units import Units, plain
from ..physics.validation import choice, number, numbers, switches, whole_number
from ..scenes.catalogue import SCENES
from ..scenes.scene import CENTRE_OF_MASS, Scene
from ..viewer import snapshot, tints
from ..viewer.built_in import built_in
from ..viewer.document import Document, ExposureStart
from ..viewer.load import SPAN_PER_REACH, framed
from ..viewer.run import Run
from ..viewer.settings import CENTRE, RANGES, Settings

ON_THE_STEP: Final = 1e-6  # Of a step.


class View(NamedTuple):
    """A camera as a script gives it. What is None stays as it was."""

    follow: Any = None
    reach: Any = None
    tilt: Any = None
    turn: Any = None

    def applied(self, settings: Settings, system: System, id_of: Callable[[BodyKey], int]) -> Settings:
        if self.reach is not None:
            span = SPAN_PER_REACH * amount("reach", self.reach, "length", system.units, positive=True)
            settings = replace(settings, span=max(span, RANGES["span"][0]))
        if self.follow is not None:
            settings = replace(settings, follow=_followed(self.follow, id_of), x=0.0, y=0.0, z=0.0)
        if (self.tilt is not None or self.turn is not None) and system.dimensions == 2:
            raise InputError("tilt and turn are for a system in space, and this one lies in a plane.")
        if self.tilt is not None:
            if not RANGES["tilt"][0] <= (tilt := number("tilt", self.tilt)) <= RANGES["tilt"][1]:
                raise InputError(f"tilt is {tilt:g}; it must be from 0, which is from above, to 180 degrees.")
            settings = replace(settings, tilt=tilt)
        if self.turn is not None:
            settings = replace(settings, turn=remainder(number("turn", self.turn), 360))
        return settings


@dataclass(frozen=True)
class Showing:
    document: Document  # What the sandbox can open.
    force: ExtraForce | None = None
    units: Units | None = None
    until: float | None = None

    def styled(self, look: dict[str, Any], trail: Any, ink: Any, until: Any) -> "Showing":
        settings = replace(self.document.settings, look=self.document.settings.look.changed(look))
        if trail is not None:
            settings = replace(settings, trail=whole_number("trail", trail, *map(int, RANGES["trail"])))
        start = self.document.snapshot.facts["t"] if self.document.snapshot else 0.0
        if until is not None and (until := amount("until", until, "time", self.units)) <= start:
            raise InputError(f"until is {until:g}; it must be after the system's present time, {start:g}.")
        return replace(self, document=replace(self.document, settings=settings), until=until).inked(switch("ink", ink))

    @property
    def ink(self) -> bool:
        return self.document.exposure is not None

    def inked(self, wanted: bool) -> "Showing":
        exposure = ExposureStart(0, self.document.settings.follow) if wanted else None
        return replace(self, document=replace(self.document, exposure=exposure))

    def start(self) -> Run:
        run = Run(self.document)
        if self.force:
            run.system.extra_force = self.force
        return run

    def last_tick(self, run: Run) -> int | None:
        """Where a run that has just started is to pause."""
        return None if self.until is None else ceil((self.until - run.system.t) / run.system.dt - ON_THE_STEP)


def showing_of(shown: Any, view: View, colour_by: Any, pace: Any) -> Showing:
    key = next((key for key, scene in SCENES.items() if scene is shown), "")
    system = shown.build() if isinstance(shown, Scene) else shown
    if not isinstance(system, System):
        raise InputError(f'show() was given {quoted(shown)}; it needs a System, or a scene such as SCENES["trojans"].')
    if not len(system) + len(system.dust):
        raise InputError("The system has no bodies, so there is nothing to show. Add some with system.add() first.")
    document = framed(_renumbered(system), "", key)
    assert document.snapshot
    facts, settings = document.snapshot.facts, document.settings
    if key:
        facts, settings = facts | {"pace": shown.pace, "reach": shown.reach}, built_in(key).start.settings
    settings = view.applied(settings, system, system.row)
    if view.reach is not None:
        facts = facts | {"reach": amount("reach", view.reach, "length", system.units)}
    if pace is not None:
        facts = facts | {"pace": amount("pace", pace, "time", system.units, positive=True)}
    data = document.snapshot.data if colour_by is None else _coloured(Run(document), colour_by)
    document = replace(document, snapshot=snapshot.Snapshot(facts, data), settings=settings)
    return Showing(document, system.extra_force, system.units)


def look_for(palette: Any, others: dict[str, Any]) -> dict[str, Any]:
    """As changes to a `Look`."""
    look: dict[str, Any] = {}
    if isinstance(palette, list | tuple) or (isinstance(palette, str) and palette.startswith("#")):
        look = {"palette": OWN, "colours": re.sub(r"[\s,]", "", "".join(map(str, palette))).lower()}
    elif palette is not None:
        look = {"palette": choice("palette", palette.lower() if isinstance(palette, str) else palette, PALETTES)}
    for name, value in others.items():
        if name not in (*LOOK_RANGES, "mirror"):
            raise InputError(f"show() has no argument {quoted(name)}. help(show) lists those that it has.")
        look[name] = switch(name, value) if name == "mirror" else whole_number(name, value, *LOOK_RANGES[name])
    return look


def amount(name: str, value: Any, kind: str, units: Units | None, positive: bool = False) -> float:
    """A length or a time. With units, it may be a quantity, or text such as "10 yr"."""
    if isinstance(value, str) and units:
        value = read(value, kind, units, name)
    return number(name, plain({"length": "x", "time": "t"}[kind], value, units), positive=positive)


def switch(name: str, value: Any) -> bool:
    if np.ndim(value):
        raise InputError(f"{name} is {quoted(value)}; it must be True or False.")
    return bool(switches(name, value))


def _renumbered(system: System) -> System:
    """A twin in which each body's id is its row."""
    blank = (np.zeros(count, np.uint8) for count in (len(system), len(system.dust)))
    return snapshot.restore(snapshot.take(system, system.options, *blank))[0]


def _followed(follow: Any, id_of: Callable[[BodyKey], int]) -> tuple[int, ...]:
    bodies = follow if isinstance(follow, tuple | list) else [follow]
    rows = tuple(CENTRE if isinstance(body, str) and body == CENTRE_OF_MASS else id_of(body) for body in bodies)
    if len(rows) > 2 or len(set(rows)) < len(rows):
        raise InputError(f"follow is {quoted(follow)}; give one body, or two different ones to turn with.")
    return rows


def _coloured(run: Run, colour_by: Any) -> bytes:
    """The run's snapshot again, with these colours for its bodies or its dust."""
    system, values = run.system, np.atleast_1d(numbers("colour_by", colour_by))
    if len(values) not in {len(system), len(system.dust)} - {0}:
        raise InputError(
            f"colour_by has {len(values):,} numbers; give one for each of the {len(system):,} bodies"
            + (f", or for each of the {len(system.dust):,} grains." if len(system.dust) else ".")
        )
    chosen: Tints = np.round(tints.LAST * (values - values.min()) / (np.ptp(values) or 1.0)).astype(np.uint8)
    both = (chosen, run.dust_tints) if len(values) == len(system) else (run.tints_of(system.ids), chosen)
    return snapshot.take(system, run.asked, *both).data
