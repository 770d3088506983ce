"""Shows how a file was read before it runs, and takes corrections. Nothing changes until it is opened."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _, local_date, local_name, local_number, ngettext
from ..base.numerals import typed_number
from ..links.addresses import fragment_in
from ..physics.system import System
from ..physics.unit_text import written
from ..physics.units import SI, factor
from ..scenes.dates import date_at
from ..scenes.readers.cells import is_number
from ..scenes.readers.columns import meanings_in
from ..scenes.readers.headings import KIND_OF_FIELD, REQUIRED, Heading, fits, missing_from
from ..scenes.readers.scales import USUAL
from ..scenes.readers.table import Table, few_of, letters
from ..scenes.reading import Choices, File, Reading, SceneFile, Source, read_source, source_of
from ..ui.page import Outbox
from ..viewer.document import FILE
from ..viewer.formatting import body_count
from ..viewer.load import at_address, run_of
from ..viewer.run import Run

MEANINGS: Final = {
    "": _("Left out"),
    "name": _("Name"),
    "m": _("Mass"),
    **{name: name for name in ("x", "y", "z", "vx", "vy", "vz")},
    "radius": _("Radius"),
    "diameter": _("Diameter"),
    "gm": "GM",
    "t": _("Time or date"),
    "id": _("Identifier"),
    "pinned": _("Pinned"),
    "pulls": _("Pulls"),
    "a": _("Semi-major axis"),
    "nearest": _("Nearest distance"),
    "distance": _("Distance"),
    "speed": _("Speed"),
    "period": _("Period"),
    "e": _("Eccentricity"),
    "inclination_deg": _("Inclination"),
    "node_deg": _("Ascending node"),
    "periapsis_deg": _("Argument of periapsis"),
    "periapsis_longitude_deg": _("Longitude of periapsis"),
    "anomaly_deg": _("True anomaly"),
    "mean_anomaly_deg": _("Mean anomaly"),
    "mean_longitude_deg": _("Mean longitude"),
    "primary": _("Its primary"),
}
PLAIN: Final = "plain"  # Among the units: none, and G = 1.
BODIES_SHOWN: Final = 5
MOST_COLUMNS: Final = 100
MOST_MOMENTS: Final = 500


class ImportPanel:
    def __init__(self, out: Outbox, open_run: Callable[[Run], None]) -> None:
        self._out, self._open_run = out, open_run
        self._extra: list[File] = []
        self.on_import_cancel()

    def on_import_cancel(self) -> None:
        self._source: Source | None = None
        self._reading: Reading | None = None
        self._names: list[File] = []
        self._headings: list[Heading] = []
        self._bodies: list[dict[str, str]] = []
        self._choices, self._problem, self._question, self._guess = Choices(), "", "", ""
        self._units_named = True  # By the file itself.

    def offer(self, name: str, data: bytes, sky: System) -> None:
        """Open our own files at once, and show any other. An empty sky lends its units to a file that has none."""
        files, self._extra = [(name, data), *self._extra], []
        self.on_import_cancel()
        if fragment := fragment_in(data):
            self._open_run(at_address(fragment, FILE))
            return
        self._source, self._names = source_of(files), [(each, b"") for each, _data in files]
        if isinstance(self._source, Table):
            self._take_headings(self._source)
        self._read()
        if (reading := self._reading) is None and not self._correctable():
            problem = self._problem
            self.on_import_cancel()
            raise InputError(problem)
        if reading and isinstance(self._source, SceneFile) and not (reading.notes or reading.doubt):
            self.on_import_open()
            return
        if reading and self._headings and sky.units and not (len(sky) or reading.system.units or reading.system.G != 1):
            lent = sky.units.length, sky.units.symbol("speed"), sky.units.mass
            if reading.likely_units in ((), lent):
                self._choose_units(lent, sky.G)
        self._take_likely_units()
        self._show()

    def on_extra_file(self, data: bytes, name: str = "") -> None:
        """One of several that are dropped together. The first of them comes last, as the file to open."""
        self._extra.append((name, data))

    def on_import_meaning(self, key: str, value: str) -> None:
        if value in MEANINGS and key.isdigit() and int(key) < len(self._headings):
            unit = self._headings[int(key)].unit
            self._headings = [Heading("") if each.field == value else each for each in self._headings]
            self._headings[int(key)] = Heading(value, unit if fits(unit, KIND_OF_FIELD.get(value, "number")) else "")
            self._read_new_headings()

    def on_import_unit(self, key: str, value: str) -> None:
        if key.isdigit() and int(key) < len(self._headings):
            self._headings[int(key)] = self._headings[int(key)]._replace(unit=value.strip()[:40])
            self._read_new_headings()

    def on_import_units(self, value: str) -> None:
        self._choose_units(None if value in ("", PLAIN) else tuple(value.split(",")), 1.0 if value == PLAIN else None)

    def on_import_g(self, value: str) -> None:
        try:
            self._choose_units(self._choices.units, typed_number(value, "G") if value.strip() else None)
        except InputError as error:
            self._reading, self._problem = None, str(error)

    def on_import_moment(self, value: str) -> None:
        self._choices = self._choices._replace(moment=value)
        self._read()

    def on_import_open(self) -> None:
        if self._reading and not self._reading.doubt:
            count = len(self._reading.system)
            self._open_run(run_of(self._reading.system, self._names))
            self._out.news = ngettext("Opened {count:,} body.", "Opened {count:,} bodies.", count).format(count=count)
            self.on_import_cancel()
        elif self._source:  # A field was left by pressing Open, and what it held is wrong.
            self._show()

    def view(self) -> dict[str, Any]:
        reading, source, choices = self._reading, self._source, self._choices
        units = ",".join(choices.units or ()) or (PLAIN if choices.G == 1 else "")
        notes = [*filter(None, [self._guess]), *(reading.notes if reading else ())]
        kind = source.kind if isinstance(source, Table) else _("JPL Horizons") if isinstance(source, list) else "JSON"
        question = reading.doubt if reading and reading.doubt else self._question
        return {
            "import.files": few_of(name for name, _data in self._names),
            "import.summary": " · ".join([kind, *(_summary(reading.system) if reading else ())]),
            "import.problem": self._problem,
            "import.question": question.replace(" = ", "\xa0=\xa0"),
            "import.ready": bool(reading and not reading.doubt),
            "import.unitsNamed": self._units_named,
            "import.units": units,
            "import.G": local_number(f"{reading.system.G:.6g}") if reading else "",
            "import.moment": reading.moment if reading else "",
            "import.hasMoments": bool(reading and reading.moments),
            "import.hasColumns": bool(self._headings),
            "import.hasBodies": bool(self._bodies),
            "importUnits": self._unit_options(units) if source else [],
            "importMoments": _moment_options(reading) if reading else [],
            "importColumns": self._columns(source) if isinstance(source, Table) else [],
            "importBodies": self._bodies,
            "importNotes": [{"key": place, "note": note} for place, note in enumerate(notes)],
        }

    def _show(self) -> None:
        self._out.effect("offer", "import", "")

    def _take_headings(self, table: Table) -> None:
        self._headings = meanings_in(table)
        if len(missing_from(self._headings)) == len(REQUIRED) and (guess := _guessed(table)):
            self._headings, self._guess = guess, _("The columns have no known headings, so their meanings are a guess.")
            self._choices = Choices(columns=[each.field for each in guess])

    def _correctable(self) -> bool:
        """A fault in a cell of a table that has only the plainest columns must be mended in the file."""
        return not all(each.plain for each in self._headings) or bool(self._headings and missing_from(self._headings))

    def _read_new_headings(self) -> None:
        columns = [f"{each.field} ({each.unit})" if each.field and each.unit else each.field for each in self._headings]
        self._choices, self._guess = self._choices._replace(columns=columns), ""
        self._read()
        self._take_likely_units()

    def _choose_units(self, units: Any, G: float | None) -> None:
        self._choices = self._choices._replace(units=units, G=G)
        self._read()

    def _take_likely_units(self) -> None:
        if self._reading and self._reading.doubt and self._reading.likely_units:
            self._question = f"{self._reading.doubt} {_('These units fit its numbers. Are they right?')}"
            self._units_named = False
            self._choose_units(self._reading.likely_units, None)

    def _read(self) -> None:
        self._reading, self._problem, self._bodies = None, "", []
        if self._source is None:
            return
        try:
            for each in self._headings if self._choices.columns and not self._guess else ():
                if each.unit and KIND_OF_FIELD.get(each.field) not in (None, "time", "number"):
                    factor(each.unit, KIND_OF_FIELD[each.field], SI, MEANINGS[each.field])
            self._reading = reading = read_source(self._source, self._choices)
        except InputError as error:
            self._problem = str(error)
            return
        if self._choices.units is None:
            self._units_named = bool(reading.system.units) and not reading.units_assumed
        self._bodies = [_described(reading.system, body) for body in reading.system.ids[:BODIES_SHOWN].tolist()]

    def _unit_options(self, chosen: str) -> list[dict[str, str]]:
        listed = dict.fromkeys([*(",".join(units) for units in USUAL), chosen])
        options = {key: key.replace(",", ", ") for key in listed if key not in ("", PLAIN)}
        options = {"": _("As in the file"), PLAIN: _("None, with G = 1"), **options}
        return [{"key": key or "file", "value": key, "label": label} for key, label in options.items()]

    def _columns(self, table: Table) -> list[dict[str, Any]]:
        columns = []
        for place, (heading, sample) in enumerate(zip(self._headings[:MOST_COLUMNS], table.sample, strict=False)):
            title = table.headings[place].strip()[:60] or _("Column {letter}").format(letter=letters(place))
            columns.append(
                {
                    "key": place,
                    "title": title,
                    "sample": ", ".join(cell[:24] for cell in sample[:3] if cell),
                    "meaning": heading.field,
                    "unit": heading.unit,
                    "unitless": KIND_OF_FIELD.get(heading.field, "number") == "number",
                    "meaningLabel": _("Meaning of {column}").format(column=title),
                    "unitLabel": _("Unit of {column}").format(column=title),
                }
            )
        return columns


def _guessed(table: Table) -> list[Heading]:
    """Positions and then velocities, with the mass before or after them."""
    numeric = [place for place, sample in enumerate(table.sample) if sample and all(map(is_number, sample))]
    if len(numeric) < len(REQUIRED):
        return []
    motion = ["x", "y", "z", "vx", "vy", "vz"] if len(numeric) > 6 else ["x", "y", "vx", "vy"]
    first = table.sample[numeric[0]]
    mass_first = not any(cell.startswith("-") or not cell.strip("0.,eE+") for cell in first)
    fields = dict(zip(numeric, ["m", *motion] if mass_first else [*motion, "m"], strict=False))
    words = [place for place, sample in enumerate(table.sample) if place not in numeric and any(sample)]
    fields |= dict.fromkeys(words[:1], "name")
    return [Heading(fields.get(place, "")) for place in range(len(table.headings))]


def _summary(system: System) -> list[str]:
    parts = [body_count(len(system))]
    parts.append(_("in space") if system.dimensions == 3 else _("in a plane"))
    # Midnight in a Horizons table is in TDB, and comes a minute before the calendar's.
    date = date_at(system, system.t + factor("min", "time", system.units) * 2) if system.units else None
    return parts + ([local_date(date.year, date.month, date.day)] if date else [])


def _described(system: System, key: int) -> dict[str, str]:
    """In figures by which a reader can tell at a glance whether the units are right."""
    body, units, orbit = system.body(key), system.units, ""
    with suppress(InputError):
        if (primary := system.primary_of(key)) is not None:
            elements, about = system.elements(key, primary), _name(system, primary)
            orbit = (
                _("Orbits {primary} in {period}, e = {e:.2f}").format(
                    primary=about, period=written(elements.period, "time", units), e=elements.e
                )
                if elements.bound
                else _("Not bound to {primary}").format(primary=about)
            )
    return {"key": str(key), "name": _name(system, key), "mass": written(body.m, "mass", units), "orbit": orbit}


def _name(system: System, key: int) -> str:
    return local_name(system.body(key).name or f"Body {key + 1}")


def _moment_options(reading: Reading) -> list[dict[str, str]]:
    """Evenly through a long list."""
    moments = reading.moments
    shown = dict.fromkeys([*moments[:: len(moments) // MOST_MOMENTS + 1], *moments[-1:]])
    return [{"key": moment, "value": moment, "label": moment} for moment in shown]
