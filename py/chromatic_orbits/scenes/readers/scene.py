"""A scene file that may have been written by hand, and the settings of any JSON."""

import re
from typing import Any, Final

from ...base.errors import InputError, quoted
from ...base.language import _
from ...physics.options import Options
from ...physics.saving import OPTIONAL
from ...physics.units import factor
from ..dates import julian_date
from ..scene_json import read_dict, settings_in
from .headings import REQUIRED
from .scales import doubt_about, stated_units, system_units, units_named
from .table import Choices, Reading, Table, few_of

KEYS: Final = {key.lower(): key for key in (*Options.__annotations__, "t", "version", "bodies", "dust", "forces")}
OTHER_NAMES_OF_G: Final = ("gravitationalconstant", "gravityconstant", "gravconst", "gconst", "gconstant")
LIKE_SETTINGS: Final = ("soft", "eps", "time", "step", "integ", "grav", "coll", "unit", "forc", "dimen", "date")
DESCRIPTIONS: Final = frozenset({"name", "title", "description", "comment", "source", "author", "$schema"})


def read_scene_dict(document: Any, choices: Choices) -> Reading:
    notes: list[str] = []
    scene, stated = _tidied(document, notes) if isinstance(document, dict) else (document, {})
    if stated.keys() >= {"length", "mass", "time"}:
        scene["units"] = system_units(stated)
    elif stated:
        notes.append(_("Not every column has a unit, so the numbers are taken as they stand."))
    system, more = read_dict(scene)
    if keys := sorted(set[str]().union(*scene["bodies"]) - {*REQUIRED, *OPTIONAL}):
        notes.append(_("These keys of the bodies are left out: {keys}.").format(keys=few_of(keys)))
    reading = Reading(system, notes + more)
    if choices.units is not None:
        kinds = units_named(choices.units)
        units = system_units(kinds)
        if system.units:
            system.convert(units)
        else:
            before, system.units = system.G, units
            for name in ("vx", "vy", "vz"):
                setattr(system, name, getattr(system, name) * factor(kinds["speed"], "speed", units))
            if "G" in scene and before != system.G:
                message = _("The file's G of {given:g} gives way to that of the units, {natural:g}.")
                reading.notes.append(message.format(given=before, natural=system.G))
    elif choices.G is None and not ("G" in scene or system.units):
        reading.doubt, reading.likely_units = doubt_about(system, stated)
    if choices.G is not None:
        system.G = choices.G
    return reading


def take_settings(table: Table, rest: dict[str, Any]) -> None:
    """From the keys of a JSON file that hold no bodies."""
    for group in ("settings", "parameters", "constants", "config", "simulation"):
        if isinstance(rest.get(group), dict):
            rest = rest.pop(group) | rest
    scene, table.units = _tidied(rest, table.notes)
    table.settings = settings_in(scene)
    if lost := scene.keys() & {"dust", "forces"}:
        table.notes.append(_("These keys are left out: {keys}.").format(keys=few_of(sorted(lost))))


def _tidied(document: dict[str, Any], notes: list[str]) -> tuple[dict[str, Any], dict[str, str]]:
    """With the keys as a scene file spells them, and its units apart."""
    scene, unknown, units = {}, [], {}
    for key, value in document.items():
        name = re.sub(r"[\s_-]", "", key.lower())
        proper = "G" if name in OTHER_NAMES_OF_G else KEYS.get(name)
        if proper and (proper == key or proper not in document):
            scene[proper] = value
        elif name.startswith(LIKE_SETTINGS) or not ("G" in document or name in DESCRIPTIONS):  # It may be G.
            unknown.append(key)
    if (given := scene.pop("units", None)) is not None:
        try:
            units = stated_units(given)
        except InputError:
            notes.append(_("These units are not known here: {headings}.").format(headings=quoted(given)))
    if not isinstance(scene.get("epoch"), float | int | None):
        try:
            scene["epoch"] = julian_date(scene["epoch"])
        except InputError:
            del scene["epoch"]
            unknown.append("epoch")
    if unknown:
        notes.append(_("These keys are left out: {keys}.").format(keys=few_of(unknown)))
    return scene, units
