"""The lab page. Code runs only on Run, or when it is one of the examples and was chosen here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..physics.system import System
from ..ui.document_page import STAGE, DocumentPage
from ..ui.export_panel import ExportPanel, file_stem
from ..ui.jobs import in_parts
from ..ui.pointer import ARROWS
from ..ui.storage import Storage
from ..viewer.document import FILE, LINK, encode
from ..viewer.keyboard import Keyboard
from .catalogue import OPENING, example_key
from .console import Console
from .editor import EXAMPLE, Editor, SavedScripts, example, script_at, script_in
from .runner import Interrupter
from .script import FILE_BYTES, Script
from .viewer import LabViewer

TAKEN_KEYS: Final = [" ", "+", "=", "-", *ARROWS]  # Of the sandbox's.
SANDBOX: Final = "../sandbox/"
CRASHED: Final = "Python crashed while running this, perhaps for want of memory, and has started afresh."


class LabPage(DocumentPage):
    def __init__(self) -> None:
        super().__init__()
        self.editor = editor = Editor(self.out)
        self.viewer = viewer = LabViewer(self.screen, lambda: self.calm)
        self.console = Console(self.out, viewer)
        self.storage = editor.storage
        self.export_panel = ExportPanel(self.out, self.jobs, self._artwork, lambda: self.page_url)
        # A poster's link is the code, which may hold what is not for giving away.
        self.export_panel.sheet = replace(self.export_panel.sheet, linked=False)
        self.saved_panel = SavedScripts(
            self.out, self.jobs, editor.storage, lambda: (editor.script.record(), editor.script.title), None
        )
        self.parts = [editor, self.console, viewer, viewer.clock, viewer.camera_controls, viewer.pointer]
        self.parts += [self.jobs, self.export_panel, self.saved_panel, Keyboard(self, viewer.camera_controls)]
        self._ran = Script()  # What made the picture on the stage.

    @property
    def system(self) -> System:
        return self.viewer.session.run.system

    @property
    def tick(self) -> int:
        return self.viewer.session.run.tick

    def digest(self) -> str:
        return self.viewer.session.run.digest()

    def on_start(
        self, url: str, fragment: str, stored: dict[str, Any], typed: dict[str, Any] | None = None, **_: Any
    ) -> None:
        """`typed` is what the editor already holds: after a restart, or typing that came before Python did."""
        self.page_url, editor = url, self.editor
        self.out.drawing(STAGE).op("fonts")
        editor.load(stored)
        if typed:
            editor.carry_on(Script(typed["text"], typed["foreign"]))
            self.out.effect("fetchLibraries")
            if typed["crashed"]:
                self.console.say(CRASHED, "error")
        elif fragment or editor.storage.current:
            editor.open(Script())  # In case that is damaged.
            self.on_address(fragment) if fragment else self.resume(editor.storage.current or "")
        else:
            editor.open(example(OPENING))
            self.on_run(editor.script.code)

    def on_address(self, fragment: str) -> None:
        self._open(script_at(fragment))

    def on_example(self, value: str) -> None:
        self._open(example(value))
        self.go_to_stage(EXAMPLE + value)
        self.on_run(self.editor.script.code)

    def on_file(self, data: bytes, name: str = "") -> None:
        self._open(script_in(data, name))
        self.go_to_stage()

    def on_edit(self, **_: Any) -> None:
        self.out.effect("fetchLibraries")

    def on_run(self, text: str) -> None:
        """`text` is what the visitor saw. Any other code arrived after the press, and must wait for one of its own."""
        if self.console.running:
            self.out.news = "It is still running. Stop ends it."
        elif text == self.editor.script.code:
            self.editor.trust()
            self._ran = self.editor.script
            self.console.prepare(text)
            self.out.effect("perform", example_key(text) != OPENING)  # That one needs only what start-up brings.

    async def perform(self, send: Callable[[bytes], None]) -> None:
        """The page calls this once the script is safe in its store."""
        with Interrupter(Console.say, Console.show, Console.plot) as interrupter:
            await self.console.run(lambda: send(self.reply()), interrupter)
            self.stale = self.parts_changed = True
            self.settle()
            send(self.reply())

    def on_unperformed(self, reason: str) -> None:
        self.console.call_off()
        raise InputError(f"The code did not run, because Python’s libraries could not be fetched. {reason}")

    def link(self) -> str:
        return self.editor.script.link()

    def on_save_file(self) -> None:
        script = self.editor.script
        job = partial(in_parts, script.code.encode(errors="replace"))
        self.jobs.add_file(f"{file_stem(script.title)}.py", "text/x-python", job)

    def on_open_in_sandbox(self) -> None:
        document = self.viewer.scene(self._ran.title)
        try:
            self.out.effect("go", f"{SANDBOX}#{encode(document, LINK)}")
        except TooLargeError:  # It opens on its latest draft.
            Storage(self.out, "sandbox").autosave(encode(document, FILE))
            self.out.effect("go", SANDBOX, True)

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.viewer.session.change(paused=True)

    def resume(self, key: str) -> None:
        self.editor.resume(key)
        self._opened()

    def repaint(self, surface: str) -> None:
        if exposure_layer := self.viewer.session.exposure_layer:
            exposure_layer.repaint()

    def moving(self) -> bool:
        return bool(self.viewer.showing) and (self.stale or self.viewer.moving)

    def frame(self, elapsed_s: float) -> None:
        self.parts_changed = True
        self.viewer.frame(partial(self.out.drawing, STAGE), elapsed_s)

    def settle(self) -> None:
        session = self.viewer.session
        self.console.send_charts()
        if "poster" in self.in_sight and self.viewer.showing:
            moment = None if self.wants_frames() and self.viewer.moving else session.run.tick
            self.export_panel.refresh_preview((session.run, session.exposure_layer, session.settings, moment))
        if "mine" in self.in_sight and self.parts_changed:
            self.saved_panel.refresh()

    def _open(self, script: Script) -> None:
        self.editor.open(script)
        self._opened()

    def _opened(self) -> None:
        self.out.effect("fetchLibraries")
        self.jobs.cancel("preview")
        self.viewer.close()
        self.console.clear()

    def _artwork(self) -> Artwork:
        """Its link is to the code, which alone can paint it again."""
        return replace(self.viewer.artwork(self._ran.title), link=self._ran.link(FILE_BYTES))
