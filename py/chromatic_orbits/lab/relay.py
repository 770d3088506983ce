"""All that the isolated runner is told: the stage's events, and the open script with its files and sheet."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import Any, Final

from ..printing.sheet import Sheet
from ..ui.page import Outbox
from .catalogue import example_key

SURROUNDINGS: Final = ("resize", "sight", "calm")  # A new runner hears the latest of each.
CONTROLS: Final = ("pointer", "wheel", "key", "blur", "lost", "replay", "pause", "speed", "zoom", "ink")
CONTROLS_OF_THE_POSTER: Final = ("preview", "cancel_export")
LAST_WORDS: Final = {
    "stopped": ("Stopped, by starting Python afresh.", "note"),
    "crashed": ("Python crashed while running this, perhaps for want of memory, and has started afresh.", "error"),
    "refused": ("The script asked the page for something that scripts may not do, and was ended.", "error"),
}


class Relay:
    _used: bool  # Whether this runner has had anything but an example.
    _files: dict[str, bytes]
    _sheet: Sheet | None

    def __init__(self, out: Outbox, page_url: Callable[[], str]) -> None:
        self._out, self._page_url = out, page_url
        self._surroundings: dict[str, dict[str, Any]] = {}
        self._started, self._status = False, ""
        self._forget()
        for kind in (*SURROUNDINGS, *CONTROLS, *CONTROLS_OF_THE_POSTER):
            setattr(self, f"on_{kind}", partial(self._pass_on, kind))

    def restart(self) -> None:
        self._forget()
        self._started = True
        self._out.effect("startRunner")
        for kind, details in self._surroundings.items():
            self._tell(kind, **details)
        self._tell("start", url=self._page_url())

    def clear(self) -> None:
        """For another script. A runner that has had any but the examples could leak one to the other, so it goes."""
        if self._used or self.running:
            self.restart()
        self._clear_output()
        self._tell("clear")

    def fetch_libraries(self) -> None:
        self._out.effect("fetchLibraries")

    def run(self, code: str, files: Mapping[str, bytes]) -> None:
        for name in self._files.keys() - files.keys():
            self._tell("take_file", name=name)
        for name, data in files.items():
            if self._files.get(name) != data:
                self._out.effect("tellRunner", {"kind": "give_file", "name": name}, data)
        self._files, self.running = dict(files), True
        self._used |= bool(files) or not example_key(code)
        self._clear_output()
        self._tell("run", code=code)

    def show_sheet(self, sheet: Sheet) -> None:
        if self._started and sheet != self._sheet:
            self._sheet, self._used = sheet, self._used or bool(sheet.title)
            self._tell("set_sheet", sheet=sheet.differences())

    def on_export(self, value: str) -> None:
        self._ask_for_file(f".{value}", "export", value=value)

    def on_download(self, key: str) -> None:
        self._ask_for_file(PurePosixPath(key).name, "download", key=key)

    def on_download_chart(self, key: str, value: str) -> None:
        self._ask_for_file(f".{value}", "download_chart", key=key, value=value)

    def on_open_in_sandbox(self) -> None:
        self._owes_scene = True
        self._tell("open_in_sandbox")

    def take_scene(self) -> bool:
        """Whether one was asked for, and has not come yet."""
        asked, self._owes_scene = self._owes_scene, False
        return asked

    def on_ended(self, status: str) -> None:
        self.running, self._status = False, status

    def on_stalled(self, value: bool) -> None:
        """The runner has not answered for a while, as when an extra force never returns."""
        self._stalled = value

    def on_runner_lost(self, cause: str) -> None:
        self.restart()
        self.fetch_libraries()
        if cause in LAST_WORDS:
            self._out.effect("say", *LAST_WORDS[cause])

    def view(self) -> dict[str, Any]:
        return {"canStop": self.running or self._stalled, "status": "Running…" if self.running else self._status}

    def _forget(self) -> None:
        self.running = self._stalled = self._used = self._owes_scene = False
        self._files, self._sheet = {}, None

    def _clear_output(self) -> None:
        self._status = ""
        self._out.effect("clearOutput")

    def _pass_on(self, kind: str, /, **details: Any) -> None:
        if kind in SURROUNDINGS:
            self._surroundings[kind] = details
        self._tell(kind, **details)

    def _ask_for_file(self, ending: str, kind: str, **details: Any) -> None:
        self._out.effect("allowDownload", ending)
        self._tell(kind, **details)

    def _tell(self, kind: str, /, **details: Any) -> None:
        if self._started:
            self._out.effect("tellRunner", {"kind": kind, **details})
