"""What the engine accepts, and the checks that say so."""

from collections.abc import Collection
from numbers import Real
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from ..kernels.types import Floats
from .units import KIND_OF, Units, plain, unit_of

MOST_MASSIVE: Final = 50_000
MOST_MASSLESS: Final = 200_000
MOST_GRAINS: Final = 200_000
MOST_GRAIN_PAIRS: Final = 50_000_000  # Grains × bodies that pull.
MOST_PRECISE_PULLERS: Final = 400
MOST_PRECISE_PAIRS: Final = 2_000_000
MOST_UNSOFTENED: Final = 4096  # Bodies that pull, under "auto".
MOST_FORCES: Final = 10_000
MOST_STEPS: Final = 10**12
LARGEST: Final = 1e60  # Of any number, so that cubes and products stay finite.
LONGEST_NAME: Final = 200

NEVER_NEGATIVE: Final = frozenset({"m", "radius", "G", "softening"})
MEANINGS: Final = {"m": _("Mass"), "radius": _("Radius"), "softening": _("Softening")}


def number(field: str, value: Any, *, positive: bool = False, units: Units | None = None) -> float:
    """One number, checked by the rule for its field. A quantity is converted to `units`, or refused."""
    if (
        type(value) is float
        and (1 / LARGEST if positive else 0 if field in NEVER_NEGATIVE else -LARGEST) <= value <= LARGEST
    ):
        return value
    label = MEANINGS.get(field, field)
    if type(value) is not float:
        value = _without_unit(field, value, units)
    if isinstance(value, np.ndarray | np.floating) and value.ndim == 0:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, float | int | Real):
        raise InputError(_("{label} is {value}; it must be a number.").format(label=label, value=quoted(value)))
    if not -LARGEST <= value <= LARGEST:  # type: ignore[operator]
        message = _("{label} is {value}; it must be a finite number, no larger than {most:g}.")
        raise InputError(message.format(label=label, value=quoted(value), most=LARGEST))
    if positive and not float(value) >= 1 / LARGEST:
        message = _("{label} is {value}; it must be more than 0 (at least {least:g}).")
        raise InputError(message.format(label=label, value=quoted(value), least=1 / LARGEST))
    if value < 0 and field in NEVER_NEGATIVE:
        message = _("{label} is {value}; it cannot be negative. Give 0 or more.")
        raise InputError(message.format(label=label, value=quoted(value)))
    return float(value)


def whole_number(field: str, value: Any, least: int, most: int) -> int:
    if not number(field, value).is_integer() or not least <= value <= most:
        message = _("{field} is {value}; it must be a whole number from {least:,} to {most:,}.")
        raise InputError(message.format(field=field, value=quoted(value), least=least, most=most))
    return int(value)


def numbers(field: str, values: Any, units: Units | None = None) -> float | Floats:
    """One number, or a flat array of them."""
    if isinstance(values, float | int | str) or values is None:
        return number(field, values)
    values = _without_unit(field, values, units)
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        array = np.empty((0, 0))
    if array.ndim == 0:
        return number(field, array)
    if array.ndim > 1:
        message = _("{field} has rows and columns; give one number for each body, as a flat list.")
        raise InputError(message.format(field=field))
    suspects = range(len(array))
    if array.dtype.kind in "fiu":
        array = array.astype(np.float64)
        fit = (array >= (0.0 if field in NEVER_NEGATIVE else -LARGEST)) & (array <= LARGEST)
        suspects = (~fit).nonzero()[0][:1].tolist()
    for place in suspects:
        try:
            number(field, values[place] if isinstance(values, list | tuple) else array[place])
        except InputError as error:
            raise InputError(_("At index {place}: {cause}").format(place=place, cause=error)) from None
    return array.astype(np.float64, copy=False)


def _without_unit(field: str, value: Any, units: Units | None) -> Any:
    if field not in KIND_OF and (unit := unit_of(value)) is not None:
        raise InputError(_("{field} is in {unit}; it must be a plain number.").format(field=field, unit=unit))
    return plain(field, value, units)


def switches(field: str, values: Any) -> float | Floats:
    """True or false, for one body or for each, as 1 or 0."""
    if isinstance(values, bool):
        return float(values)
    array = np.asarray(values)
    if array.dtype != bool or array.ndim > 1:
        raise InputError(_("{field} is {value}; it must be true or false.").format(field=field, value=quoted(values)))
    return array.astype(np.float64) if array.ndim else float(array)


def common_length(columns: dict[str, Any]) -> int | None:
    """The length that the arrays among these share, or None if all are single numbers."""
    lengths = {field: len(values) for field, values in columns.items() if not isinstance(values, float)}
    if len(set(lengths.values())) > 1:
        found = ", ".join(
            _("{field} has {length}").format(field=field, length=length) for field, length in lengths.items()
        )
        message = _("The arrays differ in length ({found}). Give each the same length, or a single number.")
        raise InputError(message.format(found=found))
    return next(iter(lengths.values()), None)


def choice(field: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        message = _("{field} is {value}; choose one of {choices}.")
        raise InputError(message.format(field=field, value=quoted(value), choices=", ".join(choices)))
    return value


def body_name(value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_NAME:
        message = _("Name is {value}; it must be text of at most {most} characters.")
        raise InputError(message.format(value=quoted(value), most=LONGEST_NAME))
    return value


def require_space(field: str, values: Any, dimensions: int) -> None:
    if dimensions == 2 and np.count_nonzero(values):
        message = _("{field} is not 0, but this system lies in a plane. Make it with dimensions=3.")
        raise InputError(message.format(field=field))


def require_room(massive: int, massless: int) -> None:
    if massive > MOST_MASSIVE:
        message = _("That would make {count:,} bodies with mass; the limit is {most:,}. Use fewer.")
        raise InputError(message.format(count=massive, most=MOST_MASSIVE))
    if massless > MOST_MASSLESS:
        message = _("That would make {count:,} bodies without mass; the limit is {most:,}. Use fewer.")
        raise InputError(message.format(count=massless, most=MOST_MASSLESS))
