"""CSV: a table of bodies in, and trajectories and energy out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import isnan
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..base.numerals import decimal_marks, parse_number
from ..physics.table import MOTION_IN
from ..physics.trajectory import Trajectory
from ..physics.validation import MEANINGS, MOST_MASSIVE, MOST_MASSLESS, body_name, number

REQUIRED: Final = ("m", "x", "y", "vx", "vy")
HEADINGS: Final = {
    "m": ("m", "mass"),
    "x": ("x", "posx", "xpos", "positionx", "xposition"),
    "y": ("y", "posy", "ypos", "positiony", "yposition"),
    "vx": ("vx", "velx", "xvel", "velocityx", "xvelocity"),
    "vy": ("vy", "vely", "yvel", "velocityy", "yvelocity"),
    "radius": ("radius",),
    "name": ("name", "body"),
    "z": ("z", "posz", "zpos", "positionz", "zposition"),
    "vz": ("vz", "velz", "zvel", "velocityz", "zvelocity"),
}
FIELD_OF: Final = {heading: field for field, headings in HEADINGS.items() for heading in headings}
SUMMARIES: Final = ("total", "totals", "sum", "grand total")
ROWS_ABOVE_HEADER: Final = 50
MOST_BODIES: Final = MOST_MASSIVE + MOST_MASSLESS
MOST_ROWS: Final = 2_000_000  # Blank ones too. A spreadsheet has about half as many.
LONGEST_ROW: Final = 1_000_000  # Characters.
FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")

Row = tuple[int, list[str]]  # Its number in a spreadsheet, and its cells.


def require_few_enough(bodies: int) -> None:
    """Before they are read, when it is not yet known which have mass."""
    if bodies > MOST_BODIES:
        raise InputError(
            f"The file has over {MOST_BODIES:,} bodies; the limits are {MOST_MASSIVE:,} with mass "
            f"and {MOST_MASSLESS:,} without. Use fewer."
        )


def checked_field(field: str, value: Any) -> Any:
    """One field of one body, from either kind of file."""
    if field == "name":
        return body_name(value)
    if field in ("pinned", "pulls", "shard"):
        if not isinstance(value, bool):
            raise InputError(f"{field} is {quoted(value)}; it must be true or false.")
        return value
    return number(field, parse_number(value, MEANINGS.get(field, field)) if isinstance(value, str) else value)


def bodies_from_csv(text: str) -> dict[str, list[Any]]:
    """The arguments of `System.add`."""
    delimiter, (header_row, header) = _find_header(text)
    fields = [_field_headed(cell) for cell in header]
    if twice := next((field for field in HEADINGS if fields.count(field) > 1), None):
        raise InputError(f"Row {header_row} has two columns for {twice}. Remove or rename one.")
    places = [place for place, field in enumerate(fields) if field]
    rows: list[Row] = []  # With only the cells in those places.
    for row, cells in islice(_rows(text, delimiter), header_row, None):
        if "".join(cells[len(header) :]).strip():
            raise InputError(
                f"Row {row} has more cells than the header. Put quotes round any that hold a {delimiter!r}."
            )
        if "".join(cells).strip():
            rows.append((row, [cells[place] if place < len(cells) else "" for place in places]))
            require_few_enough(len(rows))
    if not rows:
        raise InputError(f"There are no bodies under the header in row {header_row}.")
    used = list(filter(None, fields))
    numeric = [field != "name" for field in used]
    marks = decimal_marks(cell for _, cells in rows for cell, wanted in zip(cells, numeric, strict=False) if wanted)
    mark = marks.pop() if len(marks) == 1 else "," if delimiter == ";" and not marks and _has_commas(rows) else None
    columns: dict[str, list[Any]] = {field: [] for field in used}
    for row, cells in rows:
        for place, field, cell in zip(places, used, cells, strict=True):
            try:
                columns[field].append(_cell(field, cell, mark))
            except InputError as error:
                raise InputError(f"Row {row}, column {_letters(place)}: {error}") from None
    return columns


def trajectory_csv(trajectory: Trajectory) -> bytes:
    """One row for each body at each time."""
    bodies = list(zip(trajectory.ids.tolist(), map(_as_text, trajectory.names), strict=True))
    columns = [getattr(trajectory, name) for name in MOTION_IN[trajectory.dimensions]]
    rows = (
        (t, *body, *motion)
        for k, t in enumerate(trajectory.t.tolist())
        for body, *motion in zip(bodies, *(column[k].tolist() for column in columns), strict=True)
        if not isnan(motion[0])
    )
    return _written(("t", "id", "name", *MOTION_IN[trajectory.dimensions]), rows)


def energy_csv(trajectory: Trajectory) -> bytes:
    columns = (trajectory.t, trajectory.kinetic, trajectory.potential, trajectory.energy)
    return _written(("t", "kinetic", "potential", "total"), zip(*(column.tolist() for column in columns), strict=True))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    row, row_start, line_end = 0, 0, 0

    def lines() -> Iterator[str]:
        nonlocal line_end
        for line in re.finditer(rf"[^\r\n]{{1,{LONGEST_ROW + 1}}}(?:\r\n?|\n)?|\r\n?|\n", text):
            line_end = line.end()
            if line_end - row_start > LONGEST_ROW:
                raise InputError(f"Row {row + 1} is over {LONGEST_ROW:,} characters long. Is this really a table?")
            yield line[0]

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row, cells in enumerate(reader, 1):
            if row > MOST_ROWS:
                raise InputError(f"The table has over {MOST_ROWS:,} rows, which is the limit. Remove the blank ones.")
            row_start = line_end
            yield row, cells
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read as CSV ({error}). Check its quotes.") from None


def _find_header(text: str) -> tuple[str, Row]:
    """The row, under any separator, that names the most of the columns that we need."""
    rows = [
        (delimiter, row) for delimiter in ",;\t|" for row in islice(_rows(text[:100_000], delimiter), ROWS_ABOVE_HEADER)
    ]
    missing = [[field for field in REQUIRED if field not in map(_field_headed, cells)] for _, (_, cells) in rows]
    best = min(range(len(rows)), key=lambda place: len(missing[place]))
    if missing[best]:
        found = (
            "No header row was found" if len(missing[best]) > 3 else f"The header has no {' or '.join(missing[best])}"
        )
        raise InputError(f"{found}. A table needs columns headed {', '.join(REQUIRED)}, and may have radius and name.")
    return rows[best]


def _field_headed(cell: str) -> str | None:
    """Letter case, punctuation and a unit in brackets are passed over."""
    return FIELD_OF.get(re.sub(r"[(\[].*|[\W_]", "", cell.lower(), flags=re.DOTALL))


def _has_commas(rows: list[Row]) -> bool:
    return any("," in cell for _, cells in rows for cell in cells)


def _cell(field: str, text: str, decimal_mark: str | None) -> Any:
    if field == "name":
        name = text.strip()
        if name.lower().rstrip(":") in SUMMARIES:
            raise InputError(f"{quoted(name)} looks like a sum, not a body. Remove the row, or rename it.")
        return body_name(name[1:] if name[:1] == "'" and name[1:].startswith(FORMULA_STARTS) else name)
    if field not in REQUIRED and not text.strip():
        return 0.0
    return number(field, parse_number(text, MEANINGS.get(field, field), decimal_mark))


def _letters(place: int) -> str:
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _as_text(text: str) -> str:
    """A spreadsheet would run some names as formulas."""
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def _written(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel garbles accents.
