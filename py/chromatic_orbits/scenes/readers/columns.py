"""A table's columns at one moment, as values with their units."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import itemgetter
from typing import Any, Final

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import _
from ...base.numerals import parse_number
from ..dates import julian_date
from . import cells, moments
from .headings import KIND_OF_FIELD, REQUIRED, SIZES, Heading, fits, heading_of, meanings, missing_from
from .table import Choices, Table, few_of, letters, require_few_enough

JULIAN_DATES: Final = (1.7e6, 2.9e6)  # From about the year 0 to 3200.
MODIFIED_JULIAN_ZERO: Final = 2_400_000.5


@dataclass
class Columns:
    values: dict[str, Any] = field(default_factory=dict)  # By field.
    units: dict[str, str] = field(default_factory=dict)  # Of those that have one. "t" is for `t`.
    notes: list[str] = field(default_factory=list)
    moments: list[str] = field(default_factory=list)
    moment: str = ""
    t: float | None = None
    epoch: float | None = None

    @property
    def from_elements(self) -> bool:
        return not self.values.keys().isdisjoint(SIZES)


def meanings_in(table: Table, wanted: Any = None) -> list[Heading]:
    """`wanted` is a new heading for every column, or for some of them by their old ones."""
    found = meanings(table.headings)
    if isinstance(wanted, str):
        pairs = [each.partition("=") for each in wanted.split(",")]
        wanted = {old: new for old, _sign, new in pairs} if all(pair[1] for pair in pairs) else wanted.split(",")
    if isinstance(wanted, Mapping):
        old = [heading.strip().lower() for heading in table.headings]
        if absent := [name for name in wanted if str(name).strip().lower() not in old]:
            message = _("The file has no column {name}. Its headings are {headings}.")
            raise InputError(message.format(name=quoted(absent[0]), headings=few_of(table.headings)))
        renamed = {str(name).strip().lower(): _wanted(new) for name, new in wanted.items()}
        return meanings([renamed.get(key, heading) for key, heading in zip(old, table.headings, strict=True)])
    if wanted is not None:
        if not isinstance(wanted, list | tuple) or len(wanted) != len(found):
            raise InputError(_("The file has {count:,} columns. Give a heading for each.").format(count=len(found)))
        return meanings([_wanted(new) for new in wanted])
    samples = {heading.field: sample for heading, sample in zip(found, table.sample, strict=True)}
    if "radius" in samples and _is_distance(samples):
        found = [Heading("") if heading.field == "radius" and not heading.plain else heading for heading in found]
    if "name" not in samples:
        for place, (heading, sample) in enumerate(zip(found, table.sample, strict=True)):
            wordy = all(any(map(str.isalpha, cell)) and not cells.is_number(cell) for cell in sample)
            if heading.field in ("", "id") and wordy and (place == 0 or not table.headings[place].strip()):
                return [*found[:place], Heading("name"), *found[place + 1 :]]
    return found


def columns_of(table: Table, choices: Choices) -> Columns:
    found = meanings_in(table, choices.columns)
    _require_enough(table, found)
    places = {heading.field: place for place, heading in enumerate(found) if heading.field}
    columns = Columns()
    if "t" in places:
        _choose_moment(table, places, choices, columns)
    numbers, texts = _rows_at(table, places, columns.moment)
    numeric = [name for name in places if name in KIND_OF_FIELD and name != "t"]
    mark = cells.decimal_mark_of([texts[name] for name in numeric], table.decimal_comma)
    unknown, optional = [], set(places) - set(REQUIRED if "x" in places and "y" in places else ())
    for name, place in places.items():

        def where(row: int, place: int = place) -> str:
            return table.place(numbers[row], place)

        if name in numeric:
            unit = found[place].unit if fits(found[place].unit, KIND_OF_FIELD[name]) else ""
            unknown += [table.headings[place]] * bool(found[place].unit and not unit and name != "e")
            columns.values[name], unit = cells.numbers_in(name, texts[name], unit, mark, name in optional, where)
            columns.units |= {name: unit} if unit else {}
        elif name in ("name", "primary"):
            columns.values[name] = cells.each_of(texts[name], cells.name_in, where)
        elif name in ("pinned", "pulls"):
            columns.values[name] = cells.each_of(texts[name], partial(cells.switch_in, name), where)
    if columns.moment:
        _read_time(table.headings[places["t"]], found[places["t"]].unit, mark, columns)
    if blanks := _fill_blanks(columns, numeric):
        headings = few_of(table.headings[places[name]] or name for name in blanks)
        columns.notes.append(_("Blank cells are taken as 0 in these columns: {headings}.").format(headings=headings))
    if mark is None:
        columns.notes.append(_("Both decimal marks are in use. A number such as 1.234 is taken to have a point."))
    unused = [place for place, heading in enumerate(found) if not heading.field and any(table.sample[place])]
    if unknown:
        columns.notes.append(_("These units are not known here: {headings}.").format(headings=few_of(unknown)))
    if unused:
        left_out = few_of(table.headings[place].strip() or letters(place) for place in unused)
        columns.notes.append(_("These columns are left out: {headings}.").format(headings=left_out))
    if len(counts := Counter(columns.values.get("name", ()))) > 1 and 1 < min(counts.values()) == max(counts.values()):
        columns.notes.append(_("Every name comes more than once. Each row is taken as a body of its own."))
    return columns


def _fill_blanks(columns: Columns, numeric: list[str]) -> list[str]:
    """Return the fields that had any, but for the row of a central body, which has no orbit."""
    size = next((columns.values[name] for name in SIZES if name in columns.values), None)
    counted = np.True_ if size is None else np.nan_to_num(size) != 0
    blanks = [name for name in numeric if (np.isnan(columns.values[name]) & counted).any()]
    columns.values |= {name: np.nan_to_num(columns.values[name]) for name in numeric}
    return blanks


def _no_date(moment: str) -> str:
    message = _("The time {moment} is not a date such as 2027-08-02, so the clock starts at 0.")
    return message.format(moment=quoted(moment))


def _wanted(new: Any) -> str:
    text = str(new or "").strip()
    if text.strip("-_") and not heading_of(text).field:
        message = _("{heading} is not a column known here. Use one such as m, x, vx, radius or name, or - to skip it.")
        raise InputError(message.format(heading=quoted(text)))
    return text


def _require_enough(table: Table, found: list[Heading]) -> None:
    counts = Counter(heading.field for heading in found if heading.field)
    if twice := [name for name, count in counts.items() if count > 1]:
        raise InputError(_("The header has two columns for {field}. Remove or rename one.").format(field=twice[0]))
    if not (missing := missing_from(found)):
        return
    if not any(table.headings) and len(missing) == len(REQUIRED):
        raise InputError(_("No header row was found. Add one, such as m,x,y,vx,vy, or give it with --columns."))
    raise InputError(
        _("The header has no {missing}. A table needs columns headed {needed}, or orbital elements a and e.").format(
            missing=", ".join(missing), needed=", ".join(REQUIRED)
        )
    )


def _choose_moment(table: Table, places: dict[str, int], choices: Choices, columns: Columns) -> None:
    identity = next(
        (places[name] for name in ("name", "id", "m") if name in places and any(table.sample[places[name]])), None
    )
    times, repeated = moments.moments_in(table, places["t"], identity, identity not in (None, places.get("m")))
    if len(times) > 1 and not repeated:
        columns.notes.append(_("The rows have different times, but are all taken to be at one moment."))
    elif times and times[0]:
        columns.moment = times[moments.chosen(times, choices.moment)]
        if len(times) > 1:
            columns.moments = times
            columns.notes.append(moments.note_on(times, columns.moment))


def _rows_at(table: Table, places: dict[str, int], moment: str) -> tuple[list[int], dict[str, Any]]:
    """Their numbers, and their cells by field."""
    numbers, kept, pick = [], [], itemgetter(*places.values(), 0)
    for number, row in table.rows():
        if not moment or row[places["t"]].strip() == moment:
            numbers.append(number)
            kept.append(pick(row))
            require_few_enough(len(kept))
    if not kept:
        raise InputError(_("There are no bodies under the header."))
    return numbers, dict(zip(places, zip(*kept, strict=True), strict=False))


def _read_time(heading: str, unit: str, mark: str | None, columns: Columns) -> None:
    """As a date if it is one. A plain time is kept only if it was chosen from several."""
    heading = heading.lower()
    try:
        value = parse_number(columns.moment, "t", mark or ".")
    except InputError:
        try:
            columns.epoch = julian_date(moments.iso_date(columns.moment, columns.moments))
        except InputError:
            columns.notes.append(_no_date(columns.moment))
        return
    if "mjd" in heading:
        columns.epoch = value + MODIFIED_JULIAN_ZERO
    elif any(word in heading for word in ("jd", "date", "epoch")) and JULIAN_DATES[0] < value < JULIAN_DATES[1]:
        columns.epoch = value
    elif "date" in heading:
        columns.notes.append(_no_date(columns.moment))
    elif columns.moments and heading.strip("# ").startswith("t"):
        columns.t = value
        columns.units |= {"t": unit} if fits(unit, "time") else {}


def _is_distance(samples: dict[str, list[str]]) -> bool:
    """A column headed r may be how far each body is from the origin."""
    try:
        radius, *axes = (
            np.array([parse_number(cell or "0", name, ".") for cell in samples[name]])
            for name in ("radius", "x", "y", "z", "a")
            if name in samples
        )
    except InputError:
        return False
    distance = reduce(np.hypot, axes, np.zeros(len(radius)))
    return bool(np.any(distance) and np.allclose(radius, distance, rtol=0.02, atol=0))
