"""The isolated engine that runs scripts, and has the lab's output, charts, stage and exports.

A script can rewrite all of this, so nothing here is trusted: relay.py says what it is told, and
js_shim/lab/permissions.js what the page takes from it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..drawing.camera import Screen
from ..physics.system import System
from ..printing.raster import OFFSCREEN
from ..printing.sheet import Sheet
from ..ui.document_page import STAGE
from ..ui.export_panel import ExportPanel, file_stem
from ..ui.jobs import JobQueue, in_parts
from ..ui.page import Page
from ..viewer.document import FILE, encode
from ..viewer.keyboard import Keyboard
from .catalogue import OPENING, example_key
from .chart_files import WRITERS
from .console import Console
from .folder import Folder
from .interpreter import Interrupter
from .script import FILE_BYTES, Script
from .viewer import LabViewer

DOWNLOAD: Final = "application/octet-stream"


class RunnerPage(Page):
    def __init__(self, folder: Path | None = None) -> None:
        """Scripts run in `folder`."""
        super().__init__()
        self._url = ""
        self._ran = Script()  # What made the picture on the stage.
        self.jobs = JobQueue(self.out)
        self.folder = Folder(folder or Path.cwd())
        self.viewer = viewer = LabViewer(lambda: self.screens.get(STAGE, Screen(900, 900)), lambda: self.calm)
        self.console = Console(self.out, viewer, self.folder)
        self.export_panel = ExportPanel(self.out, self.jobs, self._artwork, lambda: self._url)
        self.parts = [self.console, self.folder, viewer, viewer.clock, viewer.camera_controls, viewer.pointer]
        self.parts += [self.jobs, self.export_panel, Keyboard(self)]

    @property
    def system(self) -> System:
        return self.viewer.session.run.system

    @property
    def tick(self) -> int:
        return self.viewer.session.run.tick

    def digest(self) -> str:
        return self.viewer.session.run.digest()

    def on_start(self, url: str) -> None:
        """Before any script, it empties the painter of what the last runner drew, which could be read back."""
        self._url = url
        self.out.drawing(OFFSCREEN).op("release")
        stage = self.out.drawing(STAGE)
        stage.op("release")
        stage.op("fonts")

    def on_set_sheet(self, sheet: dict[str, Any]) -> None:
        self.export_panel.sheet = Sheet.from_differences(sheet, linked=False)

    def on_clear(self) -> None:
        self.jobs.cancel("preview")
        self.viewer.close()
        self.console.clear()

    def on_run(self, code: str) -> None:
        self._ran = Script(code)
        self.console.prepare(code)
        self.out.effect("perform", example_key(code) != OPENING)  # That one needs only what start-up brings.

    async def perform(self, send: Callable[[bytes], None]) -> None:
        with Interrupter(Console.say, Console.show, Console.plot) as interrupter:
            with self.folder.entered():
                await self.console.run(lambda: send(self.reply()), interrupter)
            self.stale = self.parts_changed = True
            self.settle()
            send(self.reply())

    def on_unperformed(self, reason: str) -> None:
        self.out.effect("ended", "")
        raise InputError(f"The code did not run, because Python’s libraries could not be fetched. {reason}")

    def on_open_in_sandbox(self) -> None:
        self.out.effect("scene", encode(self.viewer.scene(self._ran.title), FILE).encode())

    def on_download(self, key: str) -> None:
        self.jobs.add_file(Path(key).name, DOWNLOAD, self.folder.job_for(key))

    def on_download_chart(self, key: str, value: str) -> None:
        for chart in self.console.charts[int(key) :][:1]:
            name = f"{file_stem(chart.title or self._ran.title)}.{value}"
            self.jobs.add_file(name, DOWNLOAD, partial(in_parts, WRITERS[value](chart).encode(errors="replace")))

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.viewer.session.change(paused=True)

    def repaint(self, surface: str) -> None:
        if exposure_layer := self.viewer.session.exposure_layer:
            exposure_layer.repaint()

    def wants_frames(self) -> bool:
        seen = STAGE in self.in_sight and STAGE in self.screens
        return seen and bool(self.viewer.showing) and (self.stale or self.viewer.moving)

    def has_work(self) -> bool:
        return bool(self.jobs.queued)

    def frame(self, elapsed_s: float) -> None:
        self.parts_changed = True
        self.viewer.frame(partial(self.out.drawing, STAGE), elapsed_s)

    def settle(self) -> None:
        session = self.viewer.session
        self.console.send_charts()
        if "poster" in self.in_sight and self.viewer.showing:
            moment = None if self.wants_frames() and self.viewer.moving else session.run.tick
            self.export_panel.refresh_preview((session.run, session.exposure_layer, session.settings, moment))

    def _artwork(self) -> Artwork:
        """Its link is to the code, which alone can paint it again."""
        return replace(self.viewer.artwork(self._ran.title), link=self._ran.link(FILE_BYTES))
