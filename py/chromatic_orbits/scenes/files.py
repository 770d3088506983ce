"""Opening and saving, as scripts call them."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from ..base.errors import InputError, quoted
from ..physics.saving import to_dict as to_dict
from ..physics.saving import write_scene as write_scene
from ..physics.system import System
from .reading import LARGEST_FILE as LARGEST_FILE
from .reading import Choices, read_files, reported
from .scene_json import from_dict as from_dict

Path = str | PathLike[str]


def load(
    path: Path | Sequence[Path],
    units: str | Sequence[str] | None = None,
    moment: str | float | None = None,
    columns: str | Sequence[str] | Mapping[str, str] | None = None,
    G: float | None = None,
) -> System:
    """Open a scene file, a table of bodies, or a list of Horizons tables. It warns of what it assumes or leaves out.

    `units` are those of numbers that have none, `moment` chooses among several, and `columns` gives new headings.
    """
    paths: Sequence[Any] = path if isinstance(path, list | tuple) else [path]
    if not paths or not all(isinstance(each, str | PathLike) for each in paths):
        raise InputError(f"The path is {quoted(path)}; give the name of a file, or a list of them.")
    files = [(fspath(each), read_file(each)) for each in paths]
    return reported(read_files(files, Choices(units, moment, columns, G)))


def read_file(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is not shipped to the browser.)
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error.strerror}.") from None


def read_scene(data: bytes, filename: str = "") -> System:
    """As `load`, from the bytes of a file. The name only helps to tell its kind."""
    return reported(read_files([(filename, data)]))
