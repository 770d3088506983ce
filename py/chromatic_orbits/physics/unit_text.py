"""Figures as people read and type them: each in the unit that suits it."""

import re
from collections.abc import Callable
from math import floor, isfinite, log10
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _, local_number
from ..base.numerals import typed_number
from .units import Units, factor, unit_named

# For each kind, its units from small to large, each with the least figure that it shows.
LADDERS: Final[dict[str, tuple[tuple[str, float], ...]]] = {
    "length": (("m", 0), ("km", 1), ("AU", 0.02), ("ly", 0.5), ("kpc", 1), ("Mpc", 1)),
    "time": (("s", 0), ("min", 2), ("h", 2), ("day", 1), ("yr", 2), ("Myr", 1), ("Gyr", 1)),
    "mass": (("kg", 0), ("Mearth", 0.001), ("Msun", 0.01)),
    "speed": (("m/s", 0), ("km/s", 1)),
    "acceleration": (("m/s²", 0),),
    "force": (("N", 0),),
    "energy": (("J", 0),),
    "specific energy": (("J/kg", 0),),
    "momentum": (("kg m/s", 0),),
    "angular momentum": (("kg m²/s", 0),),
    "area rate": (("km²/s", 0),),
    "gm": (("km³/s²", 0),),
    "G": (("m³/kg/s²", 0),),
}
WORDS: Final = {  # For one, and for any other number.
    "day": (_("day"), _("days")),
    "yr": (_("year"), _("years")),
    "Myr": (_("million years"),) * 2,
    "Gyr": (_("billion years"),) * 2,
    "ly": (_("light year"), _("light years")),
    "Mearth": (_("Earth mass"), _("Earth masses")),
    "Msun": (_("solar mass"), _("solar masses")),
}
_TYPED: Final = re.compile(
    r"(?P<digits>[-+−–]?[\d.,][\d.,'’\s]*(?:[eE][-+−]?\d+)?)"
    r"(?:\s*[x×*·]\s*10\s*(?:\^|\*\*|(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]))(?P<exponent>[-+−⁻]?[\d⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}))?(?P<unit>.*)",
    re.DOTALL,
)
_RAISED: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"


class Suited(NamedTuple):
    label: str  # In the reader's language. `read` takes it back.
    size: float  # In the system's units: divide a value by it.


def suited(value: float, kind: str, units: Units | None) -> Suited:
    """The unit in which a value, or an axis that reaches it, reads best. With no units, the label is empty."""
    if kind == "angle":
        return Suited("°", 1.0)
    if units is None or kind not in LADDERS:
        return Suited(units.symbol(kind) if units else "", 1.0)
    size = abs(value) if value and isfinite(value) else 1.0
    fitting = [symbol for symbol, least in LADDERS[kind] if size >= 0.9995 * least * factor(symbol, kind, units)]
    symbol = fitting[-1]
    return Suited(WORDS[symbol][1] if symbol in WORDS else symbol, factor(symbol, kind, units))


def written(value: float, kind: str, units: Units | None, digits: int = 3) -> str:
    """Such as "29.8 km/s", "384 000 km" or "1 Earth mass"."""
    label, size = suited(value, kind, units)
    figure = _figure(value / size, digits)
    if figure == "1":
        label = next((one for one, many in WORDS.values() if many == label), label)
    return f"{local_number(figure)}{' ' * (label not in ('', '°'))}{label}"


def read(text: str, kind: str, units: Units | None, label: str, bare: float = 1.0) -> float:
    """Typed text in the system's units. A number with no unit counts `bare` of them each. `label` heads an error."""
    value, unit = number_and_unit(text, label, typed_number)
    if not unit:
        return value * bare
    unit = next((symbol for symbol, words in WORDS.items() if unit.lower() in map(str.lower, words)), unit)
    try:
        unit_named(unit)
    except InputError as error:
        raise InputError(f"{label}: {error}") from None
    return value * factor(unit, kind, units, label)


def number_and_unit(text: str, label: str, parse: Callable[[str, str], float]) -> tuple[float, str]:
    """A number, which may have a power of ten after it, and the rest of the text."""
    if not (typed := _TYPED.fullmatch(text.strip())):
        return parse(text, label), ""  # Which says what is wrong.
    value = parse(typed["digits"].replace("−", "-"), label)
    if typed["exponent"]:
        exponent = typed["exponent"].translate(str.maketrans(_RAISED + "−", "0123456789--"))
        value = value * float(f"1e{exponent}") if "e" in repr(value) else float(f"{value!r}e{exponent}")
    return value, typed["unit"].strip()


def _figure(value: float, digits: int) -> str:
    """Thousands are parted by a thin space, since a comma would read two ways."""
    rounded = float(f"{value:.{digits}g}")
    if not rounded or not isfinite(rounded):
        return f"{rounded + 0.0:g}"
    exponent = floor(log10(abs(rounded)))
    if not -4 <= exponent < 7:
        lead = f"{rounded:.{digits - 1}e}".partition("e")[0]
        power = str(exponent).translate(str.maketrans("0123456789-", _RAISED))
        text = f"{lead.rstrip('0').rstrip('.') if '.' in lead else lead} × 10{power}"
    else:
        text = f"{rounded:{',' * (exponent > 3)}.{max(0, digits - 1 - exponent)}f}".replace(",", "\u202f")
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("-", "−")
