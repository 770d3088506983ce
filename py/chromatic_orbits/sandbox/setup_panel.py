"""The Scene panel: the title, the laws of physics, and files."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..base.language import _
from ..base.wording import tidy_title
from ..printing.raster import Job
from ..scenes.files import write_scene
from ..scenes.real_sky import SKY
from ..ui.export_panel import file_stem
from ..ui.jobs import JobQueue, in_parts
from ..viewer.edits import typed
from ..viewer.formatting import figure
from ..viewer.session import Session
from . import csv_export


class SetupPanel:
    def __init__(self, jobs: JobQueue, session: Session) -> None:
        self._jobs, self._session = jobs, session

    @property
    def title(self) -> str:
        return self._session.settings.title or self._session.run.title

    def on_title(self, value: str) -> None:
        self._session.change(title=tidy_title(value))

    def on_law(self, name: str, value: str) -> None:
        automatic = name == "dt" and value.strip().lower() in ("", "auto", "automatic")
        chosen = value if name in ("integrator", "collisions") else None if automatic else self._typed(name, value)
        self._session.do("configure", **{name: chosen})

    def on_sweep(self) -> None:
        self._session.do("sweep")

    def on_save_file(self) -> None:
        system = self._session.run.as_asked()

        def write() -> Job[None]:
            yield from in_parts(write_scene(system).encode())

        self._order(write, ".json", "application/json")

    def on_table(self, value: str) -> None:
        start = self._session.mark
        steps = csv_export.steps_to_record(start, self._session.run.system.t)
        self._order(partial(csv_export.export, start, steps, value == "energy"), f"-{value}.csv", "text/csv")

    def view(self) -> dict[str, Any]:
        session, run = self._session, self._session.run
        asked, scene, start = run.asked, run.scene, session.mark.system
        until = start.t + csv_export.steps_to_record(session.mark, run.system.t) * start.dt
        return {
            "title": self.title,
            "ownTitle": session.settings.title,
            "scene": run.start.key if self.title == scene.title and run.start.key != SKY else "",
            "watch": scene.watch if run.built_in or (len(run.system) < 3 and not session.settings.title) else "",
            "caveat": scene.caveat,
            "source": scene.source and _(scene.source),
            "law.G": figure(asked.G, 10),
            "law.softening": figure(asked.softening, 8),
            "law.dt": "" if asked.dt is None else figure(asked.dt, 8),
            "law.integrator": asked.integrator,
            "law.collisions": asked.collisions,
            "dusty": bool(len(run.system.dust)),
            "recorded": _("From {start} to {end}, since the last edit.").format(
                start=run.written(start.t, "time"), end=run.written(until, "time")
            ),
        }

    def _typed(self, name: str, value: str) -> float:
        return typed(self._session.run, name, value)

    def _order(self, job: Callable[[], Job[None]], ending: str, kind: str) -> None:
        self._jobs.add_file(file_stem(self.title) + ending, kind, job)
