"""`chromatic-orbits plot`: `export` for the command line, for one picture or many."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from ..base.errors import InputError, quoted
from ..base.progress import ProgressBar
from ..base.whole_file import write_whole
from ..drawing.artwork import Artwork
from ..links.addresses import fragment_in
from ..scenes.reading import Choices
from ..studio.load import seed_fragment
from ..ui.export_panel import file_stem
from . import inputs
from .export import Order, format_for, require_other_file
from .headless import HeadlessPainter
from .inputs import PIPE, file_named
from .output import print_whole
from .sources import FILE_NAME, in_files, opened


def plot(arguments: argparse.Namespace) -> None:
    output = _output(arguments.output)
    sources = [
        *_sources(arguments.sources, inputs.choices_in(arguments), arguments.together),
        *_listed(arguments.seeds),
    ]
    in_folder = output.endswith(("/", os.sep)) or (output != PIPE and Path(output).is_dir())
    if not sources:
        raise InputError("There is nothing to plot. Give seed words, a link or a file.")
    if len(sources) > 1 and not (in_folder or "{name}" in output or "{number}" in output):
        raise InputError(
            f"There are {len(sources)} pictures and one place for them. Give -o a folder such as prints/, or put "
            "{name} or {number} in its name. For one seed of several words, put them in quotes."
        )
    for source in [*arguments.sources, arguments.seeds]:
        require_other_file(output, source)
    follow = arguments.follow and [int(body) if body.isdecimal() else body for body in arguments.follow]
    order = Order.of(format_for("" if in_folder else output, arguments.format), vars(arguments) | {"follow": follow})
    pattern = str(Path(output, f"{{name}}.{order.format}")) if in_folder else output
    names: list[str] = []
    whole = ProgressBar(lambda: len(names), len(sources)) if len(sources) > 1 else nullcontext()
    with HeadlessPainter() as painter, whole:
        for source in sources:
            artwork = order.artwork(source)
            name = _name(pattern, artwork, names, len(sources))
            for given in arguments.sources:
                require_other_file(name, given)
            _write(name, order.file(artwork, painter), make_folder=name != output)
            names.append(name)


def _output(given: str | None) -> str:
    if not given and sys.stdout.isatty():
        raise InputError("Say where the picture should go: give -o a name, or pipe it to another program.")
    return given or PIPE


def _sources(texts: list[str], choices: Choices, together: bool) -> list[Any]:
    if together and texts:
        return [in_files([*map(file_named, texts)], choices)]
    return [in_files([file_named(text)], choices) if _is_file(text) else opened(text) for text in texts]


def _is_file(text: str) -> bool:
    """A path that is missing is an error, and not a seed."""
    if text == PIPE or os.path.isfile(text):  # noqa: PTH113 (A link may be too long for Path.)
        return True
    is_link = "://" in text or fragment_in(text.encode(errors="replace"))
    return not is_link and bool("/" in text or os.sep in text or FILE_NAME.search(text))


def _listed(name: str | None) -> Iterator[Any]:
    try:
        lines = [] if name is None else file_named(name)[1].decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise InputError(f"The seeds in {quoted(name)} are not UTF-8 text.") from None
    for line in filter(str.strip, lines):
        yield opened(line if fragment_in(line.encode()) else seed_fragment(line))


def _name(pattern: str, artwork: Artwork, taken: list[str], count: int) -> str:
    """Seeds that would share a name are numbered."""
    stem, copy = file_stem(artwork.title), 1
    pattern = pattern.replace("{number}", f"{len(taken) + 1:0{len(str(count))}}")
    while (name := pattern.replace("{name}", stem if copy == 1 else f"{stem}-{copy}")) in taken:
        copy += 1
    return name


def _write(name: str, data: bytes, make_folder: bool) -> None:
    if name == PIPE:
        print_whole(data)
        return
    if make_folder:
        with suppress(OSError):  # Writing will say why.
            Path(name).parent.mkdir(parents=True, exist_ok=True)
    write_whole(name, data)
