"""Units, and every conversion between them. docs/python-api.md lists their names."""

import re
from functools import cache, lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _

G_SI: Final = 6.6743e-11  # CODATA 2018.
DAY_S: Final = 86_400.0
YEAR_S: Final = 365.25 * DAY_S
PARSEC_M: Final = 3.0856775814913674e16
AGREEMENT: Final = 0.01  # A G this near to nature's, such as 4π² or 6.7e-11, is a rounding of it.

Powers = tuple[int, int, int, int]  # Of length, time, mass and angle.
KINDS: Final[dict[str, Powers]] = {
    "number": (0, 0, 0, 0),
    "length": (1, 0, 0, 0),
    "time": (0, 1, 0, 0),
    "mass": (0, 0, 1, 0),
    "angle": (0, 0, 0, 1),
    "speed": (1, -1, 0, 0),
    "acceleration": (1, -2, 0, 0),
    "force": (1, -2, 1, 0),
    "energy": (2, -2, 1, 0),
    "specific energy": (2, -2, 0, 0),
    "momentum": (1, -1, 1, 0),
    "angular momentum": (2, -1, 1, 0),
    "area rate": (2, -1, 0, 0),
    "rate": (0, -1, 0, 0),
    "inverse length": (-1, 0, 0, 0),
    "gm": (3, -2, 0, 0),
    "G": (3, -2, -1, 0),
}
_FIELDS: Final = {
    "length": "x y z radius softening clamp a nearest within beyond scale_height",
    "time": "t dt period until times",
    "mass": "m",
    "speed": "vx vy vz c",
    "angle": "periapsis_deg anomaly_deg mean_anomaly_deg inclination_deg node_deg",
    "number": "e j2",
    "rate": "rate",
    "inverse length": "strength",
    "gm": "gm",
    "G": "G",
}
KIND_OF: Final = {field: kind for kind, fields in _FIELDS.items() for field in fields.split()}

# Each symbol's size in SI (angles in degrees), and its other names. The Sun, Earth and Jupiter are the IAU's of 2015.
_SYMBOLS: Final[dict[str, dict[str, tuple[float, str]]]] = {
    "length": {
        "mm": (1e-3, "millimetre millimeter"),
        "cm": (1e-2, "centimetre centimeter"),
        "m": (1.0, "metre meter metro"),
        "km": (1e3, "kilometre kilometer kilómetro"),
        "Gm": (1e9, ""),
        "ft": (0.3048, "foot feet"),
        "mi": (1609.344, "mile"),
        "Rearth": (6.3781e6, "earthradius earthradii earthrad r⊕"),
        "Rjup": (7.1492e7, "jupiterradius jupiterradii jupiterrad rjupiter rj"),
        "Rsun": (6.957e8, "solarradius solarradii solrad rsol r☉ r⊙"),
        "AU": (149_597_870_700.0, "astronomicalunit ua"),
        "ly": (299_792_458.0 * YEAR_S, "lightyear lyr"),
        "pc": (PARSEC_M, "parsec"),
        "kpc": (1e3 * PARSEC_M, "kiloparsec"),
        "Mpc": (1e6 * PARSEC_M, "megaparsec"),
    },
    "time": {
        "s": (1.0, "sec second"),
        "min": (60.0, "minute"),
        "h": (3600.0, "hr hour"),
        "day": (DAY_S, "d days"),
        "yr": (YEAR_S, "y yrs year julianyear"),
        "kyr": (1e3 * YEAR_S, ""),
        "Myr": (1e6 * YEAR_S, ""),
        "Gyr": (1e9 * YEAR_S, ""),
    },
    "mass": {
        "g": (1e-3, "gram"),
        "kg": (1.0, "kilogram"),
        "tonne": (1e3, "tonnes"),
        "Mmoon": (4.9028e12 / G_SI, "moon moonmass moonmasses lunarmass lunarmasses"),
        "Mearth": (3.986004e14 / G_SI, "earth earthmass earthmasses me m⊕"),
        "Mjup": (1.2668653e17 / G_SI, "jupiter jupitermass jupitermasses mjupiter mj"),
        "Msun": (1.3271244e20 / G_SI, "sun solar solarmass solarmasses sunmass sunmasses solmass msol msolar m☉ m⊙"),
    },
    "angle": {"deg": (1.0, "degree °"), "rad": (180 / np.pi, "radian")},
    "speed": {"mph": (0.44704, ""), "kph": (1 / 3.6, "")},
    "force": {"N": (1.0, "newton")},
    "energy": {"J": (1.0, "joule"), "erg": (1e-7, "")},
}
_SUPERSCRIPTS: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_PLAIN: Final = str.maketrans(_SUPERSCRIPTS + "−", "0123456789--")
_MULTIPLES: Final = {"thousand": 3, "million": 6, "billion": 9}
_MULTIPLE: Final = re.compile(
    r"[x×*]?(?:(?:10\^|1(?:\.0*)?e)([+-]?\d\d?)|1(0*)(?!\d)|(thousand|million|billion)s?(?:of)?)"
)
_NUMBERS: Final = frozenset({float, int, np.float64, np.int64})


