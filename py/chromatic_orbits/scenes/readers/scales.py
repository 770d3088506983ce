"""Which units a file's numbers are in, and whether they can do without any."""

import re
from collections.abc import Mapping
from typing import Any, Final

import numpy as np

from ...base.errors import InputError, quoted
from ...base.language import _
from ...physics.system import System
from ...physics.units import G_SI, SI, Units, checked_units, symbol_of, unit_named
from .headings import fits

KIND_WORDS: Final = {
    **dict.fromkeys(("length", "distance", "position"), "length"),
    **dict.fromkeys(("speed", "velocit"), "speed"),
    "mass": "mass",
    "time": "time",
}
# What people use, the likelier first: a length, a speed and a mass.
USUAL: Final = (
    ("AU", "AU/yr", "Msun"),
    ("AU", "AU/day", "Msun"),
    ("m", "m/s", "kg"),
    ("km", "km/s", "kg"),
    ("AU", "km/s", "Msun"),
    ("AU", "AU/day", "kg"),
    ("AU", "AU/yr", "kg"),
    ("AU", "km/s", "kg"),
    ("km", "m/s", "kg"),
    ("cm", "cm/s", "g"),
    ("AU", "AU/yr", "Mearth"),
    ("AU", "AU/day", "Mearth"),
    ("pc", "km/s", "Msun"),
    ("kpc", "km/s", "Msun"),
)
TIME_FOR_LENGTH: Final = ((1e15, "Myr"), (1e11, "yr"), (1e8, "day"), (0.0, "s"))  # From so many metres up.
HEAVY: Final = 1e15  # A mass above this is in kilograms or grams.
# Of the G that would make the orbits circles. G = 1 is believed within the first range, and never outside the second.
PLAUSIBLE: Final = ((0.02, 10.0), (1e-4, 300.0))
FIT: Final = (0.25, 2.0)  # Of that G over the G of some units, from an eccentric orbit's far end to its near end.


def units_named(given: Any) -> dict[str, str]:
    """By kind. A speed may stand in for the time."""
    names = given.split("," if "," in given else None) if isinstance(given, str) else given
    if isinstance(names, list | tuple) and len(names) in (3, 4):
        kinds = {kind: str(name).strip() for name in names for kind in KIND_WORDS.values() if fits(str(name), kind)}
        if kinds.keys() >= {"length", "speed", "mass"}:
            return kinds
    units = checked_units(given)
    return {**units._asdict(), "speed": units.symbol("speed")}


def stated_units(given: Any) -> dict[str, str]:
    """From a file, which may name only some of them, each under a word for its kind."""
    if not isinstance(given, dict):
        return units_named(given)
    found = ((re.match("|".join(KIND_WORDS), str(word).lower()), str(unit)) for word, unit in given.items())
    units = {KIND_WORDS[word[0]]: unit for word, unit in found if word}
    if not units or not all(fits(unit, kind) for kind, unit in units.items()):
        raise InputError(_("The units are {given}, which are not known here.").format(given=quoted(given)))
    return units


def system_units(kinds: Mapping[str, str]) -> Units:
    """Those that change the fewest numbers."""
    length, time = unit_named(kinds["length"]), kinds.get("time")
    if time is None and "speed" in kinds:
        speed = unit_named(kinds["speed"])
        if (speed.terms[0], speed.exponent, len(speed.terms)) == (length.terms[0], length.exponent, 2):
            time = speed.terms[1][0]
    time = time or next(symbol for least, symbol in TIME_FOR_LENGTH if length.size >= least)
    return checked_units([symbol_of(length), time, kinds.get("mass", SI.mass if length.size < 1e11 else "Msun")])


def doubt_about(system: System, known: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
    """Why G = 1 is implausible for these bodies, if it is, and the usual units that fit them and what is known."""
    implied, heavy = _implied_g(system), bool(system.m.max(initial=0) > HEAVY)
    (low, high), (lowest, highest) = PLAUSIBLE
    if low <= implied <= high or not (implied or heavy):
        return "", ()
    options = [
        tuple(known.get(kind, unit) for kind, unit in zip(("length", "speed", "mass"), usual, strict=True))
        for usual in USUAL
        if "mass" in known or heavy == (usual[2] in ("kg", "g"))
    ]
    likely = next((units for units in options if FIT[0] <= implied / _g_in(*units) <= FIT[1]), ())
    if not implied:
        return _("The file does not name all its units, and its masses are too large to be meant for G = 1."), options[
            0
        ]
    if not likely and lowest <= implied <= highest:
        return "", ()
    if implied > 1:
        return _("The file does not name all its units, and with G = 1 its bodies would fly apart."), likely
    return _("The file does not name all its units, and with G = 1 its bodies would fall straight together."), likely


def _g_in(length: str, speed: str, mass: str) -> float:
    return G_SI * unit_named(mass).size / unit_named(length).size / unit_named(speed).size ** 2


def _implied_g(system: System) -> float:
    """The G under which the middle one of the moving bodies would circle. 0 if there is no telling."""
    mass = system.m * system.pulls
    if len(system) < 2 or not mass.any():
        return 0.0
    weights = mass == mass.max() if mass.max() > 0.5 * mass.sum() else mass / mass.sum()
    motion = system._state.table.motion
    apart = motion - (motion * weights).sum(axis=1)[:, None]
    each = np.sqrt((apart[:3] ** 2).sum(axis=0)) * (apart[3:] ** 2).sum(axis=0) / mass.sum()
    moving = np.sort(each[each > 0])
    return float(moving[len(moving) // 2]) if len(moving) else 0.0
