"""The script in the editor, and where it came from. Nothing here runs it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final
from urllib.parse import unquote

from ..base.errors import InputError, quoted
from ..base.wording import byte_count
from ..links.addresses import fragment_in, room_of
from ..ui.page import Outbox
from ..viewer import load
from ..viewer.document import FILE, LINK
from . import script as scripts
from .attachments import Attachment, attachment, with_another
from .catalogue import EXAMPLES, example_key
from .scene_code import code_for, code_for_file
from .script import FILE_BYTES, LINK_BYTES, Script

EXAMPLE: Final = "example="
JOURNAL: Final = "lab/typed/"  # Where the page keeps what is typed, until Python has saved it.


class Editor:
    def __init__(self, out: Outbox) -> None:
        self._out = out
        self.script = Script()

    def open(self, script: Script) -> None:
        self.script = script
        self._out.effect("setCode", script.code)

    @property
    def vacant(self) -> bool:
        """Whether it holds no work that could want a file."""
        return not self.script.files and bool(example_key(self.script.code) or not self.script.code.strip())

    def attach(self, file: Attachment) -> None:
        self.script = self.script._replace(files=with_another(self.script.files, file))

    def on_detach(self, key: str) -> None:
        self.script = self.script._replace(files=tuple(file for file in self.script.files if file.name != key))

    def on_edit(self, text: str, journal: str) -> None:
        self.script = self.script._replace(code=text)

    def view(self) -> dict[str, Any]:
        script = self.script
        files = list(map(_listed, script.files))
        return {"title": script.title, "example": example_key(script.code), "foreign": script.foreign, "files": files}


def journals_in(stored: dict[str, Any]) -> Iterator[tuple[str, str, Script]]:
    """Each one's key, the draft that it was typed in, and what was typed."""
    for key, typed in stored.items():
        text = typed.get("text") if key.startswith(JOURNAL) and isinstance(typed, dict) else None
        if isinstance(text, str) and len(text.encode(errors="replace")) <= FILE_BYTES:
            yield key, str(typed.get("key") or ""), Script(text, bool(typed.get("foreign")))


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


def holds_a_script(data: bytes, name: str) -> bool:
    """A picture with no link is data like any other."""
    with suppress(InputError):
        return _is_python(name) or bool(fragment_in(data))
    return False


def script_in(data: bytes, name: str) -> Script:
    """From a .py file, a poster or a link. A scene's file comes with the code that loads it."""
    if _is_python(name):
        if len(data) > FILE_BYTES:
            raise InputError(f"{quoted(name)} is over {FILE_BYTES // 1024:,} kB, which is the limit for a script.")
        try:
            return scripts.received(data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError(f"{quoted(name)} is not UTF-8 text. Save it as UTF-8, and open that.") from None
    if fragment := fragment_in(data):
        return script_at(fragment, from_a_file=True)
    file = attachment(name, data)
    return Script(code_for_file(file.name), files=(file,))


def _is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def _listed(file: Attachment) -> dict[str, str]:
    size = byte_count(len(file.data)) + ("" if file.saved else ", too large to keep past a reload")
    return {"key": file.name, "size": size, "remove": f"Remove {file.name}"}
