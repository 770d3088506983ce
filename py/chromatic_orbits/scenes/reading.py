"""Tells what kind of file it is given, and reads it. docs/scene-files.md gives the formats."""

import codecs
import encodings.cp1252
import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Final, NamedTuple

from ..base.errors import InputError, parser_cause
from ..base.file_kinds import is_png
from ..base.language import _
from ..physics.system import System
from .readers import delimited, horizons, other_json, universe
from .readers.bodies import read_table
from .readers.horizons_sky import read_vectors
from .readers.scene import read_scene_dict, take_settings
from .readers.table import Choices as Choices
from .readers.table import Reading as Reading
from .readers.table import Row, Table

LARGEST_FILE: Final = 100_000_000  # Bytes, and of several together. A scene at every limit takes about half of this.
# In JSON, where a few bytes of text can become a hundred in memory. A scene at every limit has half as many, or fewer.
MOST_VALUES: Final = 8_000_000
MOST_LISTS: Final = 2_000_000
WINDOWS: Final = "chromatic_orbits.windows"

File = tuple[str, bytes]  # Its name only helps to tell its kind.


class FileNote(UserWarning):
    """Something was assumed or left out in reading a file."""


class SceneFile(NamedTuple):
    document: Any


Source = Table | SceneFile | list[horizons.Vectors]


def read_files(files: Sequence[File], choices: Choices | None = None) -> Reading:
    return read_source(source_of(files), choices or Choices())


def source_of(files: Sequence[File]) -> Source:
    """What the files hold, before any choice is made."""
    if sum(len(data) for _name, data in files) > LARGEST_FILE:
        message = _("The file is over {most} MB, which is the limit. Is it really a scene?")
        raise InputError(message.format(most=LARGEST_FILE // 10**6))
    if len(files) == 1:
        return _source_in(*files[0])
    sources = []
    for name, data in files:
        try:
            sources.append(_source_in(name, data))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    if sources and len(lists := [each for each in sources if isinstance(each, list)]) == len(sources):
        return [vectors for each in lists for vectors in each]
    tables = [each for each in sources if isinstance(each, Table)]
    if len(tables) < len(sources) or len({str((each.headings, each.settings, each.units)) for each in tables}) != 1:
        raise InputError(_("Several files open together only if all are from Horizons, or all have the same header."))
    return _one_after_another(tables, [name for name, _data in files])


def read_source(source: Source, choices: Choices) -> Reading:
    if choices.columns is not None and not isinstance(source, Table):
        raise InputError(_("This file's columns are known already, and cannot be given."))
    if isinstance(source, Table):
        reading = read_table(source, choices)
    else:
        reading = (
            read_vectors(source, choices) if isinstance(source, list) else read_scene_dict(source.document, choices)
        )
    if choices.moment is not None and not reading.moment:
        raise InputError(_("This file has no moments to choose from."))
    reading.notes = list(dict.fromkeys(reading.notes))
    return reading


def reported(reading: Reading, command_line: bool = False) -> System:
    """Warn of each note. A script can still set G afterwards, but a command cannot, so there a doubt stops it."""
    units = ",".join(reading.likely_units or ("AU", "yr", "Msun"))
    if reading.doubt and command_line:
        raise InputError(f"{reading.doubt} Name them, as in --units {units}, or give --G.")
    for note in [
        *reading.notes,
        *[f'{reading.doubt} Name them, as in units="{units}", or give G.'] * bool(reading.doubt),
    ]:
        warnings.warn(note, FileNote, stacklevel=3)
    return reading.system


def _source_in(name: str, data: bytes) -> Source:
    text = _text_of(data)
    start, suffix = text[:1000].lstrip()[:1] or text.lstrip()[:1], name.lower().rpartition(".")[2]
    if not start:
        raise InputError(_("The file is empty. It should hold a scene as JSON, or a table of bodies as CSV."))
    if suffix == "json" or (start in "{[" and suffix != "csv"):
        document = _parsed(text)
        if isinstance(document, dict) and horizons.START in (result := str(document.get("result"))):
            return list(horizons.vectors_in(result))
        if found := other_json.table_in(document):
            take_settings(*found)
            return found[0]
        return SceneFile(document)
    if horizons.START in text:
        return list(horizons.vectors_in(text))
    return universe.table_in(text) or delimited.table_in(text)


def _text_of(data: bytes) -> str:
    if is_png(data):
        raise InputError(_("This is a PNG picture, not a scene or a table. Open a poster on a page, or with `plot`."))
    if data.startswith(b"PK\x03\x04") or (b"\0" in data[:4096] and not data.startswith((b"\xff\xfe", b"\xfe\xff"))):
        raise InputError(_("The file is not text. From a spreadsheet, save it as CSV and open that."))
    return data.decode(json.detect_encoding(data), WINDOWS)


def _rest_as_windows_text(error: Any) -> tuple[str, int]:
    return encodings.cp1252.Codec().decode(error.object[error.start :], "replace")[0], len(error.object)


codecs.register_error(WINDOWS, _rest_as_windows_text)


def _parsed(text: str) -> Any:
    if text.count(",") > MOST_VALUES:
        message = _("The JSON holds over {most:,} values, far more than the largest scene. Use fewer bodies.")
        raise InputError(message.format(most=MOST_VALUES))
    if text.count("[") + text.count("{") > MOST_LISTS:
        message = _(
            "The JSON holds over {most:,} lists and objects, far more than the largest scene. Use fewer bodies."
        )
        raise InputError(message.format(most=MOST_LISTS))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = _("The JSON is damaged at line {line}, column {column}: {cause}.")
        raise InputError(message.format(line=error.lineno, column=error.colno, cause=parser_cause(error.msg))) from None
    except (RecursionError, ValueError):
        raise InputError(_("The JSON is nested too deeply, or holds a number too long, to be a scene.")) from None


def _one_after_another(tables: list[Table], names: list[str]) -> Table:
    notes: list[str] = []

    def rows() -> Iterator[Row]:
        """A row's number also says which table it is from."""
        for k, table in enumerate(tables):
            yield from ((number * len(tables) + k, cells) for number, cells in table.rows())
            notes.extend(f"{names[k]}: {note}" for note in table.notes)

    def place(number: int, column: int) -> str:
        row, k = divmod(number, len(tables))
        return f"{names[k]}: {tables[k].place(row, column)}"

    return replace(tables[0], rows=rows, place=place, notes=notes)
