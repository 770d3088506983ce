"""Words, numbers and dates in the reader's language. It is chosen before a room is imported, and stays."""

from collections.abc import Callable
from dataclasses import dataclass, field
from gettext import c2py
from numbers import Real
from typing import Any, Final

STORED: Final = "stored name"  # The gettext context of all that `N_` marks.
_MONTHS: Final = "January February March April May June July August September October November December"


@dataclass
class Catalogue:
    """What the builder makes of one language's .po file and Babel's tables. The defaults are English."""

    code: str = "en"
    messages: dict[str, list[str]] = field(default_factory=dict)  # Each plural form, by `key_of`.
    plural: str = "n != 1"
    signs: dict[str, str] = field(default_factory=dict)  # What stands for ".", "," and "%" in a number.
    long_date: str = "{day} {month} {year}"
    short_date: str = "{day} {month} {year}"
    long_months: list[str] = field(default_factory=_MONTHS.split)
    short_months: list[str] = field(default_factory=lambda: [month[:3] for month in _MONTHS.split()])


class _Message(str):
    """Its `format` writes numbers the local way."""

    __slots__ = ()

    def format(self, *_unnamed: object, **fields: object) -> str:
        local = {name: _Number(value) if isinstance(value, Real) else value for name, value in fields.items()}
        return self.format_map(local)


class _Number:
    def __init__(self, value: object) -> None:
        self.value = value

    def __format__(self, form: str) -> str:
        return local_number(format(self.value, form))


_catalogue = Catalogue()
_signs: dict[int, str] = {}
_plural_form: Callable[[int], int] | None = None


def choose(**catalogue: Any) -> None:
    """With the fields of a `Catalogue`, or none for English."""
    global _catalogue, _signs, _plural_form
    _catalogue = Catalogue(**catalogue)
    _signs = str.maketrans(_catalogue.signs)
    _plural_form = c2py(_catalogue.plural) if catalogue else None


def language_code() -> str:
    return _catalogue.code


def key_of(message: str, context: str | None = None) -> str:
    return f"{context}\x04{message}" if context else message


def _(message: str) -> str:
    return _Message(_catalogue.messages.get(message, [message])[0]) if _plural_form else message


def pgettext(context: str, message: str) -> str:
    """For English that is alike in two places and may differ in another language."""
    return _Message(_catalogue.messages.get(key_of(message, context), [message])[0]) if _plural_form else message


def ngettext(one: str, many: str, count: int) -> str:
    english = one if count == 1 else many
    if not _plural_form:
        return english
    forms = _catalogue.messages.get(key_of(one, "plural"))
    return _Message(forms[_plural_form(int(count))] if forms else english)


def N_(name: str) -> str:
    """Marks a name that is stored in English, for `local_name` to show."""
    return name


def local_name(name: str) -> str:
    """A name that `N_` marks, with any number after it, as in "Planet 3". A name of the user's own stays as it is."""
    if not _plural_form:
        return name
    for stem in (name, name.rstrip("0123456789").rstrip()):
        if found := _catalogue.messages.get(key_of(stem, STORED)):
            return found[0] + name[len(stem) :]
    return name


def local_number(english: str) -> str:
    """From a number as Python formats it, such as "1,234.5" or "50%"."""
    return english.translate(_signs) if _signs else english


def decimal_mark() -> str:
    return _catalogue.signs.get(".", ".")


def local_date(year: int, month: int, day: int, short: bool = False) -> str:
    """Such as 2 August 2027, or 2 Aug 2027."""
    form = _catalogue.short_date if short else _catalogue.long_date
    months = _catalogue.short_months if short else _catalogue.long_months
    return form.format(day=day, month=months[month - 1], year=year)
