"""The sandbox page."""

from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..drawing.artwork import Artwork
from ..links.controls import SCENE_CONTROLS
from ..links.envelope import TooLargeError
from ..links.lesson import is_lesson
from ..physics.system import System
from ..scenes.dates import as_moment, written
from ..scenes.real_sky import SKY
from ..ui.autosave import Record
from ..ui.backup import is_backup
from ..ui.document_page import STAGE, DocumentPage
from ..ui.look_controls import LookControls
from ..ui.share_panel import SharePanel
from ..ui.storage import Entry
from ..viewer.artwork import artwork_of
from ..viewer.built_in import DATE, address_of, built_in
from ..viewer.camera_controls import CameraControls
from ..viewer.clock import Clock, is_date
from ..viewer.document import LINK, Document, encode
from ..viewer.formatting import body_count
from ..viewer.keyboard import Keyboard
from ..viewer.load import at_address
from ..viewer.menu import EMPTY, OPENING
from ..viewer.pointer import Pointer
from ..viewer.renderer import Renderer
from ..viewer.run import Run
from ..viewer.session import Session, Version
from ..viewer.sunlight import draw_sunlight
from .bodies_panel import BodiesPanel
from .flight_panel import FlightPanel
from .import_panel import ImportPanel
from .kepler_panel import KeplerPanel
from .lesson_panel import LessonPanel
from .measure_panel import MeasurePanel
from .records import RecordWriter, link_to, read_record, thumbnail_of
from .setup_panel import SetupPanel

PANELS: Final = ("flight", "bodies", "view", "measure", "scene", "lesson")
PANEL_EVERY_S: Final = 0.12
PRIMARIES_EVERY_S: Final = 2.0
WORTH_KEEPING_S: Final = 5.0  # An exposure this long stays in storage when it is ended.


