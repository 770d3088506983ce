"""The script in the editor, and where it came from. Nothing here runs it."""

import re
from pathlib import Path
from typing import Any, Final
from urllib.parse import unquote

from ..base.errors import InputError, quoted
from ..links.addresses import fragment_in, room_of
from ..scenes.files import read_scene
from ..ui.page import Outbox
from ..viewer import load
from ..viewer.document import FILE, LINK
from . import script as scripts
from .catalogue import EXAMPLES, example_key
from .scene_code import code_for, code_for_file
from .script import FILE_BYTES, LINK_BYTES, Script

EXAMPLE: Final = "example="
JOURNAL: Final = "lab/typed/"  # Where the page keeps what is typed while Python is too busy to hear of it.
EXCERPT_CHARACTERS: Final = 360


class Editor:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self.script = Script()

    def open(self, script: Script) -> None:
        self.script = script
        self._out.effect("setCode", script.code)

    def on_edit(self, text: str, journal: str) -> None:
        self.script = self.script._replace(code=text)

    def view(self) -> dict[str, Any]:
        script = self.script
        return {"title": script.title, "example": example_key(script.code), "foreign": script.foreign}


def example(key: str) -> Script:
    if key not in EXAMPLES:
        raise InputError(f"There is no example called {quoted(key)}. Choose one from the menu.")
    return EXAMPLES[key].script


def script_at(fragment: str, from_a_file: bool = False) -> Script:
    if fragment[: len(EXAMPLE)].lower() == EXAMPLE:
        return example(unquote(fragment[len(EXAMPLE) :]))
    if room_of(fragment) in ("Studio", "Sandbox"):
        return Script(code_for(load.at_address(fragment, FILE if from_a_file else LINK)))
    return scripts.from_link(unquote(fragment), FILE_BYTES if from_a_file else LINK_BYTES)


def script_in(data: bytes, name: str) -> Script:
    """From a .py file, a poster or a link. A scene's file is put where `load` will find it."""
    if name.lower().endswith(".py"):
        if len(data) > FILE_BYTES:
            raise InputError(f"{quoted(name)} is over {FILE_BYTES // 1024:,} kB, which is the limit for a script.")
        try:
            return scripts.received(data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError(f"{quoted(name)} is not UTF-8 text. Save it as UTF-8, and open that.") from None
    if fragment := fragment_in(data):
        return script_at(fragment, from_a_file=True)
    read_scene(data, name)
    name = re.sub(r"[^\w.-]+", "-", name).strip(".")[-100:] or "scene"
    Path(name).write_bytes(data)
    return Script(code_for_file(name))
