"""What the studio saves and undoes: a painting, and the moment of it that is shown."""

from typing import NamedTuple

from ..drawing.look import Look
from ..ui.autosave import Record
from ..ui.storage import Entry
from . import link
from .artwork import look_of
from .load import painting_at
from .painting import Command, Painting


class Document(NamedTuple):
    seed: str
    commands: tuple[Command, ...]
    look: Look
    moment: int
    length: int  # The furthest tick that it has reached.
    jump: object = None  # Another after each move in time that was asked for, as opposed to time passing.
    name: str = ""

    @property
    def content(self) -> object:
        return self.seed, self.commands, self.look, self.jump

    @property
    def size(self) -> int:
        return 8 * len(self.commands)

    @property
    def painting(self) -> Painting:
        """As it is at its moment."""
        commands = tuple(command for command in self.commands if command.tick <= self.moment)
        return Painting(self.seed, commands, self.moment, self.look.differences(), self.name)

    @property
    def whole(self) -> Painting:
        """With the part that lies beyond its moment."""
        return Painting(self.seed, self.commands, self.length, self.look.differences(), self.name)

    def record(self) -> Record:
        return link.encode(self.whole, link.FILE), {"moment": self.moment} if self.moment < self.length else {}


def document_of(painting: Painting) -> Document:
    return Document(
        painting.seed, painting.commands, look_of(painting), painting.end, painting.end, object(), painting.name
    )


def document_in(entry: Entry) -> Document:
    document, moment = document_of(painting_at(entry.text, link.FILE)), entry.details.get("moment")
    return document._replace(moment=moment) if type(moment) is int and 0 <= moment < document.length else document
