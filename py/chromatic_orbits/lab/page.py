"""The lab page, which keeps scripts and never runs one: runner.py does, on Run or when an example is chosen here."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..links.envelope import TooLargeError
from ..scenes.reading import read_files
from ..ui.autosave import Record
from ..ui.backup import is_backup
from ..ui.document_page import DocumentPage
from ..ui.export_panel import file_stem
from ..ui.jobs import in_parts
from ..ui.pointer import ARROWS
from ..ui.storage import Entry, Storage, store
from ..viewer.document import FILE, LINK, decode, encode
from .attachments import attachment
from .catalogue import OPENING, example_key
from .editor import EXAMPLE, Editor, example, holds_a_script, journals_in, script_at, script_in
from .relay import Relay
from .script import Script, code_of_record, from_record
from .sheet_controls import SheetControls

TAKEN_KEYS: Final = [" ", "+", "=", "-", *ARROWS]  # Of the sandbox's.
SANDBOX: Final = "../sandbox/"
EXCERPT_CHARACTERS: Final = 360


class LabPage(DocumentPage[Script]):
    def __init__(self) -> None:
        super().__init__("lab")
        self.editor, self.relay = Editor(self.out), Relay(self.out, lambda: self.page_url)
        # A poster's link is the code, which may hold what is not for giving away.
        self.export_panel.sheet = replace(self.export_panel.sheet, linked=False)
        self.parts.remove(self.export_panel)
        self.parts += [SheetControls(self.export_panel), self.editor, self.relay]
        self._journals: set[str] = set()  # Those that the next save makes needless.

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
        self.relay.clear()
        self.editor.open(example(OPENING))
        self.on_run(self.editor.script.code)

    def title(self) -> str:
        return self.editor.script.label

    def describe(self, entry: Entry) -> dict[str, Any]:
        """A card shows how its script begins, since painting it would mean running it."""
        with suppress(InputError):  # Opening it will say what is wrong.
            code = code_of_record(entry.text)
            return {"excerpt": code[:EXCERPT_CHARACTERS], "untitled": Script(code).label}
        return {"excerpt": ""}

    def link(self) -> str:
        return self.editor.script.link()

    def moving(self) -> bool:
        return False

    def edited(self) -> None:
        """The first typing is saved at once, so that a journal names a record that no other tab can take away."""
        if self._journals and not self.autosave.draft.key.startswith(self.autosave.draft.series):
            self.autosave.claim()
            self.on_save()

    def settle(self) -> None:
        self.relay.show_sheet(self.export_panel.sheet)
        super().settle()

    def on_start(
        self, url: str, fragment: str, stored: dict[str, Any], key: str = "", shown: int = 0, **details: Any
    ) -> None:
        """Typing that was never saved goes into the draft that it was typed in, or else into a new one."""
        self.page_url, edits = url, []
        self.relay.restart()
        self.editor.open(Script())  # In case what is to be opened is damaged.
        self.storage.load(stored)
        for journal, typed_in, script in journals_in(stored | details.get("typed", {})):
            self._journals.add(journal)
            if key and typed_in == key:
                edits.append(script.code)
            elif recovered := self._recover(script, typed_in):
                stored = stored | {"lab/current": recovered}
        super().on_start(url, fragment, stored, key)
        for code in edits:
            if code != self.editor.script.code:
                self.editor.open(self.editor.script._replace(code=code))
                self.autosave.claim()

    def on_save(self) -> None:
        super().on_save()
        if self._journals:
            store(self.out, dict.fromkeys(self._journals))
            self._journals = set()

    def on_example(self, value: str) -> None:
        self.open_address(EXAMPLE + value)
        self.opened()
        self.on_run(self.editor.script.code)

    def on_file(self, data: bytes, name: str = "") -> None:
        """A scene opens with the code that loads it, unless a script is being written. Other data joins the script."""
        opens, remark = is_backup(data) or holds_a_script(data, name), ""
        if not opens and self.editor.vacant:
            try:
                read_files([(name, data)])
                opens = True
            except InputError as error:
                remark = f" It is not a scene: {error}"
        if opens:
            return super().on_file(data, name)
        file = attachment(name, data)
        self.editor.attach(file)
        self.out.news = f"The script can now open {quoted(file.name)}.{remark}"
        return self._scroll_to_stage()

    def on_edit(self, journal: str, **_: Any) -> None:
        self._journals.add(journal)
        self.relay.fetch_libraries()

    def on_run(self, text: str) -> None:
        """`text` is what the visitor saw. Any other code arrived after the press, and must wait for one of its own."""
        if self.relay.running:
            self.out.news = "It is still running. Stop ends it."
        elif text == self.editor.script.code:
            self.editor.script = script = self.editor.script._replace(foreign=False)
            if not (self.autosave.draft.key or example_key(text)):
                self.autosave.claim()
            self.on_save()  # A script can bring down the whole tab.
            self.history.on_commit()
            self.relay.run(text, {file.name: file.data for file in script.files})

    def on_copy_link(self) -> None:
        if names := ", ".join(file.name for file in self.editor.script.files):
            with suppress(TooLargeError):
                news = f"Link copied, without the script’s files. Send them with it: {names}"
                return self.out.effect("copyLink", f"{self.page_url}#{self.link()}", news)
        return super().on_copy_link()

    def on_save_file(self) -> None:
        script = self.editor.script
        job = partial(in_parts, script.code.encode(errors="replace"))
        self.jobs.add_file(f"{file_stem(script.title)}.py", "text/x-python", job)

    def on_scene(self, data: bytes) -> None:
        """From the runner, so it is read as a stranger's file is."""
        if not self.relay.take_scene():
            return
        document = decode(data.decode(errors="replace"), FILE)
        try:
            self.out.effect("go", f"{SANDBOX}#{encode(document, LINK)}")
        except TooLargeError:  # It opens on its latest draft.
            _save_new(Storage(self.out, "sandbox"), encode(document, FILE))
            self.out.effect("go", SANDBOX, True)

    def _recover(self, typed: Script, draft: str) -> str:
        """Save it beside its draft, which another tab may have open. Return the key, unless the draft has it all."""
        with suppress(InputError):
            if key := self.storage.newest(draft):
                entry = self.storage.entries[key]
                saved = from_record(entry.text)
                if saved.code == typed.code:
                    return ""
                return _save_new(self.storage, typed._replace(files=saved.files).record(), entry.details)
        return _save_new(self.storage, typed.record())

    def _open(self, script: Script, fragment: str = "") -> None:
        self.leave(fragment)
        self.editor.open(script)
        self.relay.clear()
        self.relay.fetch_libraries()


def _save_new(storage: Storage, text: str, details: dict[str, Any] | None = None) -> str:
    return storage.save(Entry(text, "", time.time(), details or {}), storage.new_series(), None)
