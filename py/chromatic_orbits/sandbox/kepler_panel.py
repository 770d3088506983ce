"""Kepler's third law from timed laps: a table, and a graph of period against size with a choice of powers."""

from statistics import mode
from typing import Any, Final

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..drawing.look import Look
from ..ui.page import Outbox
from ..viewer.chart import GREY, Chart, Line
from ..viewer.formatting import figure
from ..viewer.periods import Period
from ..viewer.run import Run
from ..viewer.session import Session
from ..viewer.tints import nearest_inks

MOST_ROWS: Final = 12
POWERS: Final = {1: "", 2: "²", 3: "³"}
STRAIGHT_WITHIN: Final = 0.03
DISTINCT_SIZES: Final = 1.2  # Orbits that are more alike than this lie on a line under any powers.


class KeplerPanel:
    def __init__(self, out: Outbox, session: Session) -> None:
        self._out, self._session = out, session
        self.in_sight = False
        self.powers = {"period": 1, "axis": 1}

    def on_power(self, name: str, value: str) -> None:
        if int(value) not in POWERS:
            raise InputError(_("Choose a power of 1, 2 or 3."))
        self.powers[name] = int(value)

    def points(self) -> dict[int, tuple[float, float]]:
        """By body, for those that circle the same one as the selected body does, or else as most do."""
        laps = [lap for lap in self._laps() if lap.period]
        if not laps:
            return {}
        selected = self._session.selected
        family = [lap.primary for lap in laps if lap.body == selected] + [
            lap.primary for lap in laps if lap.primary == selected
        ]
        primary, (length, time) = family[0] if family else mode(lap.primary for lap in laps), self._units(laps)
        return {
            lap.body: (
                (lap.axis / length.size) ** self.powers["axis"],
                (lap.period / time.size) ** self.powers["period"],
            )
            for lap in laps
            if lap.primary == primary
        }

    def chart(self, on_paper: bool) -> None:
        """With a line from the origin through the outermost, to hold the others against."""
        run, points = self._session.run, self.points()
        inks = [Look().scheme.inks[int(ink)] for ink in nearest_inks(run.tints_of([*points]))]
        dots = [
            Line(run.name_of(body), np.array(point)[:, None], dots=True, colour=ink)
            for (body, point), ink in zip(points.items(), inks, strict=True)
        ]
        ruler = Line("", np.array([(0.0, 0.0), max(points.values(), default=(0.0, 0.0))]).T, colour=GREY)
        Chart(lines=(*dots, ruler), on_paper=on_paper).send(self._out, "kepler")

    def view(self) -> dict[str, Any]:
        run, laps = self._session.run, self._laps()
        length, time = self._units(laps)
        rows = []
        for lap in laps:
            axis, period = lap.axis / length.size, lap.period / time.size
            timed = period and axis**3
            rows.append(
                {
                    "key": lap.body,
                    "name": run.name_of(lap.body),
                    "primary": run.name_of(lap.primary),
                    "axis": figure(axis) if timed else "",
                    "period": figure(period) if timed else "",
                    "ratio": figure(period**2 / axis**3) if timed else _("lap {part:.0%}").format(part=lap.part),
                }
            )
        return {
            "laps": rows,
            "lapUnit.axis": length.label,
            "lapUnit.period": time.label,
            **{f"power.{name}": power for name, power in self.powers.items()},
            "keplerVerdict": self._verdict(),
        }

    def _laps(self) -> list[Period]:
        run, laps = self._session.run, self._session.periods.laps()[:MOST_ROWS] if self.in_sight else []
        present = [lap for lap in laps if lap.body in run.system and lap.primary in run.system]
        return [lap for lap in present if lap.period or _is_bound(run, lap.body)]

    def _units(self, laps: list[Period]) -> tuple[Any, Any]:
        """Planets go in AU and years, in which the ratio is 1."""
        run = self._session.run
        axis = max((lap.axis for lap in laps), default=0.0) or run.scene.reach
        period = max((lap.period for lap in laps), default=0.0) or run.scene.pace
        length = run.unit_for(axis, "length")
        return length, run.unit_for(period * (30 if length.label == "AU" else 1), "time")

    def _verdict(self) -> str:
        points = [(x, y) for x, y in self.points().values() if 0 < x < np.inf]
        sizes = [x ** (1 / self.powers["axis"]) for x, _y in points]
        if not points or max(sizes) < DISTINCT_SIZES * min(sizes):
            return _("A dot appears when a body has been once round. Two orbits of different sizes are needed.")
        slopes = [y / x for x, y in points]
        law = {name: letter + POWERS[self.powers[name]] for name, letter in (("period", "T"), ("axis", "a"))}
        if max(slopes) <= (1 + STRAIGHT_WITHIN) * min(slopes):
            return _("The dots lie on the line: {period} is proportional to {axis}.").format(**law)
        return _("The dots miss the line: {period} is not proportional to {axis}. Try other powers.").format(**law)


def _is_bound(run: Run, body: int) -> bool:
    orbiting = run.orbit_of(body)
    return bool(orbiting and (orbiting.elements.bound or run.system.clamp))
