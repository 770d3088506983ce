"""The files that a script was given, which are saved with it."""

import re
from binascii import a2b_base64, b2a_base64
from typing import Final, NamedTuple

from ..base.errors import InputError, quoted
from ..base.wording import byte_count
from ..links.envelope import DAMAGED
from ..scenes.files import LARGEST_FILE

MOST_FILES: Final = 50
LARGEST_SAVED: Final = 25_000_000  # Every save writes the files again. A larger one lasts until a reload.


class Attachment(NamedTuple):
    name: str
    data: bytes

    @property
    def saved(self) -> bool:
        return len(self.data) <= LARGEST_SAVED

    def line(self) -> str:
        """In a record."""
        return f"{self.name}/{b2a_base64(self.data, newline=False).decode()}"


def attachment(name: str, data: bytes) -> Attachment:
    """Under its own name, unless that could lead out of the script's folder."""
    printable = "".join(filter(str.isprintable, name))
    return Attachment(re.sub(r"[/\\]", "-", printable).lstrip(".")[-60:] or "file", data)


def from_line(line: str) -> Attachment:
    name, _, text = line.partition("/")
    try:
        return attachment(name, a2b_base64(text, strict_mode=True))
    except ValueError:
        raise InputError(DAMAGED) from None


def with_another(files: tuple[Attachment, ...], file: Attachment) -> tuple[Attachment, ...]:
    """It replaces one of the same name."""
    files = (*(each for each in files if each.name != file.name), file)
    if len(files) > MOST_FILES or sum(len(each.data) for each in files) > LARGEST_FILE:
        raise InputError(
            f"There is no room for {quoted(file.name)}: "
            f"a script can have {MOST_FILES} files, of {byte_count(LARGEST_FILE)} in all."
        )
    return files
