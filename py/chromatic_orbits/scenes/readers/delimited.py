"""Tables whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final, NamedTuple

from ...base.errors import InputError, parser_cause, quoted
from ...base.language import _
from .cells import is_number
from .headings import KIND_OF_FIELD, REQUIRED, fits, heading_of, meanings, missing_from
from .preamble import read_preamble
from .table import Row, Table, few_of, row_and_column

SPACES: Final = " "
SEPARATORS: Final = {
    ",": _("A table with commas"),
    ";": _("A table with semicolons"),
    "\t": _("A table with tabs"),
    "|": _("A table with bars"),
    SPACES: _("A table with spaces"),
}
ROWS_ABOVE_HEADER: Final = 50  # Comments apart.
HEAD: Final = 100_000  # Characters in which the header is looked for.
MOST_ROWS: Final = 2_000_000  # Blank ones too. A spreadsheet has about half as many.
LONGEST_ROW: Final = 1_000_000  # Characters.

_COMMENT: Final = re.compile(r'\s*"?(?:#(?!\d+\s*[,;\t|])|%|//|!\s)')  # But "#1," begins a name.
_NUMBERED_OUT: Final = re.compile(r"\s*#\d")
_RULE: Final = re.compile(r"[-=:+*_\s]*")
_WORD: Final = re.compile(r'"([^"]*)"|(\S+)')
_HEADING: Final = re.compile(r'"([^"]*)"|(\S*?\s*[(\[][^)\]]*[)\]]\S*|\S+)')


class Line(NamedTuple):
    number: int  # As a spreadsheet counts rows.
    cells: list[str]
    comment: bool
    text: str


class Layout(NamedTuple):
    separator: str
    headings: list[str]
    first_row: int  # The first that may hold a body.


def table_in(text: str) -> Table:
    separator, headings, first_row = _layout_of(text[:HEAD])
    head = list(islice(_lines(text[:HEAD], separator), first_row + 3))
    for line in head[first_row - 1 :]:
        if any(line.cells) and not _is_rule(line.cells):
            if with_units := _with_units(headings, line.cells, separator):
                headings, first_row = with_units, line.number + 1
            break
    notes: list[str] = []
    layout = Layout(separator, headings, first_row)
    table = Table(SEPARATORS[separator], headings, lambda: _body_rows(text, layout, notes), row_and_column, notes=notes)
    table.decimal_comma = separator == ";"
    read_preamble([line.text for line in head[: first_row - 1] if line.cells != headings], separator, table)
    return table


def _lines(text: str, separator: str) -> Iterator[Line]:
    number, length, first, comment = 0, 0, "", False

    def pieces() -> Iterator[str]:
        nonlocal length, first, comment
        for found in re.finditer(rf"[^\r\n]{{1,{LONGEST_ROW + 1}}}(?:\r\n?|\n)?|\r\n?|\n", text):
            piece, starts = found[0], not length
            length += len(piece)
            if length > LONGEST_ROW:
                message = _("Row {row} is over {most:,} characters long. Is this really a table?")
                raise InputError(message.format(row=number + 1, most=LONGEST_ROW))
            if starts:
                first, comment = piece, bool(_COMMENT.match(piece))
            yield piece.replace('"', "") if comment else piece  # A stray quote there would swallow the next lines.

    rows = (
        map(_words, pieces())
        if separator == SPACES
        else csv.reader(pieces(), delimiter=separator, skipinitialspace=True)
    )
    try:
        for number, cells in enumerate(rows, 1):
            if number > MOST_ROWS:
                message = _("The table has over {most:,} rows, which is the limit. Remove the blank ones.")
                raise InputError(message.format(most=MOST_ROWS))
            length = 0
            yield Line(number, cells, comment, first)
    except csv.Error as error:
        message = _("Row {row} cannot be read as CSV ({cause}). Check its quotes.")
        raise InputError(message.format(row=number + 1, cause=parser_cause(str(error)))) from None


def _words(line: str) -> list[str]:
    line = line.strip().lstrip("#%/! \t").partition(" #")[0]
    return [inside or word for inside, word in _WORD.findall(line)] if '"' in line else line.split()


def _layout_of(head: str) -> Layout:
    """The row, under any separator, that lacks the fewest of the columns that we need."""
    best: tuple[tuple[int, bool, int], Layout] | None = None
    seen: dict[str, list[Line]] = {}
    for separator in SEPARATORS:
        lines = seen[separator] = []
        budget = ROWS_ABOVE_HEADER
        with suppress(InputError):  # Quotes that make no sense under this separator.
            for line in _lines(head, separator) if separator in head else ():
                lines.append(line)
                for headings in _as_headings(line, separator):
                    found = meanings(headings)
                    lacks, known = len(missing_from(found)), sum(bool(heading.field) for heading in found)
                    if not lacks and not line.comment and (known > 2 or separator != SPACES):
                        return Layout(separator, headings, line.number + 1)
                    rank = lacks, line.comment, -known
                    if (
                        known > 1
                        and 2 * known >= len(headings) * (separator == SPACES)
                        and (not best or rank <= best[0])
                    ):
                        best = rank, Layout(separator, headings, line.number + 1)
                if (budget := budget - (not line.comment)) == 0:
                    break
    return best[1] if best and best[0][0] < len(REQUIRED) - (best[1].separator == SPACES) else _unnamed_layout(seen)


def _as_headings(line: Line, separator: str) -> list[list[str]]:
    if len(line.cells) < 2 or any(map(is_number, line.cells[:3])):
        return []
    if separator != SPACES:
        return [[re.sub(r"^[#%/!\s]*(?:\w+:)?", "", line.cells[0]) if line.comment else line.cells[0], *line.cells[1:]]]
    text = re.sub(r"^[#%/!\s]*(?:\w+:\s)?", "", line.text[:5000]).strip()
    return [[inside or word.strip() for inside, word in _HEADING.findall(text)], re.split(r"\s{2,}", text)]


def _unnamed_layout(seen: dict[str, list[Line]]) -> Layout:
    """Rows of numbers, under headings that mean nothing here or under none."""
    counts = [
        (sum(map(is_number, line.cells)), -line.number, separator)
        for separator, lines in seen.items()
        for line in lines
        if not line.comment
    ]
    most, _row, separator = max(counts, key=lambda count: count[:2], default=(0, 0, ""))
    if most < 4:
        raise InputError(
            _("No header row was found. A table needs columns headed {needed}, or orbital elements a and e.").format(
                needed=", ".join(REQUIRED)
            )
        )
    lines = [line for line in seen[separator] if any(line.cells)]
    first = next(k for k, line in enumerate(lines) if not line.comment and sum(map(is_number, line.cells)) >= 4)
    width, above = len(lines[first].cells), lines[first - 1].cells if first else []
    return Layout(separator, above if len(above) == width else [""] * width, lines[first].number)


def _with_units(headings: list[str], cells: list[str], separator: str) -> list[str] | None:
    """The headings, if these cells are a row of their units."""
    kinds = [KIND_OF_FIELD.get(heading.field) for heading in meanings(headings)]
    cells = [cell.strip("#%()[] \t") for cell in cells]
    if separator == SPACES and len(cells) == len(headings) - 1 and not kinds[0]:
        cells = ["", *cells]
    pairs = list(zip(cells, kinds, strict=False))
    if any(is_number(cell) for cell, kind in pairs if kind) or not any(
        fits(cell, kind) for cell, kind in pairs if kind
    ):
        return None
    units = [cell if kind and cell != "-" else "" for cell, kind in pairs] + [""] * len(headings)
    return [
        f"{heading} ({unit})" if unit and not heading_of(heading).unit else heading
        for heading, unit in zip(headings, units, strict=False)
    ]


def _is_rule(cells: list[str]) -> bool:
    """Or blank."""
    return bool(_RULE.fullmatch("".join(cells)))


def _body_rows(text: str, layout: Layout, notes: list[str]) -> Iterator[Row]:
    separator, headings, first_row = layout
    width, fields = len(headings), [heading.field for heading in meanings(headings)]
    name = fields.index("name") if "name" in fields else None
    commented: list[int] = []
    remarks: list[Row] = []  # Rows of words alone, which may yet prove to be a footer.
    for number, cells, comment, line in islice(_lines(text, separator), first_row - 1, None):
        if comment or (name != 0 and _NUMBERED_OUT.match(line)):
            if 2 * sum(map(is_number, cells)) >= width:
                commented.append(number)
            continue
        if not (cells and cells[-1][-1:].isdigit()):
            if _is_rule(cells) or cells == headings:
                continue
            if not any(map(is_number, cells[1:])) and (separator == SPACES or not "".join(cells[1:]).strip()):
                remarks.append((number, (cells + [""] * width)[:width]))
                continue
        if len(cells) != width:
            cells = _fitted(number, cells, line, layout, name)
        if remarks:
            yield from remarks
            remarks.clear()
        yield number, cells
    said = [
        words.format(rows=few_of(rows))
        for words, rows in (
            (_("Rows that are marked as comments are left out: {rows}."), commented),
            (_("Rows of words at the end are left out: {rows}."), [number for number, _cells in remarks]),
        )
        if rows
    ]
    notes += [note for note in said if note not in notes]


def _fitted(number: int, cells: list[str], line: str, layout: Layout, name: int | None) -> list[str]:
    """With a cell for each heading."""
    width = len(layout.headings)
    extra = len(cells) - width
    if layout.separator == SPACES:
        if len(aligned := re.split(r"\s{2,}|\t", line.strip())) == width:
            return aligned
        if extra > 0 and name is not None and not any(map(is_number, cells[name + 1 : name + 1 + extra])):
            return [*cells[:name], " ".join(cells[name : name + 1 + extra]), *cells[name + 1 + extra :]]
        if extra < 0:  # There is no telling which is blank.
            raise InputError(_("Row {row} has fewer cells than the header. Put 0 in the gaps.").format(row=number))
    if "".join(cells[width:]).strip():
        message = _("Row {row} has more cells than the header. Put quotes round any that hold a {separator}.")
        raise InputError(message.format(row=number, separator=quoted(layout.separator)))
    return cells[:width] + [""] * -extra
