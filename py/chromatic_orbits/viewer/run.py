"""A scene as it runs: its system, and the edits that brought it here. The stage and every export are one of these."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from math import inf
from typing import Any, Final

import numpy as np

from ..base.clock import Deadline
from ..base.errors import InputError
from ..base.language import N_, _, local_date, local_name
from ..base.portable_math import power_of_two
from ..base.records import fingerprint
from ..drawing.display_list import Tints
from ..links.envelope import DAMAGED
from ..physics.editing import NUMBER_FIELDS_IN
from ..physics.hierarchy import closest_distance
from ..physics.integrators.choice import needs_softening, softening_for
from ..physics.integrators.leapfrog import TREE_WORK
from ..physics.integrators.protocol import Watcher
from ..physics.system import System
from ..physics.unit_text import Suited, suited, written
from ..physics.validation import LARGEST, number, whole_number
from ..scenes.catalogue import SCENES
from ..scenes.dates import date_at
from ..scenes.real_sky import SKY
from ..scenes.sprays import spray_cloud, spray_ring
from . import snapshot, tints
from .document import LINK, Checkpoint, Document, Edit, ExposureStart
from .majors import MajorBodies
from .menu import FROM_A_FILE, MENU, natural_pace, units_of
from .settings import CENTRE, Settings
from .styles import STYLES
from .tints import MOST_MAJOR_BODIES

BODY: Final = N_("Body")  # With a number, for one that has no name.
SMALL: Final = 400  # Bodies. Up to here a link holds the present moment.
STEPS_PER_S: Final = (512, 4096)  # For an adaptive integrator, where they only say when its curves are read.
CROWD_STEPS_PER_S: Final = 60
RUBBLE_SOFTENING: Final = 1 / 20  # At most this part of the closest distance between two major bodies.
LONGEST_LANDING_S: Final = 2.0
PACE_SLACK: Final = 8  # A sky of one's own takes a new pace once the old is this many times out.
MOST_IDS: Final = 2_000_000  # Far more than a recipe that fits a link can give out.
SPRAYS: Final[dict[str, Callable[..., None]]] = {"ring": spray_ring, "cloud": spray_cloud}
UNREADABLE: Final = (TypeError, KeyError, IndexError, AttributeError, OverflowError, ValueError)


class Run(MajorBodies):
    _tints: Tints  # By id.

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.start = document
        self.scene = MENU.get(document.key, FROM_A_FILE)
        self.style, self.built_in = STYLES[self.scene.look], document.key in SCENES
        self.edits, self.done = document.edits, 0
        self.tick = 0
        self.work = 0.0  # What a replay to here would cost, in pairs summed directly.
        self._midstep = False
        try:
            self._begin(document)
        except UNREADABLE:
            raise InputError(DAMAGED) from None

    def __copy__(self) -> "Run":
        twin = object.__new__(Run)
        vars(twin).update(vars(self), system=self.system.copy(), _orbits=(None, {}))
        return twin

    @property
    def small(self) -> bool:
        return len(self.system) <= SMALL and not len(self.system.dust)

    @property
    def title(self) -> str:
        if self.start.key == SKY and (day := date_at(self.system, 0.0)):
            return _("The sky of {date}").format(
                date=local_date(day.year, day.month, day.day).replace(" ", "\u00a0", 1)
            )
        return _("Your sky") if len(self.system) and not self.built_in else self.scene.title

    @property
    def undisturbed_since(self) -> float:
        """The time of the last edit or collision."""
        return max(self.edited_at, self.system.impacts[-1].t) if self.system.impact_count else self.edited_at

    @property
    def steps_per_s(self) -> float:
        return self.scene.pace / self.system.dt

    @property
    def step_work(self) -> float:
        system = self.system
        return 100 + len(system) * min(self._pullers + 20, TREE_WORK) + len(system.dust) * (self._pullers + 2) / 2

    def name_of(self, body: int) -> str:
        """As it is shown."""
        return (
            _("Centre of mass") if body == CENTRE else local_name(self.system.body(body).name or f"{BODY} {body + 1}")
        )

    def written(self, value: float, kind: str, digits: int = 4) -> str:
        """A figure with the unit that suits it."""
        return written(value, kind, self.system.units, digits)

    def unit_for(self, value: float, kind: str) -> Suited:
        return suited(value, kind, self.system.units)

    def tints_of(self, ids: Any) -> Tints:
        """Shards, which no edit made, take the inks in turn."""
        if (
            len(ids)
            and (missing := int(ids[-1] if isinstance(ids, np.ndarray) else max(ids)) + 1 - len(self._tints)) > 0
        ):
            self._tints = np.concatenate([self._tints, tints.in_turn(len(self._tints), missing)])
        found: Tints = self._tints[ids]
        return found

    def advance(self, steps: int, watcher: Watcher | None = None, within: float | None = None) -> int:
        """Take steps, carrying out the edits that fall due, and return how many fitted `within` so many seconds."""
        first, deadline = self.tick, Deadline(within)
        while True:
            due = self.edits[self.done].tick if self.done < len(self.edits) else inf
            if due <= self.tick:
                self._replay(self.edits[self.done])
            elif self.tick == first + steps:
                break
            else:
                self._step(int(min(first + steps, due)) - self.tick, watcher, deadline.left)
            if deadline.passed:
                break
        return self.tick - first

    def after(self, kind: str, **details: Any) -> "Run":
        """A twin with one more edit done. This run stays as it is, whether or not that succeeds."""
        twin = copy(self)
        twin.edits = self.edits[: self.done]
        if twin._midstep:  # A replay can only stop on a whole step.
            twin._step(1, None, 0.05)
        twin.edits += (Edit(twin.tick, kind, details),)
        twin._do(twin.edits[-1])
        return twin

    def as_asked(self) -> System:
        """A twin of the system with the settings that were chosen, rather than the step that the screen needs."""
        twin = self.system.copy()
        twin.configure(**vars(self.asked))
        return twin

    def has_reached(self, tick: int) -> bool:
        """With the edits that fall on it."""
        return self.tick >= tick and all(edit.tick > tick for edit in self.edits[self.done : self.done + 1])

    def recipe(self, settings: Settings, until: int, exposure: ExposureStart | None = None) -> Document:
        """How it began and what was done to it."""
        edits = tuple(edit for edit in self.edits[: self.done] if edit.tick <= until)
        return replace(self.start, edits=edits, until=until, exposure=exposure, settings=settings, checkpoint=None)

    def moment(self, settings: Settings) -> Document:
        """Just what is here now."""
        if not self.tick and not self.done:
            return self.recipe(settings, 0)
        system = self.system
        follow = tuple(body if body == CENTRE else system.row(body) for body in settings.follow if self.has(body))
        settings = replace(
            settings, follow=follow, selected=system.row(settings.selected) if settings.selected in system else -1
        )
        return Document(self.start.key, self._snapshot(), settings=settings, since=min(self.undisturbed_since, LARGEST))

    def checkpoint(self) -> Checkpoint:
        system, ids = self.system, self.system.ids.tolist()
        ids = ids if ids and ids[-1] >= len(ids) else []
        return Checkpoint(self._snapshot(), self.tick, self.done, system.dt, self.work, ids, system._next_id)

    def saved(self, settings: Settings) -> Document:
        """What is here now. A crowd keeps its recipe as well if that is small, since a link can hold nothing else."""
        linkable = len(self.start.snapshot.data if self.start.snapshot else b"") < LINK.size and self.done <= LINK.edits
        if self.small or not linkable or not (self.tick or self.done):
            return self.moment(settings)
        return replace(self.recipe(settings, self.tick), checkpoint=self.checkpoint())

    def digest(self) -> str:
        """Of the time, the bodies and the dust. Ids are left out, since a link numbers them afresh."""
        system = self.system
        columns = (getattr(system, field).tobytes() for field in NUMBER_FIELDS_IN[system.dimensions])
        return fingerprint([np.float64(system.t).tobytes(), *columns, system.dust.tobytes()])

    def has(self, body: int) -> bool:
        return body == CENTRE or body in self.system

    def _snapshot(self) -> snapshot.Snapshot:
        taken = snapshot.take(self.system, self.asked, self.tints_of(self.system.ids), self.dust_tints)
        taken.facts.update(pace=self.scene.pace, reach=self.scene.reach)
        return taken

    def _begin(self, document: Document) -> None:
        if state := document.checkpoint.snapshot if document.checkpoint else document.snapshot:
            lent = document.key in MENU and "units" not in state.facts["options"]
            self.system, self._tints, self.dust_tints = snapshot.restore(
                state, units_of(document.key) if lent else None
            )
            pace, reach = (number(name, state.facts[name], positive=True) for name in ("pace", "reach"))
            self.scene = self.scene._replace(pace=pace, reach=reach)
        else:
            self.system = self.scene.build()
            self._tints, self.dust_tints = tints.first_tints(self.system)
        self.asked = self.system.options
        self.edited_at = (
            self.system.t if document.since is None else min(number("since", document.since), self.system.t)
        )
        self._suit_step()
        if document.checkpoint:
            self._resume(document.checkpoint)

    def _resume(self, checkpoint: Checkpoint) -> None:
        system, last = self.system, self.start.exposure.tick if self.start.exposure else self.start.until
        self.tick = whole_number("tick", checkpoint.tick, 0, last)
        self.done, self.work = (
            whole_number("done", checkpoint.done, 0, len(self.edits)),
            number("work", checkpoint.work),
        )
        ids = np.array(checkpoint.ids or system.ids, np.int64)
        next_id = whole_number("next id", checkpoint.next_id, 0, MOST_IDS)
        if len(ids) != len(system) or (np.diff(np.concatenate([[-1], ids, [next_id]])) <= 0).any():
            raise ValueError("its ids are out of order")
        system._renumber(ids.tolist(), next_id)
        by_row, self._tints = self._tints, tints.in_turn(0, int(ids.max(initial=-1)) + 1)
        self._tints[ids] = by_row
        if system.dt != checkpoint.dt:  # Ticks must go on meaning the same time.
            system.configure(dt=checkpoint.dt)

    def _step(self, steps: int, watcher: Watcher | None, within: float | None) -> None:
        system = self.system
        if not self._midstep:
            self._whole_step_t = system.t
        taken = system.step(steps, watcher, within)
        self.tick += taken
        self.work += taken * self.step_work
        self._whole_step_t += taken * system.dt
        self._midstep = taken < steps and abs(system.t - self._whole_step_t) > 1e-6 * system.dt

    def _replay(self, edit: Edit) -> None:
        twin = copy(self)
        try:
            if self.system.impact_count and not all(body in self.system for body in edit.bodies()):
                twin.done += 1  # Since the link was made, a change to the kernels has had its body merge sooner.
            else:
                twin._do(edit)
        except UNREADABLE:
            self.edits = self.edits[: self.done]
            raise InputError(_("This link is damaged: one of its edits cannot be carried out.")) from None
        vars(self).update(vars(twin))

    def _do(self, edit: Edit) -> None:
        system, details = self.system, edit.details
        if edit.kind == "land":
            # Landing cannot be interrupted, so a twin first shows that such steps come to an end.
            if system.active_integrator != "leapfrog" and system.copy().step(2, within=LONGEST_LANDING_S) < 2:
                raise InputError(_("One step here takes too long to land on a time. Set a shorter step under Setup."))
            system.run_until(min(details["t"], system.t + 2 * system.dt))
        elif edit.kind == "name":
            system.edit(details["body"], name=details["name"])
        else:
            system.configure(**vars(self.asked))
            self._change(edit.kind, details)
            self.asked, self.edited_at = system.options, system.t
            self._suit_step()
        self.done += 1
        self._midstep = False

    def _change(self, kind: str, details: dict[str, Any]) -> None:
        system = self.system
        if kind == "add":
            system.add(**details)
        elif kind == "edit":
            for body, changes in details["changes"]:
                system.edit(body, **changes)
        elif kind == "remove":
            system.remove(details["body"])
        elif kind == "configure":
            system.configure(**details)
        elif kind == "sweep":
            system.dust.clear()
            self.dust_tints = self.dust_tints[:0]
        else:
            self._spray(SPRAYS[kind], details)
        pace = None if self.built_in or kind in (*SPRAYS, "remove") else natural_pace(system)
        if pace and not 1 / PACE_SLACK < pace / self.scene.pace < PACE_SLACK:
            self.scene = self.scene._replace(pace=pace)

    def _spray(self, spray: Callable[..., None], details: dict[str, Any]) -> None:
        system = self.system
        bodies, grains = len(system), len(system.dust)
        closest = closest_distance(self._only()[0]._state.table)
        spray(system, **details)
        if details.get("mass") and not (system.softening or system.clamp):  # As points they would fall into each other.
            system.softening = min(softening_for(system._state), power_of_two(RUBBLE_SOFTENING * min(closest, LARGEST)))
        sprayed = tints.from_the_middle(system.dust.x[grains:], system.dust.y[grains:])
        self.dust_tints = np.concatenate([self.dust_tints, sprayed])
        self.tints_of(system.ids)
        sprayed = tints.from_the_middle(system.x[bodies:], system.y[bodies:])
        self._tints = np.concatenate([self._tints[: len(self._tints) - len(sprayed)], sprayed])

    def _suit_step(self) -> None:
        """Soften a crowd that could not run otherwise. Where no step was asked for, choose one for the screen."""
        system, pace = self.system, self.scene.pace
        self._pullers = int(np.count_nonzero(system.m * system.pulls))
        if needs_softening(system._state):
            system.softening = softening_for(system._state)
            self.asked = system.options
        adaptive = system.active_integrator != "leapfrog"
        if self.asked.dt is not None:
            return
        few = len(system) <= MOST_MAJOR_BODIES and not len(system.dust)
        dt = min(system.dt, power_of_two(pace / (STEPS_PER_S[0] if few else CROWD_STEPS_PER_S)))
        if adaptive:
            dt = max(dt, power_of_two(2 * pace / STEPS_PER_S[len(system) <= SMALL]))
        if dt != system.dt:
            system.dt = dt
