"""Reads and writes the gettext catalogues, and compiles each, with Babel's numbers and dates, for the browser."""

import json
import re
from dataclasses import asdict
from datetime import date
from pathlib import Path

from babel import Locale, __version__, dates, numbers
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from chromatic_orbits.base import language
from chromatic_orbits.base.language import Catalogue, key_of

from ..cache import cached
from ..paths import SITE

CATALOGUES = SITE / "languages"
ENGLISH_ROOMS = {"lab", "guide"}
PSEUDO = "en-XA"  # English in disguise, which shows up any text that is not translated.
FIELD = re.compile(r"\{\w+(?::[^{}]*)?\}|</?\d+>")
_DISGUISE = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ"
)


def codes() -> list[str]:
    return sorted(path.stem for path in CATALOGUES.glob("*.po"))


def own_names() -> dict[str, str]:
    """For the menu: each language as it calls itself."""
    names = {code: Locale.parse(code, sep="-").display_name or code for code in ["en", *codes()]}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def read(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue: Catalog) -> Path:
    """With only the headers that gettext needs: Babel's others are placeholders for names and addresses."""
    path = CATALOGUES / f"{str(catalogue.locale).replace('_', '-')}.po"
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    headers = [f"Language: {catalogue.locale}", f"Plural-Forms: {catalogue.plural_forms}"]
    headers += ["Content-Type: text/plain; charset=utf-8"]
    head = 'msgid ""\nmsgstr ""\n' + "".join(f'"{header}\\n"\n' for header in headers)
    text = f"# See docs/languages.md.\n{head}\n{path.read_text(encoding='utf-8').rstrip()}\n"
    path.write_text(text, encoding="utf-8", newline="\n")
    return path


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id and not _is_done(message)]


def _is_done(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def _key(message: Message) -> str:
    return key_of(forms(message.id)[0], "plural" if message.pluralizable else message.context)


def _fields(text: str) -> set[str]:
    """With any brace that is no part of one."""
    return set(re.findall(f"{FIELD.pattern}|[{{}}]", text))


def compiled(catalogue: Catalog) -> Catalogue:
    """What is not yet translated stays English. A translation that would fail as it is shown stops the build."""
    messages = {}
    for message in catalogue:
        if message.id and _is_done(message):
            wanted = [_fields(form) for form in forms(message.id)]
            for form in forms(message.string):
                if _fields(form) not in wanted:
                    fields = " ".join(sorted(wanted[-1])) or "no fields"
                    raise SystemExit(f"{catalogue.locale}.po, line {message.lineno}: “{form}” must have {fields}.")
            messages[_key(message)] = forms(message.string)
    locale, day = Locale.parse(catalogue.locale), date(2027, 8, 22)
    long, short = (
        [dates.get_month_names(width, locale=locale)[month + 1] for month in range(12)]
        for width in ("wide", "abbreviated")
    )

    def pattern(shown: str, month: str) -> str:
        return shown.replace(month, "{month}").replace("2027", "{year}").replace("22", "{day}")

    return Catalogue(
        code=str(locale).replace("_", "-"),
        messages=messages,
        plural=catalogue.plural_expr,
        signs={
            ".": numbers.get_decimal_symbol(locale),
            ",": numbers.get_group_symbol(locale),
            "%": numbers.format_percent(0, locale=locale).replace("0", ""),
        },
        long_date=pattern(dates.format_date(day, "long", locale), long[7]),
        short_date=pattern(dates.format_skeleton("yMMMd", day, locale=locale), short[7]),
        long_months=long,
        short_months=short,
    )


def pseudo(catalogue: Catalog) -> Catalogue:
    """Every letter is accented and every message bracketed. Numbers have a decimal comma."""

    def disguised(text: str) -> str:
        pieces = re.split(f"({FIELD.pattern})", text)
        pieces[::2] = [re.sub(r"(?<=\d)\.(?=\d)", ",", piece).translate(_DISGUISE) for piece in pieces[::2]]
        return f"[{''.join(pieces)}]"

    english = Catalogue()
    return Catalogue(
        code=PSEUDO,
        messages={_key(message): list(map(disguised, forms(message.id))) for message in catalogue if message.id},
        signs={".": ",", ",": "’"},
        long_months=list(map(disguised, english.long_months)),
        short_months=list(map(disguised, english.short_months)),
    )


def compiled_files() -> list[Path]:
    """A JSON file for each language, named by its code."""

    def make(folder: Path) -> None:
        sources = [read(code) for code in codes()]
        for catalogue in [*map(compiled, sources), *map(pseudo, sources[:1])]:
            text = json.dumps(asdict(catalogue), ensure_ascii=False, separators=(",", ":"))
            (folder / f"{catalogue.code}.json").write_text(text, encoding="utf-8")

    inputs = [Path(__file__), Path(language.__file__), *sorted(CATALOGUES.glob("*.po"))]
    return sorted(cached("Packing the languages", [__version__, *inputs], make).iterdir())