class SandboxPage(DocumentPage[Version]):
    def __init__(self) -> None:
        super().__init__("sandbox")
        self.session = session = Session(built_in(EMPTY))
        self.clock, self.camera = Clock(session), CameraControls(session)
        self.pointer = Pointer(session, self.camera, self.screen, self._inspect)
        self.pointer.handles.enabled = True
        self.renderer = Renderer(session, self.camera, self.pointer)
        self.bodies_panel = BodiesPanel(self.out, session, self.camera, self.pointer.handles)
        self.measure_panel = MeasurePanel(self.out, session)
        self.kepler_panel = KeplerPanel(self.out, session)
        self.setup_panel = SetupPanel(self.jobs, session)
        self.parts += [self.clock, self.camera, self.pointer, self.renderer, self.pointer.handles, Keyboard(self)]
        self.parts += [self.bodies_panel, self.measure_panel, self.kepler_panel, self.setup_panel]
        self.import_panel = ImportPanel(self.out, self._open_imported)
        self.parts.append(self.import_panel)
        self.flight_panel = FlightPanel(self.out, session)
        self.parts.append(self.flight_panel)
        self.renderer.annotations += [self.flight_panel.draw, lambda overlay: draw_sunlight(overlay, self.system)]
        self.parts.append(LookControls(lambda: session.settings.look, lambda look: session.change(look=look)))
        self.lesson_panel, self.share_panel = LessonPanel(self.out, self), SharePanel(self.out, self, SCENE_CONTROLS)
        self.parts += [self.lesson_panel, self.share_panel]
        self.panel = ""
        self.tray = False  # On a small screen, whether the tools are shown.
        self._writer = RecordWriter()
        self._untouched: object = None  # The settings of a first visit, until they change.
        self._since_panel_s = self._since_primaries_s = 0.0

    @property
    def system(self) -> System:
        return self.session.run.system

    @property
    def tick(self) -> int:
        return self.session.run.tick

    def digest(self) -> str:
        return self.session.run.digest()

    def document(self) -> Version:
        return self.session.version()

    def revert(self, document: Version) -> None:
        self.session.revert(document)

    def discarded(self, before: Version, after: Version) -> Version | None:
        old, new = before.simulation.layer, after.simulation.layer
        ended = old and old.exposure.seconds >= WORTH_KEEPING_S and not (new and new.start is old.start)
        return before if ended else None

    def encode(self, document: Version) -> Record:
        return self._writer.text(document.simulation, document.settings), {}

    def open_entry(self, entry: Entry) -> None:
        self._open(*read_record(entry.text))
        self.session.change(paused=True)

    def open_address(self, fragment: str) -> None:
        if is_lesson(fragment):
            fragment, self.panel = self.lesson_panel.open_copy(fragment), "lesson"
        self._open(at_address(fragment), fragment=fragment)

    def on_file(self, data: bytes, name: str = "") -> None:
        if is_backup(data):
            super().on_file(data, name)
        else:
            self.import_panel.offer(name, data, self.system)

    def open_first_visit(self, shown: int) -> None:
        self._open(built_in(OPENING))
        self._untouched = self.session.settings

    def title(self) -> str:
        return self.setup_panel.title

    def thumbnail(self, entry: Entry) -> Artwork:
        return thumbnail_of(entry.text)

    def artwork(self) -> Artwork:
        """A small scene is painted from its link, so that the command line paints just the same."""
        session, layer = self.session, self.session.exposure_layer
        document = session.simulation.document(session.settings)
        start = layer.start if layer else None if session.run.small or session.arriving else session.run
        return artwork_of(document, start)

    def link(self) -> str:
        return link_to(self.session.simulation, self.session.settings)

    def on_start(self, *arguments: Any, **details: Any) -> None:
        self.out.drawing(STAGE).op("fonts")
        super().on_start(*arguments, **details)

    def on_scene(self, value: str) -> None:
        self._choose(address_of(value))
        if value == SKY:
            self.session.change(paused=self.calm)
        self.panel = "bodies" if not len(self.system) else self.panel

    def on_date(self, value: str) -> None:
        self._choose(DATE + written(as_moment(value)))

    def on_go_to(self, value: str) -> None:
        """The real sky, as long as it is not edited, opens at any date without running there."""
        if self.session.run.start.key == SKY and is_date(value) and not self.autosave.draft.own:
            self.on_date(value)
        else:
            self.clock.go_to(value)

    def on_reset(self) -> None:
        if self.autosave.draft.own:
            self.out.news = _("Reset. Undo brings your edits back, and Rewind restarts with them.")
        saving = self.autosave.draft.saving or bool(self.autosave.draft.key)
        self.start_afresh()
        self.autosave.draft.saving = saving
        self.session.reset()
        self._restart()

    def on_rewind(self) -> None:
        self.session.rewind()
        self._restart()

    def on_expose(self) -> None:
        self.session.expose(not self.session.exposure_layer)

    def on_panel(self, value: str) -> None:
        self.panel = "" if value == self.panel else value
        self.tray = False

    def on_tray(self) -> None:
        self.tray, self.panel = not self.tray, ""

    def on_inspect_next(self) -> None:
        self.camera.select_next()
        self._inspect()

    def on_help(self) -> None:
        self.out.effect("offer", "help", "")

    def on_escape(self) -> None:
        if not self.pointer.handles.grip:
            self.panel = ""
            self.camera.select(-1)
        self.pointer.put_down()

    def on_open_in_lab(self) -> None:
        run = self.session.run
        self.on_save()
        try:
            link = encode(run.moment(self.session.settings), LINK) if run.small else self.link()
            self.out.effect("go", f"../lab/#{link}")
        except TooLargeError as error:
            self.out.effect(
                "offer", "too-large", _("{error} Save it as a file, and drop that on the Lab page.").format(error=error)
            )

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.session.change(paused=True)

    def on_sight(self, names: list[str]) -> None:
        super().on_sight(names)
        self.measure_panel.in_sight = self.kepler_panel.in_sight = "charts" in names

    def repaint(self, surface: str) -> None:
        if self.session.exposure_layer:
            self.session.exposure_layer.repaint()

    def moving(self) -> bool:
        return self.stale or self.clock.running or self.renderer.busy

    def frame(self, elapsed_s: float) -> None:
        opening = self.session.simulation.opening
        with self.renderer.timing(elapsed_s):
            try:
                self.flight_panel.before_tick(elapsed_s)
                self.clock.tick(elapsed_s)
            except InputError:
                if opening:  # What is on the stage is only a part of its record, and must not replace it.
                    self.autosave.begin()
                raise
            finally:
                self.measure_panel.read()
                self.renderer.draw(self.out.drawing(STAGE), self.screen(), elapsed_s, self.calm)
                self._refresh_panels(elapsed_s)

    def settle(self) -> None:
        session = self.session
        self.pointer.handles.drop_if_outdated()
        self.measure_panel.read()
        if self._untouched not in (None, session.settings):
            self._untouched, self.autosave.draft.saving = None, True
            self.on_save()
        if "poster" in self.in_sight and not session.arriving:
            moment = None if self.wants_frames() and self.clock.running else session.run.tick
            self.export_panel.refresh_preview((session.simulation, session.settings, moment))
        super().settle()

    def view(self) -> dict[str, Any]:
        return {
            **{f"panel.{name}": name == self.panel for name in PANELS},
            "panel": bool(self.panel),
            "tray": self.tray,
            "exposing": self.session.exposure_layer is not None,
            "summary": self._summary(),
        }

    def _summary(self) -> str:
        """For a screen reader. A crowd's count is rounded, or every merge would be announced."""
        session, count = self.session, len(self.system)
        bodies = (
            body_count(count)
            if count < 100
            else _("about {count:,} bodies").format(count=round(count, 1 - len(str(count))))
        )
        said = [f"{self.title()}: {bodies}."]
        if session.selected is not None:
            said.append(_("{body} is selected.").format(body=session.run.name_of(session.selected)))
        return " ".join([*said, _("Paused.") if session.settings.paused else _("Playing.")])

    def _choose(self, fragment: str) -> None:
        self.open_address(fragment)
        self.autosave.draft.saving = True
        self.opened()

    def _inspect(self) -> None:
        """Measure and View show the selected body too, so they stay."""
        self.bodies_panel.on_adding("")
        self.panel = self.panel if self.panel in ("measure", "view") else "bodies"

    def _refresh_panels(self, elapsed_s: float) -> None:
        self._since_panel_s += elapsed_s
        self._since_primaries_s += elapsed_s
        if self._since_panel_s >= PANEL_EVERY_S or not self.clock.running:
            self._since_panel_s, self.parts_changed = 0.0, True
            if self.measure_panel.in_sight:
                self.measure_panel.chart(self.renderer.projecting)
                self.kepler_panel.chart(self.renderer.projecting)
        if self._since_primaries_s >= PRIMARIES_EVERY_S:
            self._since_primaries_s = 0.0
            self.session.assign_primaries()

    def _open(self, run: Run, origin: Document | None = None, mark: Run | None = None, fragment: str = "") -> None:
        self.leave(fragment)
        self.session.open(run, origin, mark)
        if run.scene.mission or self.panel == "flight":
            self.panel = "flight" if run.scene.mission else ""
        self.pointer.suit_tool()
        self._restart()

    def _open_imported(self, run: Run) -> None:
        self._open(run)
        self.autosave.claim()
        self.opened()

    def _restart(self) -> None:
        self._untouched = None
        self.pointer.put_down()
        self.clock.restart()
        if self.calm:
            self.session.change(paused=True)
