"""The bodies that are drawn one by one, and what each of them circles."""

from contextlib import suppress
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError
from ..physics.editing import NUMBER_FIELDS_IN
from ..physics.elements import Elements
from ..physics.options import Options
from ..physics.system import System
from ..physics.validation import LARGEST
from .tints import MOST_MAJOR_BODIES

MAJOR_BODIES_OF_A_CROWD: Final = 24
MAJOR_MASS: Final = 12  # Times the usual one in a crowd.


class Orbit(NamedTuple):
    primary: int  # The one body that it circles most nearly.
    elements: Elements
    about: list[int]  # All that it circles.


class MajorBodies:
    system: System

    def __init__(self) -> None:
        self._majors: tuple[int, list[int]] = (-1, [])
        self._few: tuple[object, System] = (None, System())
        self._orbits: tuple[object, dict[int, Orbit | None]] = (None, {})

    @property
    def majors(self) -> list[int]:
        """The ids of the bodies that are drawn one by one: all of a few, or those that stand out in a crowd."""
        system = self.system
        if self._majors[0] != system.revision:
            ids = system.ids
            if len(ids) > MOST_MAJOR_BODIES:
                masses = system.m
                sample = np.sort(masses[:: len(ids) // 64])
                heavy = (masses > MAJOR_MASS * sample[len(sample) // 2]).nonzero()[0]
                heaviest = ids[heavy[np.argsort(-masses[heavy], kind="stable")[:MAJOR_BODIES_OF_A_CROWD]]].tolist()
                named = list(system.names)[-MAJOR_BODIES_OF_A_CROWD:]
                self._majors = system.revision, sorted({*heaviest, *named})
            else:
                self._majors = system.revision, ids.tolist()
        return self._majors[1]

    def primary_of(self, body: int) -> int | None:
        """In a crowd only a major body can be one: a passing neighbour is not what a body orbits."""
        if len(self.majors) == len(self.system):
            return self.system.primary_of(body)
        few, ids = self._only(body)
        primary = few.primary_of(ids.index(body))
        return None if primary is None else ids[primary]

    def orbit_of(self, body: int) -> Orbit | None:
        """Several panels ask at each moment, so the answers are kept for that long."""
        if self._orbits[0] != (moment := (self.system.t, self.system.revision)):
            self._orbits = moment, {}
        if body not in self._orbits[1]:
            self._orbits[1][body] = self._find_orbit(body)
        return self._orbits[1][body]

    def _find_orbit(self, body: int) -> Orbit | None:
        few, ids = self._only(body)
        with suppress(InputError):
            if (about := [ids[each] for each in few.primaries_of(ids.index(body))]) and not few.pinned[ids.index(body)]:
                primary = self.primary_of(body)
                return Orbit(about[0] if primary is None else primary, few.elements(ids.index(body)), about)
        return None

    def primary_at(self, *position: float) -> int | None:
        few, ids = self._only()
        primary = few.primary_at(*position)
        return None if primary is None else ids[primary]

    def moons_of(self, body: int) -> list[int]:
        """What goes along when it is moved. A sun's planets do not."""
        if (orbit := self.orbit_of(body)) is None:
            return []
        return [each for each in self.majors if each not in (body, *orbit.about) and self.primary_of(each) == body]

    def _only(self, *also: int) -> tuple[System, list[int]]:
        """A system of the major bodies alone, and their ids here."""
        system, ids = self.system, sorted({*self.majors, *also})
        if self._few[0] != (state := (system.t, system.revision, ids)):
            self._few = (
                state,
                subset(system, system.ids.searchsorted(ids), Options(system.G, dimensions=system.dimensions)),
            )
        return self._few[1], ids


def subset(system: System, rows: Any, options: Options) -> System:
    few = System.from_options(options)
    if len(rows):
        fields = NUMBER_FIELDS_IN[system.dimensions]
        numbers = {field: getattr(system, field)[rows].clip(-LARGEST, LARGEST) for field in fields}
        few.add(**numbers, pinned=system.pinned[rows], pulls=system.pulls[rows])
    return few
