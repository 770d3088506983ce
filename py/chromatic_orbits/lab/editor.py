"""The script in the editor: where it came from, its autosave and its link. Nothing here runs it."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Final
from urllib.parse import unquote

from ..base.errors import InputError, quoted
from ..links.addresses import fragment_in, room_of
from ..scenes.files import read_scene
from ..ui.page import Outbox
from ..ui.saved_panel import SavedPanel
from ..ui.storage import Entry, Storage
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
        self.storage = Storage(out, "lab")
        self.script = Script()

    def load(self, stored: dict[str, Any]) -> None:
        """What was typed but never heard of becomes the latest draft."""
        self.storage.load(stored)
        for key, typed in stored.items():
            if key.startswith(JOURNAL) and isinstance(typed, dict) and isinstance(typed.get("text"), str):
                with suppress(InputError):
                    self.storage.autosave(Script(typed["text"], bool(typed.get("foreign"))).record())
                    self.storage.leave()
                    self._out.effect("store", {key: None})

    def open(self, script: Script) -> None:
        """The draft before it stays in storage."""
        self.storage.leave()
        self.script = script
        self._out.effect("setCode", script.code)

    def resume(self, key: str) -> None:
        self.open(scripts.from_record(self.storage.entries[key].text))
        self.storage.resume(key)

    def carry_on(self, script: Script) -> None:
        """With what the editor already holds, after a restart."""
        self.script = script
        with suppress(InputError):
            self._resume_twin()

    def trust(self) -> None:
        """Before it runs. An example as it came needs no saving."""
        self.script = self.script._replace(foreign=False)
        if self.storage.draft or not (example_key(self.script.code) or self._resume_twin()):
            self._save()

    def on_edit(self, text: str, journal: str) -> None:
        self.script = self.script._replace(code=text)
        self._save()
        self._out.effect("store", {journal: None})

    def view(self) -> dict[str, Any]:
        script = self.script
        return {"title": script.title, "example": example_key(script.code), "foreign": script.foreign}

    def _resume_twin(self) -> bool:
        """Go on with an entry that holds just this script, if there is one, so that storage gets no second."""
        record, storage = self.script.record(), self.storage
        twins = [key for key, entry in storage.entries.items() if entry.text == record]
        if twins:
            storage.resume(storage.current if storage.current in twins else twins[0])
            self._out.effect("setAddress", "")
        return bool(twins)

    def _save(self) -> None:
        if not self.storage.draft:
            self._out.effect("setAddress", "")  # A reload should now bring back this work, not the link it began from.
        self.storage.autosave(self.script.record())


class SavedScripts(SavedPanel):
    """A card shows how its script begins, since painting it would mean running it."""

    def _card(self, key: str, entry: Entry) -> dict[str, Any]:
        excerpt = ""
        with suppress(InputError):  # Opening it will say what is wrong.
            excerpt = scripts.from_record(entry.text).code[:EXCERPT_CHARACTERS]
        return super()._card(key, entry) | {"excerpt": excerpt}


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
