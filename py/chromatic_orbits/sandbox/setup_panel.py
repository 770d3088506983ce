"""The Scene panel: the title, the laws of physics, and files."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..base.wording import tidy_title
from ..export.raster import Job
from ..scenes.files import write_scene
from ..ui.export_panel import file_stem
from ..ui.jobs import Press, in_parts
from ..viewer.edits import typed
from ..viewer.formatting import figure
from ..viewer.session import Desk
from . import csv_export


class Office:
    def __init__(self, press: Press, desk: Desk) -> None:
        self._press, self._desk = press, desk

    @property
    def title(self) -> str:
        return self._desk.settings.title or self._desk.run.title

    def on_title(self, value: str) -> None:
        self._desk.change(title=tidy_title(value))
        self._desk.edited()

    def on_law(self, name: str, value: str) -> None:
        automatic = name == "dt" and value.strip().lower() in ("", "auto", "automatic")
        chosen = value if name in ("integrator", "collisions") else None if automatic else typed(name, value)
        self._desk.do("configure", **{name: chosen})

    def on_sweep(self) -> None:
        self._desk.do("sweep")

    def on_save_file(self) -> None:
        system = self._desk.run.as_asked()

        def write() -> Job[None]:
            yield from in_parts(write_scene(system).encode())

        self._order(write, ".json", "application/json")

    def on_table(self, value: str) -> None:
        start = self._desk.mark
        steps = csv_export.steps_to_record(start, self._desk.run.system.t)
        self._order(partial(csv_export.export, start, steps, value == "energy"), f"-{value}.csv", "text/csv")

    def view(self) -> dict[str, Any]:
        desk, run = self._desk, self._desk.run
        asked, scene, start = run.asked, run.scene, desk.mark.system
        until = start.t + csv_export.steps_to_record(desk.mark, run.system.t) * start.dt
        return {
            "title": self.title,
            "ownTitle": desk.settings.title,
            "scene": run.start.key if self.title == scene.title else "",
            "watch": scene.watch if scene.source or (len(run.system) < 3 and not desk.settings.title) else "",
            "caveat": scene.caveat,
            "source": scene.source,
            "law.G": figure(asked.G, 10),
            "law.softening": figure(asked.softening, 8),
            "law.dt": "" if asked.dt is None else figure(asked.dt, 8),
            "law.integrator": asked.integrator,
            "law.collisions": asked.collisions,
            "dusty": bool(len(run.system.dust)),
            "recorded": f"t = {figure(start.t)} to {figure(until)} {scene.units.time}",
        }

    def _order(self, job: Callable[[], Job[None]], ending: str, kind: str) -> None:
        self._press.order_file(file_stem(self.title) + ending, kind, job)