class Unit(NamedTuple):
    size: float  # In SI.
    powers: Powers
    terms: tuple[tuple[str, int], ...]  # The symbols that it is made of, each with its power.
    exponent: int = 0  # Of a power of ten in front.


class Units(NamedTuple):
    """What a system's numbers are counted in. `checked_units` makes one from what a user gives."""

    length: str
    time: str
    mass: str

    @property
    def G(self) -> float:
        return G_SI / self.size("G")

    def size(self, kind: str) -> float:
        """One of these units of a kind, in SI."""
        size = 1.0
        for symbol, power in zip(self, KINDS[kind], strict=False):
            for _each in range(abs(power)):  # Not **, whose last bit differs between machines.
                size = size * unit_named(symbol).size if power > 0 else size / unit_named(symbol).size
        return size

    def symbol(self, kind: str) -> str:
        """Such as "AU/yr". `unit_named` reads it back."""
        powers = KINDS[kind]
        terms = [
            (f"({self[k]})" if " " in self[k] and sum(map(abs, powers)) > 1 else self[k], powers[k]) for k in (2, 0, 1)
        ]
        above, below = (
            [symbol + (f"^{abs(power)}" if abs(power) > 1 else "") for symbol, power in terms if power * side > 0]
            for side in (1, -1)
        )
        return "deg" if kind == "angle" else "/".join([" ".join(above) or "1" * bool(below), *below])

    def agree_with(self, G: float) -> bool:
        return abs(G / self.G - 1) <= AGREEMENT


SI: Final = Units("m", "s", "kg")
SOLAR: Final = Units("AU", "yr", "Msun")


def checked_units(given: Any) -> Units:
    """From three names in any order, as a list or as "AU,yr,Msun"; or from "SI"."""
    if isinstance(given, str):
        given = SI if given.strip().upper() == "SI" else given.split("," if "," in given else None)
    if isinstance(given, dict):
        given = list(given.values())
    if not isinstance(given, list | tuple) or len(given) != 3:
        raise InputError(
            _("The units are {given}; give a length, a time and a mass, such as AU, yr, Msun.").format(
                given=quoted(given)
            )
        )
    units = [unit_named(str(name)) for name in given]
    symbols = {unit.powers: symbol_of(unit) for unit in units if [power for _name, power in unit.terms] == [1]}
    if not all(KINDS[kind] in symbols for kind in Units._fields):
        raise InputError(
            _("The units are {given}; give a length, a time and a mass, such as AU, yr, Msun.").format(
                given=quoted(given)
            )
        )
    return Units(*(symbols[KINDS[kind]] for kind in Units._fields))


def symbol_of(unit: Unit) -> str:
    """Of its first term, with any power of ten."""
    return f"1e{unit.exponent} " * bool(unit.exponent) + unit.terms[0][0]


def symbols(kind: str) -> list[str]:
    return list(_SYMBOLS[kind])


