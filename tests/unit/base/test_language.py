"""Numbers, dates and plurals, beside Babel's own."""

from dataclasses import asdict
from datetime import date
from functools import cache

import numpy as np
import pytest
from babel import dates, numbers

from chromatic_orbits.base import language
from chromatic_orbits.base.errors import InputError
from chromatic_orbits.base.language import local_date, local_name, local_number, ngettext
from chromatic_orbits.base.numerals import typed_number
from chromatic_orbits.viewer.formatting import figure
from sitebuild.languages.catalogues import codes, compiled, read


@cache
def catalogue(code):
    return asdict(compiled(read(code)))


@pytest.fixture
def speak():
    yield lambda code: language.choose(**catalogue(code))
    language.choose()


@pytest.mark.parametrize("code", codes())
def test_numbers_and_dates_are_written_as_babel_writes_them(speak, code):
    speak(code)
    assert local_number(f"{-1234567.25:,}") == numbers.format_decimal(-1234567.25, locale=code)
    assert local_number(f"{0.4:.0%}") == numbers.format_percent(0.4, locale=code)
    for day in (date(1900 + 13 * month, month, 2 * month) for month in range(1, 13)):
        assert local_date(day.year, day.month, day.day) == dates.format_date(day, "long", code)
        assert local_date(day.year, day.month, day.day, short=True) == dates.format_skeleton("yMMMd", day, locale=code)


def test_a_message_localises_its_numbers_and_leaves_its_texts(speak):
    speak("de")
    message = language._("{name}, {count:,}. {t:.2f} {year}")
    assert message.format(name="a.csv", count=np.int64(20000), t=0.5, year=2027) == "a.csv, 20.000. 0,50 2027"


@pytest.mark.parametrize(
    ("code", "texts"),
    [("fr", ["0 trait", "1 trait", "2 traits"]), ("de", ["0 Striche", "1 Strich", "2 Striche"])],
)
def test_each_language_has_its_own_plural_rule(speak, code, texts):
    speak(code)
    assert [ngettext("{count:,} stroke", "{count:,} strokes", n).format(count=n) for n in range(3)] == texts


def test_only_built_in_names_are_translated(speak):
    speak("es")
    assert list(map(local_name, ["Earth", "Body 12", "Undo", "Tatooine 2"])) == [
        *("Tierra", "Cuerpo 12"),
        *("Undo", "Tatooine 2"),
    ]


@pytest.mark.parametrize("code", codes())
def test_a_figure_that_is_shown_can_be_typed_back(speak, code):
    speak(code)
    for value in (1.234, -12.345, 0.001, 1234.0, 384400.0, 5.972e24, 1.5e-9):
        assert typed_number(figure(value, 6), "Mass") == value


def test_the_other_decimal_mark_is_taken_unless_it_could_mean_thousands(speak):
    assert [typed_number(text, "Mass") for text in ("2,5", "1.234")] == [2.5, 1.234]
    with pytest.raises(InputError, match=r"1234 or 1\.234"):
        typed_number("1,234", "Mass")
    speak("de")
    assert [typed_number(text, "Masse") for text in ("2.5", "1,234", "0.125", "1.234,5")] == [2.5, 1.234, 0.125, 1234.5]
    with pytest.raises(InputError, match="1234 oder 1,234"):
        typed_number("1.234", "Masse")
