"""A script, and the forms in which it is kept and sent. docs/lab.md describes them."""

import re
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..base.wording import tidy_title
from ..links.envelope import DAMAGED, TooLargeError, seal, unseal
from .attachments import Attachment, from_line

TAG: Final = "c"
VERSION: Final = 1
LINK_BYTES: Final = 64 * 1024
FILE_BYTES: Final = 1024 * 1024
FOREIGN_MARK: Final = "!"
UNTITLED: Final = "Untitled"
SUBSTANCE: Final = re.compile(r"^(?!import |from )[#\"' \t]*(\w.{0,200}?)(?:\"\"\")?$", re.MULTILINE)
# Controls and direction marks, with which code can be made to read as something that it is not.
HIDDEN: Final = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class Script(NamedTuple):
    code: str = ""
    foreign: bool = False  # It came from outside, and has not been run here.
    files: tuple[Attachment, ...] = ()

    @property
    def title(self) -> str:
        """From a comment on the first line."""
        first = self.code.lstrip().partition("\n")[0]
        return (tidy_title(first.lstrip("#")) if first.startswith("#") else "") or UNTITLED

    @property
    def label(self) -> str:
        """What tells it from others in a list: its title, or else its first line of substance."""
        first = SUBSTANCE.search(self.code)
        return tidy_title(first[1]) if first and self.title == UNTITLED else self.title

    @property
    def content(self) -> object:
        return self.code, self.files

    @property
    def size(self) -> int:
        return len(self.code) + sum(len(file.data) for file in self.files)

    def link(self, most_bytes: int = LINK_BYTES) -> str:
        data = self.code.encode(errors="replace")
        if len(data) > most_bytes:
            raise TooLargeError(
                f"This code is {len(data) // 1024:,} kB long, and the limit is {most_bytes // 1024:,} kB."
            )
        return seal(TAG, VERSION, data, effort=6)

    def record(self) -> str:
        """For storage."""
        lines = (file.line() for file in self.files if file.saved)
        return "\n".join([FOREIGN_MARK * self.foreign + self.link(FILE_BYTES), *lines])


def from_record(text: str) -> Script:
    return Script(code_of_record(text), text.startswith(FOREIGN_MARK), tuple(map(from_line, text.split("\n")[1:])))


def code_of_record(text: str) -> str:
    """Without reading its files."""
    end = text.find("\n")
    return _code_in((text if end < 0 else text[:end]).removeprefix(FOREIGN_MARK), FILE_BYTES)


def from_link(fragment: str, most_bytes: int = LINK_BYTES) -> Script:
    return received(_code_in(fragment, most_bytes))


def received(code: str) -> Script:
    """Someone else's code, with what cannot be seen spelled out, as a Python string would spell it."""
    return Script(HIDDEN.sub(lambda found: ascii(found[0])[1:-1], re.sub("\r\n?", "\n", code)), foreign=True)


def _code_in(text: str, most_bytes: int) -> str:
    try:
        return unseal(TAG, VERSION, text, most_bytes).decode()
    except UnicodeDecodeError:
        raise InputError(DAMAGED) from None
