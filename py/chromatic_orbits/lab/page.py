"""The lab page. Code runs only on Run, or when it is one of the examples and was chosen here."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..physics.system import System
from ..ui.autosave import Record
from ..ui.document_page import STAGE, DocumentPage
from ..ui.export_panel import file_stem
from ..ui.jobs import in_parts
from ..ui.pointer import ARROWS
from ..ui.storage import Entry, Storage, store
from ..viewer.document import FILE, LINK, encode
from ..viewer.keyboard import Keyboard
from .catalogue import OPENING, example_key
from .console import Console
from .editor import EXAMPLE, EXCERPT_CHARACTERS, JOURNAL, Editor, example, script_at, script_in
from .runner import Interrupter
from .script import FILE_BYTES, Script, from_record
from .viewer import LabViewer

TAKEN_KEYS: Final = [" ", "+", "=", "-", *ARROWS]  # Of the sandbox's.
SANDBOX: Final = "../sandbox/"
CRASHED: Final = "Python crashed while running this, perhaps for want of memory, and has started afresh."


class LabPage(DocumentPage[Script]):
    def __init__(self) -> None:
        super().__init__("lab")
        self.editor = Editor(self.out)
        self.viewer = viewer = LabViewer(self.screen, lambda: self.calm)
        self.console = Console(self.out, viewer)
        # A poster's link is the code, which may hold what is not for giving away.
        self.export_panel.sheet = replace(self.export_panel.sheet, linked=False)
        self.parts += [self.editor, self.console, viewer, viewer.clock, viewer.camera_controls, viewer.pointer]
        self.parts.append(Keyboard(self, viewer.camera_controls))
        self._journal, self._may_run = "", True
        self._ran = Script()  # What made the picture on the stage.

    @property
    def system(self) -> System:
        return self.viewer.session.run.system

    @property
    def tick(self) -> int:
        return self.viewer.session.run.tick

    def digest(self) -> str:
        return self.viewer.session.run.digest()

    def document(self) -> Script:
        return self.editor.script

    def revert(self, document: Script) -> None:
        self.editor.open(document)

    def encode(self, document: Script) -> Record:
        return document.record(), {}

    def open_entry(self, entry: Entry) -> None:
        self._open(from_record(entry.text))

    def open_address(self, fragment: str) -> None:
        self._open(script_at(fragment), fragment)

    def open_file(self, data: bytes, name: str) -> None:
        self._open(script_in(data, name))

    def open_first_visit(self, shown: int) -> None:
        self.leave()
        self.editor.open(example(OPENING))
        if self._may_run:
            self.on_run(self.editor.script.code)

    def title(self) -> str:
        return self.editor.script.title

    def describe(self, entry: Entry) -> dict[str, Any]:
        """A card shows how its script begins, since painting it would mean running it."""
        with suppress(InputError):  # Opening it will say what is wrong.
            return {"excerpt": from_record(entry.text).code[:EXCERPT_CHARACTERS]}
        return {"excerpt": ""}

    def on_start(self, *arguments: Any, typed: dict[str, Any] | None = None, **details: Any) -> None:
        """`typed` is what the editor already holds: after a restart, or typing that came before Python did."""
        self.out.drawing(STAGE).op("fonts")
        self.editor.open(Script())  # In case what is to be opened is damaged.
        journal = {key: each for key, each in details["stored"].items() if key.startswith(JOURNAL)}
        unheard = {
            k: each for k, each in journal.items() if isinstance(each, dict) and isinstance(each.get("text"), str)
        }
        self._may_run = not (typed or unheard)
        super().on_start(*arguments, **details)
        for each in [typed] if typed else unheard.values():
            if (script := Script(each["text"], bool(each.get("foreign")))) != self.editor.script:
                self._open(script)
                self.autosave.claim()
                self.on_save()
        if typed:  # The editor and the output stay as they are.
            self.out.effects = [each for each in self.out.effects if each[0] not in ("setCode", "clearOutput")]
        if typed and typed["crashed"]:
            self.console.say(CRASHED, "error")
        store(self.out, dict.fromkeys(unheard))

    def on_example(self, value: str) -> None:
        self.open_address(EXAMPLE + value)
        self.opened()
        self.on_run(self.editor.script.code)

    def on_edit(self, journal: str, **_: Any) -> None:
        self.out.effect("fetchLibraries")
        self._journal = journal

    def on_run(self, text: str) -> None:
        """`text` is what the visitor saw. Any other code arrived after the press, and must wait for one of its own."""
        if self.console.running:
            self.out.news = "It is still running. Stop ends it."
        elif text == self.editor.script.code:
            self.editor.script = self.editor.script._replace(foreign=False)
            if not (self.autosave.draft.key or example_key(text)):
                self.autosave.claim()
            self.on_save()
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
            sandbox = Storage(self.out, "sandbox")
            sandbox.save(Entry(encode(document, FILE), "", time.time(), {}), sandbox.new_series(), None)
            self.out.effect("go", SANDBOX, True)

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.viewer.session.change(paused=True)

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
        if self._journal and not self.autosave.heavy:  # The draft now has what was typed.
            store(self.out, {self._journal: None})
        self._journal = ""
        super().settle()

    def _open(self, script: Script, fragment: str = "") -> None:
        self.leave(fragment)
        self.editor.open(script)
        self.out.effect("fetchLibraries")
        self.jobs.cancel("preview")
        self.viewer.close()
        self.console.clear()

    def artwork(self) -> Artwork:
        """Its link is to the code, which alone can paint it again."""
        return replace(self.viewer.artwork(self._ran.title), link=self._ran.link(FILE_BYTES))
