"""A system from a table."""

from typing import Any, Final

import numpy as np

from ...base.language import _
from ...physics.system import System
from ...physics.table import SPACE_MOTION
from ...physics.units import SI, Units, factor, unit_named
from ..scene_json import soften_a_crowd, system_of
from .columns import Columns, columns_of
from .headings import KIND_OF_FIELD
from .orbits import assume_units, system_on_orbits
from .scales import doubt_about, system_units, units_named
from .table import Choices, Reading, Table

# The columns whose units stand for their kind. A radius in km says nothing of the positions.
TELLING: Final = {
    "length": ("x", "y", "z", "a", "nearest", "distance"),
    "speed": ("vx", "vy", "vz", "speed"),
    "mass": ("m",),
}


def read_table(table: Table, choices: Choices) -> Reading:
    columns = columns_of(table, choices)
    notes = [*table.notes, *columns.notes]
    chosen = {} if choices.units is None else units_named(choices.units)
    kinds = _units_by_kind(columns, table.units | chosen)
    settings = table.settings | ({} if choices.G is None else {"G": choices.G})
    reading = Reading(System(), notes, moments=columns.moments, moment=columns.moment)
    if columns.from_elements and "G" not in settings:
        assume_units(columns, kinds, reading)
    needed = {"length"} | {kind for kind, name in (("speed", "vx"), ("mass", "m")) if name in columns.values}
    units = system_units(chosen or kinds) if needed <= kinds.keys() else None
    if units and "G" in table.settings and choices.G is None:
        settings["G"] = _stated_g(table.settings["G"], kinds, units, notes)
    values = _converted(columns, kinds, units, settings.get("G", units.G if units else 1.0))
    settings |= {"units": units} | ({"epoch": columns.epoch} if columns.epoch is not None else {})
    t = settings.pop("t", values.pop("t", 0.0))
    system = system_on_orbits(values, settings, notes) if columns.from_elements else system_of(values, settings)
    system.t, reading.system = t, system
    if not units and "G" not in settings:
        reading.doubt, reading.likely_units = doubt_about(system, kinds)
    if not units and (columns.units or table.units) and not reading.doubt:
        notes.append(_("Not every column has a unit, so the numbers are taken as they stand."))
    if "z" in values and "vz" not in values and system.dimensions == 3:
        notes.append(_("There is a z but no vz, which is taken as 0."))
    _check_sizes(reading, guessed="length" in kinds and not {"radius", "diameter"} & columns.units.keys())
    notes += soften_a_crowd(system)
    return reading


def _units_by_kind(columns: Columns, stated: dict[str, str]) -> dict[str, str]:
    kinds = dict(stated)
    for kind, names in TELLING.items():
        if own := [columns.units[name] for name in names if name in columns.units]:
            kinds[kind] = own[0]
    if "speed" not in kinds and kinds.keys() >= {"length", "time"}:
        kinds["speed"] = system_units(kinds).symbol("speed")
    return kinds


def _stated_g(G: float, kinds: dict[str, str], units: Units, notes: list[str]) -> float:
    """A file's G may be in its own units, or be nature's in other ones."""
    if units.agree_with(G):
        return G
    own = system_units(kinds)
    if own.agree_with(G) or SI.agree_with(G):
        return units.G
    message = _("The file's G of {given:g} is kept, though in its units nature's is {natural:g}.")
    notes.append(message.format(given=G, natural=own.G))
    return G * own.size("G") / units.size("G") if own != units else G


def _converted(columns: Columns, kinds: dict[str, str], units: Units | None, G: float) -> dict[str, Any]:
    """As the arguments of `add`, or of `add_orbit`. With no units, only columns of one kind are brought into line."""
    values = columns.values | ({} if columns.t is None else {"t": columns.t})
    for name in values.keys() & KIND_OF_FIELD.keys():
        kind = KIND_OF_FIELD[name]
        unit = columns.units.get(name, kinds.get(kind))
        if unit is None and kind == "gm" and units:
            unit = system_units(kinds).symbol("gm")
        if unit and (units or kind == "angle"):
            values[name] = values[name] * factor(unit, kind, units)
        elif unit and kind in kinds:
            values[name] = values[name] * (unit_named(unit).size / unit_named(kinds[kind]).size)
    gm, diameter = values.pop("gm", None), values.pop("diameter", None)
    if gm is not None:
        values.setdefault("m", gm / (G or 1.0))
    if diameter is not None:
        values.setdefault("radius", diameter / 2)
    if columns.from_elements:
        return {name: column for name, column in values.items() if name not in SPACE_MOTION}
    return values


def _check_sizes(reading: Reading, guessed: bool) -> None:
    """Radii in the wrong unit make the largest body swallow the others at once."""
    system = reading.system
    largest, place = int(system.radius.argmax()), system._state.table.motion[:3]
    inside = np.count_nonzero(np.sqrt(((place - place[:, [largest]]) ** 2).sum(axis=0)) < system.radius[largest]) - 1
    if inside > 0:
        words = _("Some bodies start inside another, and will merge at once. The radius may be in another unit.")
        if guessed and not reading.doubt:
            reading.doubt = words
        else:
            reading.notes.append(words)
