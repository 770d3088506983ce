"""The lab page. Code runs only on Run, or when it is one of the examples and was chosen here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..physics.system import System
from ..ui.document_page import STAGE, Workroom
from ..ui.export_panel import PrintShop, file_stem
from ..ui.jobs import in_parts
from ..ui.pointer import ARROWS
from ..ui.storage import Shelf
from ..viewer.document import FILE, LINK, encode
from ..viewer.keyboard import Keyboard
from .catalogue import OPENING, example_key
from .console import Console
from .editor import EXAMPLE, MyScripts, Notebook, example, script_at, script_in
from .runner import Interrupter
from .script import FILE_BYTES, Script
from .viewer import Theatre

TAKEN_KEYS: Final = [" ", "+", "=", "-", *ARROWS]  # Of the sandbox's.
SANDBOX: Final = "../sandbox/"
CRASHED: Final = "Python crashed while running this, perhaps for want of memory, and has started afresh."


class LabRoom(Workroom):
    def __init__(self) -> None:
        super().__init__()
        self.notebook = notebook = Notebook(self.out)
        self.theatre = theatre = Theatre(self.screen, lambda: self.calm)
        self.console = Console(self.out, theatre)
        self.shelf = notebook.shelf
        self.print_shop = PrintShop(self.out, self.press, self._artwork, lambda: self.page_url)
        # A poster's link is the code, which may hold what is not for giving away.
        self.print_shop.sheet = replace(self.print_shop.sheet, linked=False)
        self.my_scripts = MyScripts(
            self.out, self.press, notebook.shelf, lambda: (notebook.script.record(), notebook.script.title), None
        )
        self.parts = [notebook, self.console, theatre, theatre.clock, theatre.tripod, theatre.hand]
        self.parts += [self.press, self.print_shop, self.my_scripts, Keyboard(self, theatre.tripod)]
        self._ran = Script()  # What made the picture on the stage.

    @property
    def system(self) -> System:
        return self.theatre.desk.run.system

    @property
    def tick(self) -> int:
        return self.theatre.desk.run.tick

    def digest(self) -> str:
        return self.theatre.desk.run.digest()

    def on_start(
        self, url: str, fragment: str, stored: dict[str, Any], editor: dict[str, Any] | None = None, **_: Any
    ) -> None:
        """`editor` is what that already holds: after a restart, or typing that came before Python did."""
        self.page_url, notebook = url, self.notebook
        self.out.drawing(STAGE).op("fonts")
        notebook.load(stored)
        if editor:
            notebook.carry_on(Script(editor["text"], editor["foreign"]))
            self.out.effect("fetchLibraries")
            if editor["crashed"]:
                self.console.say(CRASHED, "error")
        elif fragment or notebook.shelf.current:
            notebook.open(Script())  # In case that is damaged.
            self.on_address(fragment) if fragment else self.resume(notebook.shelf.current or "")
        else:
            notebook.open(example(OPENING))
            self.on_run(notebook.script.code)

    def on_address(self, fragment: str) -> None:
        self._open(script_at(fragment))

    def on_example(self, value: str) -> None:
        self._open(example(value))
        self.go_to_stage(EXAMPLE + value)
        self.on_run(self.notebook.script.code)

    def on_file(self, data: bytes, name: str = "") -> None:
        self._open(script_in(data, name))
        self.go_to_stage()

    def on_edit(self, **_: Any) -> None:
        self.out.effect("fetchLibraries")

    def on_run(self, text: str) -> None:
        """`text` is what the visitor saw. Any other code arrived after the press, and must wait for one of its own."""
        if self.console.running:
            self.out.news = "It is still running. Stop ends it."
        elif text == self.notebook.script.code:
            self.notebook.trust()
            self._ran = self.notebook.script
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
        return self.notebook.script.link()

    def on_save_file(self) -> None:
        script = self.notebook.script
        job = partial(in_parts, script.code.encode(errors="replace"))
        self.press.order_file(f"{file_stem(script.title)}.py", "text/x-python", job)

    def on_open_in_sandbox(self) -> None:
        setup = self.theatre.scene(self._ran.title)
        try:
            self.out.effect("go", f"{SANDBOX}#{encode(setup, LINK)}")
        except TooLargeError:  # It opens on its latest draft.
            Shelf(self.out, "sandbox").autosave(encode(setup, FILE))
            self.out.effect("go", SANDBOX, True)

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.theatre.desk.change(paused=True)

    def resume(self, key: str) -> None:
        self.notebook.resume(key)
        self._opened()

    def repaint(self, surface: str) -> None:
        if darkroom := self.theatre.desk.darkroom:
            darkroom.repaint()

    def moving(self) -> bool:
        return bool(self.theatre.showing) and (self.stale or self.theatre.moving)

    def frame(self, elapsed_s: float) -> None:
        self.parts_changed = True
        self.theatre.frame(partial(self.out.drawing, STAGE), elapsed_s)

    def settle(self) -> None:
        desk = self.theatre.desk
        self.console.send_charts()
        if "poster" in self.in_sight and self.theatre.showing:
            moment = None if self.wants_frames() and self.theatre.moving else desk.run.tick
            self.print_shop.refresh_preview((desk.run, desk.darkroom, desk.settings, moment))
        if "mine" in self.in_sight and self.parts_changed:
            self.my_scripts.refresh()

    def _open(self, script: Script) -> None:
        self.notebook.open(script)
        self._opened()

    def _opened(self) -> None:
        self.out.effect("fetchLibraries")
        self.press.cancel("preview")
        self.theatre.close()
        self.console.clear()

    def _artwork(self) -> Artwork:
        """Its link is to the code, which alone can paint it again."""
        return replace(self.theatre.artwork(self._ran.title), link=self._ran.link(FILE_BYTES))
