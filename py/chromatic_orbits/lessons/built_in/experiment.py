"""A system set up for a step: the scene that the pupil sees, and the same one to measure."""

from dataclasses import replace
from itertools import cycle
from math import hypot
from typing import Any, Final

import numpy as np

from ...base.language import N_
from ...drawing.display_list import Tints
from ...links.lesson import Step
from ...physics.system import System
from ...physics.unit_text import written
from ...physics.units import SOLAR
from ...viewer import snapshot
from ...viewer.document import LINK, Document, encode
from ...viewer.load import at_address
from ...viewer.settings import Settings

WATCH: Final = ("pause", "restart", "speed", "zoom", "clock")
HANDLE: Final = (*WATCH, "drag", "bodies")
MEASURE: Final = (*WATCH, "measure")
SUN: Final = N_("Sun")
AMBER, RED, MAGENTA, VIOLET, BLUE = 0, 64, 128, 191, 255
OWN_TINTS: Final = {SUN: AMBER, "Earth": BLUE, "Mars": RED, "Spacecraft": AMBER, "Probe 1": AMBER, "Probe 2": BLUE}


class Experiment:
    def __init__(
        self, system: System, duration: float, span: float, seconds: int = 8, with_past: bool = False, **view: Any
    ) -> None:
        """It runs for `duration` in `seconds` on the screen. `view` has fields of `Settings`, with bodies by name.

        `with_past` opens it with the trails of the time before, where those give nothing away.
        """
        self.duration, self.seconds, self.units = duration, seconds, system.units
        if "selected" in view:
            view["selected"] = system.row(view["selected"])
        view["follow"] = tuple(map(system.row, view.get("follow", ())))
        settings = replace(Settings(span=float(span), trail=min(60, 3 * seconds), overlays=("names",)), **view)
        tints = _tints_for(system)
        taken = snapshot.take(system, system.options, tints, tints[:0])
        taken.facts.update(pace=duration / seconds, reach=span / 2)
        since = system.t - duration if with_past else None
        self.scene = encode(Document("", taken, settings=settings, since=since), LINK)

    def start(self) -> System:
        """From the link, so that what is measured is what is shown."""
        return at_address(self.scene).system

    def end(self) -> System:
        system = self.start()
        system.run_until(system.t + self.duration)
        return system

    def written(self, value: float, kind: str, digits: int = 3) -> str:
        return written(value, kind, self.units, digits)

    def step(
        self, text: str, question: str, choices: list[str], answer: str, controls: tuple[str, ...] = WATCH
    ) -> Step:
        return Step(self.scene, text, question, "\n".join(choices), answer, self.seconds, controls)


def _tints_for(system: System) -> Tints:
    others = cycle((AMBER, RED, MAGENTA, VIOLET) if "Earth" in system else (AMBER, BLUE, RED, VIOLET, MAGENTA))
    return np.array([OWN_TINTS[body.name] if body.name in OWN_TINTS else next(others) for body in system], np.uint8)


def round_a_star(mass: float = 1.0, name: str = SUN) -> System:
    system = System(units=SOLAR, collisions="none")
    system.add(mass, name=name, radius=0.05)
    return system


def distance(system: System, body: str, other: str) -> float:
    one, two = system.body(body), system.body(other)
    return hypot(one.x - two.x, one.y - two.y, one.z - two.z)


def speed(system: System, body: str) -> float:
    return hypot(system.body(body).vx, system.body(body).vy)
