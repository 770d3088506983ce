"""A system as a script asked for it to be shown."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..drawing.display_list import Tints
from ..drawing.look import RANGES as LOOK_RANGES
from ..drawing.palettes import PALETTES
from ..physics.extra_force import ExtraForce
from ..physics.system import System
from ..physics.validation import choice, number, numbers, switches, whole_number
from ..scenes.catalogue import SCENES
from ..scenes.scene import CENTRE_OF_MASS, Scene
from ..viewer import snapshot, tints
from ..viewer.document import Document, ExposureStart
from ..viewer.load import SPAN_PER_REACH, built_in, framed
from ..viewer.run import Run
from ..viewer.settings import CENTRE, RANGES

ON_THE_STEP: Final = 1e-6  # Of a step.


@dataclass(frozen=True)
class Showing:
    document: Document  # What the sandbox can open.
    force: ExtraForce | None = None
    until: float | None = None

    def styled(self, look: dict[str, Any], trail: Any, ink: Any, until: Any) -> "Showing":
        settings = replace(self.document.settings, look=self.document.settings.look.changed(look))
        if trail is not None:
            settings = replace(settings, trail=whole_number("trail", trail, *map(int, RANGES["trail"])))
        start = self.document.snapshot.facts["t"] if self.document.snapshot else 0.0
        if until is not None and (until := number("until", until)) <= start:
            raise InputError(f"until is {until:g}; it must be after the system's present time, {start:g}.")
        return Showing(replace(self.document, settings=settings), self.force, until).inked(_switch("ink", ink))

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


def showing_of(shown: Any, colour_by: Any, follow: Any, reach: Any, pace: Any) -> Showing:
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
    if reach is not None:
        facts = facts | {"reach": number("reach", reach, positive=True)}
        settings = replace(settings, span=max(SPAN_PER_REACH * facts["reach"], RANGES["span"][0]))
    if pace is not None:
        facts = facts | {"pace": number("pace", pace, positive=True)}
    if follow is not None:
        settings = replace(settings, follow=_followed(system, follow), x=0.0, y=0.0)
    data = document.snapshot.data if colour_by is None else _coloured(Run(document), colour_by)
    return Showing(replace(document, snapshot=snapshot.Snapshot(facts, data), settings=settings), system.extra_force)


def look_for(palette: Any, others: dict[str, Any]) -> dict[str, Any]:
    """As changes to a `Look`."""
    look: dict[str, Any] = {} if palette is None else {"palette": choice("palette", palette, PALETTES)}
    for name, value in others.items():
        if name not in (*LOOK_RANGES, "mirror"):
            raise InputError(f"show() has no argument {quoted(name)}. help(show) lists those that it has.")
        look[name] = _switch(name, value) if name == "mirror" else whole_number(name, value, *LOOK_RANGES[name])
    return look


def _switch(name: str, value: Any) -> bool:
    if np.ndim(value):
        raise InputError(f"{name} is {quoted(value)}; it must be True or False.")
    return bool(switches(name, value))


def _renumbered(system: System) -> System:
    """A twin in which each body's id is its row."""
    blank = (np.zeros(count, np.uint8) for count in (len(system), len(system.dust)))
    return snapshot.restore(snapshot.take(system, system.options, *blank))[0]


def _followed(system: System, follow: Any) -> tuple[int, ...]:
    bodies = follow if isinstance(follow, tuple | list) else [follow]
    rows = tuple(CENTRE if isinstance(body, str) and body == CENTRE_OF_MASS else system.row(body) for body in bodies)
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
