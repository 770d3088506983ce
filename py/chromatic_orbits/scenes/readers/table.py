"""A file's bodies as text in rows and columns, what the user says of it, and what came of reading it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Final, NamedTuple

from ...base.errors import InputError
from ...base.language import _
from ...physics.system import System
from ...physics.validation import MOST_MASSIVE, MOST_MASSLESS

MOST_BODIES: Final = MOST_MASSIVE + MOST_MASSLESS
SAMPLE_ROWS: Final = 20
MOST_LISTED: Final = 8

Row = tuple[int, list[str]]  # Its number in the file, and a cell for each heading.


@dataclass
class Table:
    kind: str  # Of file, in the reader's language.
    headings: list[str]  # Each with any unit. They are blank if the file has no header.
    rows: Callable[[], Iterator[Row]]  # Afresh each time, so that only the cells that are needed are ever kept.
    place: Callable[[int, int], str]  # Names a row and a column for a message.
    settings: dict[str, Any] = field(default_factory=dict)  # Of `System`, and t.
    units: dict[str, str] = field(default_factory=dict)  # By kind, where the file names them apart from its headings.
    notes: list[str] = field(default_factory=list)  # Complete once the rows have been gone through.
    decimal_comma: bool = False  # What 1,234 means if nothing else settles it.

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first cells of each column."""
        rows = [cells for _number, cells in islice(self.rows(), SAMPLE_ROWS)]
        return [[cells[place].strip() for cells in rows] for place in range(len(self.headings))]


class Choices(NamedTuple):
    """docs/scene-files.md says what each means."""

    units: str | Sequence[str] | None = None
    moment: str | float | None = None
    columns: str | Sequence[str] | Mapping[str, str] | None = None
    G: float | None = None


@dataclass
class Reading:
    system: System
    notes: list[str]  # On what was assumed or left out.
    doubt: str = ""  # Why the numbers seem to be in units that the file does not name.
    likely_units: tuple[str, ...] = ()  # A length, a speed and a mass that would fit them.
    units_assumed: bool = False
    moments: Sequence[str] = ()  # If the file has several.
    moment: str = ""


def require_few_enough(bodies: int) -> None:
    """Before they are read, when it is not yet known which have mass."""
    if bodies > MOST_BODIES:
        raise InputError(
            _(
                "The file has over {most:,} bodies; the limits are {massive:,} with mass and {massless:,} without. "
                "Use fewer."
            ).format(most=MOST_BODIES, massive=MOST_MASSIVE, massless=MOST_MASSLESS)
        )


def few_of(things: Iterable[object]) -> str:
    """For a message."""
    first = [" ".join(str(thing).split())[:40] for thing in islice(things, MOST_LISTED + 1)]
    return ", ".join(first[:MOST_LISTED]) + ", …" * (len(first) > MOST_LISTED)


def letters(place: int) -> str:
    """A column as a spreadsheet names it."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def row_and_column(row: int, place: int) -> str:
    return _("Row {row}, column {column}").format(row=row, column=letters(place))