@lru_cache(maxsize=512)
def unit_named(text: str) -> Unit:
    """Such as "km/s", "m s^-2", "10^24 kg" or "Earth masses"."""
    spelt = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", text[:100].lower()).translate(_PLAIN).replace("**", "^")
    spelt = re.sub(r"\bper\b", "/", spelt).replace("\\odot", "☉").replace("\\oplus", "⊕")
    rest = re.sub(r"[\s_·${}]|\.(?!\d)|(?<=[a-z])-(?=[a-z])", "", spelt)
    terms, exponent, side = [], 0, 1
    names, term = _names()
    while rest:
        if rest[0] in "/()*":
            side, rest = -1 if rest[0] == "/" else side, rest[1:]
            continue
        multiple = _MULTIPLE.match(rest)
        if multiple:
            rest = rest[multiple.end() :].lstrip("*")
            if not multiple[1] and multiple[0] == "1" and rest[:1] == "/":
                continue
        if not (found := term.match(rest)) or len(text) > 100:
            raise InputError(
                _("{unit} is not a unit known here. Try one such as km, AU, day, yr, kg, Msun or km/s.").format(
                    unit=quoted(text.strip())
                )
            )
        power = side * int(found[2] or 1)
        if multiple:
            exponent += power * (
                int(multiple[1]) if multiple[1] else _MULTIPLES.get(multiple[3], len(multiple[2] or ""))
            )
        terms.append((*names[found[1]], power))
        rest = rest[found.end() :]
    size, powers = float(f"1e{exponent}"), np.zeros(4, int)
    for symbol, kind, power in terms:
        powers += power * np.array(KINDS[kind])
        for _each in range(abs(power)):
            size = size * _SYMBOLS[kind][symbol][0] if power > 0 else size / _SYMBOLS[kind][symbol][0]
    return Unit(size, tuple(powers.tolist()), tuple((symbol, power) for symbol, _kind, power in terms), exponent)


def factor(unit: str, kind: str, units: Units | None, label: str = "") -> float:
    """What turns a number of this unit into a number of the system's."""
    named = unit_named(unit)
    if named.powers != KINDS[kind]:
        raise _wrong_kind(label or kind, unit, kind)
    return _ratio(named.size, unit, kind, units, label or kind)


def between(old: Units, new: Units, kind: str) -> float:
    return old.size(kind) / new.size(kind)


def unit_of(value: Any) -> Any:
    """The unit that an astropy or pint quantity carries, or the first in a list of them. None for plain numbers."""
    if type(value) in _NUMBERS or type(value) is np.ndarray:
        return None
    if isinstance(value, list | tuple):
        mixed = value if not _NUMBERS.issuperset(map(type, value)) else ()
        return next((unit for each in mixed if (unit := _own_unit(each)) is not None), None)
    return _own_unit(value)


def plain(field: str, value: Any, units: Units | None) -> Any:
    """A quantity as numbers in the system's units. Anything else is left for the field's own check."""
    if field not in KIND_OF or (unit := unit_of(value)) is None:
        return value
    if isinstance(value, list | tuple):
        return [each if _own_unit(each) is None else plain(field, each, units) for each in value]
    kind = KIND_OF[field]
    si = " * ".join(f"{name}**{power}" for name, power in zip((*SI, "deg"), KINDS[kind], strict=True) if power)
    try:
        if hasattr(value, "m_as"):
            size, bare = (1.0 * unit).m_as(si), value.magnitude
        elif hasattr(unit, "to"):
            size, bare = unit.to(si), value.value
        else:
            return np.asarray(value) * factor(str(unit), kind, units, field)
    except InputError:
        raise
    except (TypeError, ValueError):  # Both libraries' errors derive from these.
        raise _wrong_kind(field, str(unit), kind) from None
    return bare * _ratio(float(size), str(unit), kind, units, field)


def _own_unit(value: Any) -> Any:
    unit = getattr(value, "unit", None)
    return getattr(value, "units", None) if unit is None else unit


def _ratio(size: float, unit: str, kind: str, units: Units | None, label: str) -> float:
    if units is None and any(KINDS[kind][:3]):
        raise InputError(
            _("{field} is in {unit}, but this system has no units. Give it units, or give a plain number.").format(
                field=label, unit=unit
            )
        )
    ratio = size / (units or SI).size(kind)
    return 1.0 if abs(ratio - 1) < 1e-15 else ratio  # The same unit, reached by other roundings.


def _wrong_kind(label: str, unit: str, kind: str) -> InputError:
    if kind == "number":
        return InputError(_("{field} is in {unit}; it must be a plain number.").format(field=label, unit=unit))
    return InputError(
        _("{field} cannot be in {unit}. Give it in a unit such as {example}.").format(
            field=label, unit=unit or "1", example=Units("km", "s", "kg").symbol(kind)
        )
    )


@cache
def _names() -> tuple[dict[str, tuple[str, str]], re.Pattern[str]]:
    """Each name's symbol and kind, and a pattern for one name with its power."""
    names = {
        name + plural: (symbol, kind)
        for kind, known in _SYMBOLS.items()
        for symbol, (_size, others) in known.items()
        for name in (symbol.lower(), *others.split())
        for plural in ("", "s")[: 1 + ((name in others.split() and len(name) > 2) or name == "hr")]
    }
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return names, re.compile(rf"({longest_first})\)?(?:\^?([+-]?[1-4])(?![\de]))?")
