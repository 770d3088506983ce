"""The Measure panel's readings and its charts against time."""

from collections import deque
from math import ceil, inf
from typing import Any, Final

import numpy as np

from ..base.language import _, ngettext
from ..kernels.types import Floats
from ..physics.unit_text import Suited
from ..ui.page import Outbox
from ..viewer.chart import AMBER, BLUE, WHITE, Chart, Line
from ..viewer.formatting import body_count, figure
from ..viewer.overlays import centre_speed
from ..viewer.past import earlier
from ..viewer.session import Session
from ..viewer.settings import CENTRE

READ_EVERY_S: Final = 0.05
READING_SHARE: Final = 8  # The potential costs as much as a step, so a crowd is read once in this many.
READINGS: Final = 600
CHART_S: Final = 20  # Of a body's distance and speed.
COLOURS: Final = {"energy": (AMBER, BLUE, WHITE), "distance": (AMBER,), "speed": (BLUE,)}
NARROWEST: Final = 1e-5  # Of a chart's range, as a part of its values: the panel has no room for longer labels.
INTEGRATORS: Final = {"precise": _("Precise"), "hermite": _("Hermite"), "leapfrog": _("Leapfrog")}
KINDS: Final = {"energy": "energy", "distance": "length", "speed": "speed"}


class MeasurePanel:
    def __init__(self, out: Outbox, session: Session) -> None:
        self._out, self._session = out, session
        self.in_sight = False  # Whether the Measure panel is.
        self._readings: deque[tuple[float, float, float]] = deque(maxlen=READINGS)
        self._read: tuple[object, int, int] = (None, -1, 0)  # The stretch, revision and tick of the last reading.
        self._labels = {f"chartUnit.{name}": "" for name in ("time", *KINDS)}
        self._filled = self._jumped = False
        self._first = (0.0, 1.0)  # The energy that drift is measured from, and its size.

    def read(self) -> None:
        """Drift starts again on a merge or an edit, so it shows only the integrator's error."""
        session, run = self._session, self._session.run
        system, (stretch, revision, tick) = run.system, self._read
        gap = READ_EVERY_S * run.steps_per_s if run.small else max(READING_SHARE, 10 * READ_EVERY_S * run.steps_per_s)
        if session.settings.paused and run.small:
            gap = 1
        self._jumped |= session.arriving
        renewed = stretch is not session.periods or revision != system.revision
        if run.tick - tick < gap and not ((renewed and run.small) or self._jumped) and stretch is session.periods:
            return
        kinetic, potential = system.kinetic_energy(), system.potential_energy()
        if stretch is not session.periods or self._jumped:
            self._readings.clear()  # Or a line would cross the jump.
            self._filled, self._jumped = False, session.arriving
        if renewed:
            # Near escape the total is all but 0, and a part of it would mean nothing.
            self._first = kinetic + potential, max(abs(kinetic + potential), 0.001 * (kinetic - potential)) or 1.0
        self._readings.append((system.t, kinetic, potential))
        self._read = session.periods, system.revision, run.tick

    @property
    def drift(self) -> float:
        _t, kinetic, potential = self._readings[-1] if self._readings else (0.0, self._first[0], 0.0)
        return (kinetic + potential - self._first[0]) / self._first[1]

    def series(self) -> dict[str, tuple[Floats, ...]]:
        """Each chart's times, and then its lines."""
        session, run = self._session, self._session.run
        if not (self._filled or session.arriving):
            self._fill_in()
        t, kinetic, potential = np.array(self._readings).reshape(-1, 3).T
        series: dict[str, tuple[Floats, ...]] = {"energy": (t, kinetic, potential, kinetic + potential)}
        if (body := session.selected) is not None:
            # The trails' own rows, since a velocity read between two of them would be too low on a tight curve.
            primary, ids = run.primary_of(body), session.trails.tracked.ids
            t, motion = session.trails.since(run.system.t - CHART_S * run.scene.pace)
            apart = motion[:, :, ids.index(body)] - motion[:, :, ids.index(primary) if primary in ids else 0]
            known = np.isfinite(apart[0])
            distance, speed = (np.hypot.reduce(half[:, known]) for half in np.split(apart, 2))
            series |= {"distance": (t[known], distance), "speed": (t[known], speed)}
        return series

    def chart(self, on_paper: bool) -> None:
        """NaN leaves a gap."""
        for name, (t, *columns) in self.series().items():
            time, unit = self._units(name, *columns)
            self._labels |= {"chartUnit.time": time.label, f"chartUnit.{name}": unit.label}
            points = (np.array([t / time.size, column / unit.size]) for column in columns)
            lines = (Line("", each, colour=colour) for each, colour in zip(points, COLOURS[name], strict=True))
            Chart(lines=tuple(lines), narrowest=NARROWEST, on_paper=on_paper).send(self._out, name)

    def view(self) -> dict[str, Any]:
        session, run = self._session, self._session.run
        system, percent = run.system, 100 * self.drift
        primary = None if session.selected is None else run.primary_of(session.selected)
        whose = "" if session.selected is None else run.name_of(session.selected)
        tracked = primary in session.trails.tracked.ids
        grains = len(system.dust)
        counts = [body_count(len(system))]
        counts += [ngettext("{count:,} grain", "{count:,} grains", grains).format(count=grains)] if grains else []
        method = [INTEGRATORS[system.active_integrator], *[_("tree")] * (system.active_gravity == "tree")]
        method += [_("softened")] if system.softening else []
        centre = run.name_of(primary if primary is not None and tracked else CENTRE)
        return {
            "drift": f"{figure(percent, 2)} %",
            "count": " · ".join(counts),
            "method": " · ".join(method),
            "centreSpeed": centre_speed(run),
            "charted": _("{body}, from {centre}").format(body=whose, centre=centre),
            **self._labels,
        }

    def _fill_in(self) -> None:
        """The readings from before a link was opened, or a jump in time landed."""
        run, first = self._session.run, self._readings[0][0] if self._readings else inf
        for past in earlier(run, ceil(READ_EVERY_S * run.steps_per_s), READINGS):
            if past.system.t < first and len(self._readings) < READINGS:
                self._readings.appendleft((past.system.t, past.system.kinetic_energy(), past.system.potential_energy()))
        self._filled = True

    def _units(self, name: str, *columns: Floats) -> tuple[Suited, Suited]:
        """Of a chart's two axes."""
        run = self._session.run
        largest = float(np.abs(columns).max(initial=0))
        return run.unit_for(max(abs(run.system.t), 5 * run.scene.pace), "time"), run.unit_for(largest, KINDS[name])
