"""The sandbox page."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.wording import counted
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..physics.system import System
from ..ui.document_page import STAGE, DocumentPage
from ..ui.export_panel import ExportPanel
from ..ui.look_controls import LookControls
from ..ui.saved_panel import SavedPanel
from ..viewer.artwork import artwork_of
from ..viewer.camera_controls import CameraControls
from ..viewer.clock import Clock
from ..viewer.document import LINK, encode
from ..viewer.keyboard import Keyboard
from ..viewer.load import at_address, built_in, in_file
from ..viewer.menu import EMPTY, OPENING
from ..viewer.pointer import Pointer
from ..viewer.renderer import Renderer
from ..viewer.run import Run
from ..viewer.session import Session
from .autosave import Autosave, thumbnail_of
from .bodies_panel import BodiesPanel
from .measure_panel import MeasurePanel
from .setup_panel import SetupPanel

PANELS: Final = ("bodies", "view", "measure", "scene")
PANEL_EVERY_S: Final = 0.12
SLOW_TASKS_EVERY_S: Final = 2.0
WORTH_KEEPING_S: Final = 5.0  # An exposure this long goes to storage when it is closed.


class SandboxPage(DocumentPage):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(built_in(EMPTY))
        self.autosave = Autosave(self.out, session)
        self.storage = self.autosave.storage
        self.clock = Clock(session)
        self.camera = CameraControls(session)
        self.pointer = Pointer(session, self.camera, self.screen, self._inspect)
        self.bodies_panel = BodiesPanel(self.out, session, self.camera)
        self.renderer = Renderer(session, self.camera, self.pointer)
        self.measure_panel = MeasurePanel(self.out, session)
        self.setup_panel = SetupPanel(self.jobs, session)
        self.export_panel = ExportPanel(self.out, self.jobs, self._artwork, lambda: self.page_url)
        self.saved_panel = SavedPanel(
            self.out, self.jobs, self.storage, lambda: (self.autosave.text(), self.setup_panel.title), thumbnail_of
        )
        self.parts = [
            self.jobs,
            self.clock,
            self.camera,
            self.pointer,
            self.renderer,
            self.measure_panel,
            self.setup_panel,
        ]
        self.parts += [self.bodies_panel, self.export_panel, self.saved_panel]
        self.parts += [
            LookControls(lambda: session.settings.look, lambda look: session.change(look=look)),
            Keyboard(self, self.camera),
        ]
        session.edited, session.parting = partial(self.autosave.start_saving, True), self._shelve_exposure
        self.panel = ""
        self._untouched: object = None  # The settings of a first visit, until they change.
        self._since_panel_s = self._since_slow_tasks_s = 0.0

    @property
    def system(self) -> System:
        return self.session.run.system

    @property
    def tick(self) -> int:
        return self.session.run.tick

    def digest(self) -> str:
        return self.session.run.digest()

    def on_start(self, url: str, fragment: str, stored: dict[str, Any], entropy: int, shown: int = 0) -> None:
        """`shown` is the tick of the still that was on show meanwhile."""
        self.page_url = url
        self.out.drawing(STAGE).op("fonts")
        self.storage.load(stored)
        if fragment:
            self.on_address(fragment)
        elif self.storage.current and not shown:
            self.resume(self.storage.current)
        else:
            self._open(built_in(OPENING))
            self.session.advance(shown)
            self._untouched = self.session.settings

    def on_address(self, fragment: str) -> None:
        self._open(at_address(fragment))

    def on_scene(self, value: str) -> None:
        self._choose(built_in(value))
        self.panel = "bodies" if not len(self.system) else self.panel

    def on_file(self, data: bytes, name: str = "") -> None:
        self._choose(in_file(data, name, "" if len(self.system) else self.session.run.start.key), own=True)
        self.out.news = f"Opened {counted(len(self.system), 'body', 'bodies')}, with G = {self.system.G:g}."

    def on_reset(self) -> None:
        if self.session.run.done > len(self.session.origin.edits) or (self.autosave.own and self.session.origin.key):
            self.out.news = "Reset. Undo brings your edits back, and Rewind restarts with them."
        self.autosave.part()
        self.autosave.own = False
        self.session.reset()
        self._opened()
        self.autosave.save()

    def on_rewind(self) -> None:
        self.session.rewind()
        self._opened()

    def on_undo(self) -> None:
        self.session.undo()

    def on_redo(self) -> None:
        self.session.redo()

    def on_expose(self) -> None:
        self.session.expose(not self.session.exposure_layer)
        self.autosave.start_saving(self.autosave.own)

    def on_panel(self, value: str) -> None:
        self.panel = "" if value == self.panel else value

    def on_inspect_next(self) -> None:
        self.camera.select_next()
        self._inspect()

    def on_help(self) -> None:
        self.out.effect("offer", "help", "")

    def on_tap_middle(self) -> None:
        self.pointer.tap(0.0, 0.0)

    def on_let_go(self) -> None:
        self.pointer.cancel_gestures()
        self.pointer.ruler, self.panel = [], ""
        self.camera.select(-1)

    def link(self) -> str:
        return self.autosave.link()

    def on_open_in_lab(self) -> None:
        run = self.session.run
        self.autosave.save()
        try:
            link = encode(run.moment(self.session.settings), LINK) if run.small else self.autosave.link()
            self.out.effect("go", f"../lab/#{link}")
        except TooLargeError as error:
            self.out.effect("offer", "too-large", f"{error} Save it as a file, and drop that on the Lab page.")

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.session.change(paused=True)

    def on_sight(self, names: list[str]) -> None:
        super().on_sight(names)
        self.measure_panel.in_sight = "charts" in names
        self.autosave.save()

    def resume(self, key: str) -> None:
        self.autosave.resume(key)
        self._opened()

    def stop_saving(self) -> None:
        self.autosave.saving = self.autosave.own = False

    def repaint(self, surface: str) -> None:
        if self.session.exposure_layer:
            self.session.exposure_layer.repaint()

    def moving(self) -> bool:
        return self.stale or self.clock.running or self.renderer.busy

    def frame(self, elapsed_s: float) -> None:
        with self.renderer.timing(elapsed_s):
            try:
                self.clock.tick(elapsed_s)
            finally:
                self.measure_panel.read()
                self.renderer.draw(self.out.drawing(STAGE), self.screen(), elapsed_s, self.calm)
                self._run_periodic_tasks(elapsed_s, at_rest=not self.clock.running)

    def settle(self) -> None:
        session = self.session
        self.measure_panel.read()
        if self._untouched not in (None, session.settings):
            self._untouched = None
            self.autosave.start_saving(self.autosave.own)
        if "poster" in self.in_sight and not session.arriving:
            moment = None if self.wants_frames() and self.clock.running else session.run.tick
            self.export_panel.refresh_preview((session.run, session.exposure_layer, session.settings, moment))
        if "mine" in self.in_sight:
            self.saved_panel.refresh()

    def view(self) -> dict[str, Any]:
        session = self.session
        return {
            **{f"panel.{name}": name == self.panel for name in PANELS},
            "panel": bool(self.panel),
            "exposing": session.exposure_layer is not None,
            "canUndo": session.can_undo,
            "canRedo": session.can_redo,
            "summary": self._summary(),
        }

    def _summary(self) -> str:
        """For a screen reader. A crowd's count is rounded, or every merge would be announced."""
        session, count = self.session, len(self.system)
        bodies = counted(count, "body", "bodies") if count < 100 else f"about {int(float(f'{count:.0e}')):,} bodies"
        selected = "" if session.selected is None else f" {session.run.name_of(session.selected)} is selected."
        return f"{self.setup_panel.title}: {bodies}.{selected} {'Paused' if session.settings.paused else 'Playing'}."

    def _inspect(self) -> None:
        """Measure and View show the selected body too, so they stay."""
        self.bodies_panel.on_adding("")
        self.panel = self.panel if self.panel in ("measure", "view") else "bodies"

    def _run_periodic_tasks(self, elapsed_s: float, at_rest: bool) -> None:
        self._since_panel_s += elapsed_s
        self._since_slow_tasks_s += elapsed_s
        if self._since_panel_s >= PANEL_EVERY_S or at_rest:
            self._since_panel_s, self.parts_changed = 0.0, True
            if self.measure_panel.in_sight:
                self.measure_panel.chart()
        if due := self._since_slow_tasks_s >= SLOW_TASKS_EVERY_S:
            self._since_slow_tasks_s = 0.0
            self.session.assign_primaries()
        if (due or at_rest) and not self.pointer.busy:
            self.autosave.save(unless_heavy=True)

    def _open(self, run: Run) -> None:
        self._shelve_exposure()
        self.autosave.part()
        self.stop_saving()
        self.session.open(run)
        self._opened()

    def _choose(self, run: Run, own: bool = False) -> None:
        self._open(run)
        self.autosave.start_saving(own)
        self.go_to_stage()

    def _opened(self) -> None:
        self._untouched, self.pointer.ruler = None, []
        self.pointer.cancel_gestures()
        self.clock.restart()
        if self.calm:
            self.session.change(paused=True)

    def _shelve_exposure(self) -> None:
        if (
            self.session.exposure_layer
            and self.session.exposure_layer.exposure.seconds >= WORTH_KEEPING_S
            and self.autosave.saving
        ):
            self.autosave.save()
            self.storage.leave()

    def _artwork(self) -> Artwork:
        """A small scene is painted from its link, so that the command line paints just the same."""
        session = self.session
        start = session.exposure_layer.start if session.exposure_layer else None if session.run.small else session.run
        document = session.document()
        return artwork_of(replace(document, own=False, settings=replace(document.settings, paused=True)), start)
