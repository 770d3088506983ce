"""The `chromatic-orbits` command."""

import argparse
import os
import re
import shutil
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NoReturn

from .. import __version__
from ..base.errors import InputError, quoted
from ..base.numerals import parse_number
from ..base.wording import tidy_title
from ..links.addresses import fragment_in
from ..physics.collisions import RULES
from ..physics.integrators.leapfrog import METHODS
from ..physics.options import INTEGRATORS
from ..printing.sheet import SIZES, Sheet
from ..scenes.files import load, read_file, write_scene
from .output import print_whole, write_whole
from .plot import artwork_in, svg_of
from .progress import progress_bar
from .server import PORT_HELP, serve

SITE: Final = Path(__file__).parents[1] / "site"  # Only a wheel has it.
NUMBER_OPTIONS: Final = {"G": "the gravitational constant", "dt": "the step", "softening": "the softening length"}
CHOICE_OPTIONS: Final = {"integrator": INTEGRATORS, "gravity": tuple(METHODS), "collisions": tuple(RULES)}
EXAMPLES: Final = """examples:
  chromatic-orbits serve
  chromatic-orbits site public/orbits
  chromatic-orbits run figure-eight.json --until 6.3
  chromatic-orbits run planets.csv --G 39.48 --until 10 > later.json
  chromatic-orbits plot figure-eight.json -o eight.svg
  chromatic-orbits plot seed=lotus --size a3 -o lotus.svg"""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def parser() -> Parser:
    layout: dict[str, Any] = {"epilog": EXAMPLES, "formatter_class": argparse.RawDescriptionHelpFormatter}
    top = Parser(prog="chromatic-orbits", description="Gravity that paints.", **layout)
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("serve", help="serve the whole site on this computer", **layout)
    command.add_argument("--port", type=int, metavar="N", help=PORT_HELP)
    command.set_defaults(action=lambda arguments: serve(built_site(), arguments.port))
    command = commands.add_parser("site", help="copy the site into a new or empty folder, for any web host", **layout)
    command.add_argument("folder", metavar="DIR", type=Path)
    command.set_defaults(action=copy_site)
    command = commands.add_parser("run", help="run a scene and print it at a later time, as JSON", **layout)
    command.add_argument("file", metavar="FILE", help="a scene as JSON, or a table of bodies as CSV")
    command.add_argument("--until", required=True, metavar="T", help="the time to stop at")
    for option, meaning in NUMBER_OPTIONS.items():
        command.add_argument(f"--{option}", metavar="NUMBER", help=f"{meaning}, in place of the file's")
    for option, choices in CHOICE_OPTIONS.items():
        command.add_argument(f"--{option}", choices=choices, help="in place of the file's")
    command.set_defaults(action=run)
    command = commands.add_parser("plot", help="draw a scene or a painting as an SVG, for print or a plotter", **layout)
    command.add_argument(
        "source", metavar="FILE_OR_LINK", help="a scene, a table, a poster, a link, seed=WORDS or scene=KEY"
    )
    command.add_argument("-o", "--output", required=True, metavar="OUT.svg", help="or - for standard output")
    command.add_argument("--size", choices=SIZES, default="poster")
    command.add_argument("--title", default="", help="for the caption")
    command.add_argument("--until", metavar="T", help="for a scene, the time to draw up to")
    command.set_defaults(action=plot)
    return top


def built_site() -> Path:
    if not SITE.is_dir():
        raise InputError("This is a checkout, whose site `python3 build.py` writes to dist/. Run that, or install it.")
    return SITE


def copy_site(arguments: argparse.Namespace) -> None:
    folder: Path = arguments.folder
    try:
        # A dot file, such as .git, is no page, and none is written over.
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise InputError(f"{str(folder)!r} already holds files. Give a new or empty folder, so that none is lost.")
        shutil.copytree(built_site(), folder, dirs_exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {str(folder)!r}: {error.strerror or error}.") from None
    print(f"The site is in {folder}. Any static web host can serve it, under any path.")


def run(arguments: argparse.Namespace) -> None:
    given = {option: value for option, value in vars(arguments).items() if value is not None}
    until = parse_number(arguments.until, "--until")
    system = load(arguments.file)
    system.configure(
        **{option: parse_number(given[option], f"--{option}") for option in NUMBER_OPTIONS if option in given},
        **{option: given[option] for option in CHOICE_OPTIONS if option in given},
    )
    if until < system.t:
        raise InputError(f"--until is {until:g}, but the scene starts at t = {system.t:g}. Give a later time.")
    first = system.t
    with progress_bar(lambda: (system.t - first) / (until - first or 1.0)):
        system.run_until(until)
    print_whole(write_scene(system).encode())


def plot(arguments: argparse.Namespace) -> None:
    source, output, size = arguments.source, arguments.output, SIZES[arguments.size]
    require_fit_output(output, source)
    until = None if arguments.until is None else parse_number(arguments.until, "--until")
    artwork = artwork_in(read_source(source), source, until)
    shares = [0.0]
    with progress_bar(lambda: shares[-1]):
        drawn = svg_of(artwork, Sheet(size, tidy_title(arguments.title), size.captioned), shares.append)
    for reason in artwork.cut_short:
        if until is not None:
            raise InputError(f"{reason} To draw up to then, give an earlier --until or none.")
        report(f"The picture ends early. {reason}")
    if output == "-":
        print_whole(drawn)
    else:
        write_whole(output, drawn)


def read_source(source: str) -> bytes:
    """A link stands for itself, unless a file has that name."""
    link = source.encode(errors="replace")
    if os.path.isfile(source) or not (fragment := fragment_in(link)):  # noqa: PTH113 (A link may be too long for Path.)
        return read_file(source)
    if option := re.match(r"\w+=.*?&(\w+)=", fragment):
        raise InputError(
            f"A link takes no option such as {quoted(option[1])}. Make the change on the page and copy its link, "
            "or write & as %26 if it is part of the words."
        )
    return link


def require_fit_output(output: str, source: str) -> None:
    with suppress(OSError):
        if Path(output).samefile(source):
            raise InputError(f"{output!r} is the input, which would be lost. Give -o another name.")
    if Path(output).suffix.lower() not in ("", ".svg"):
        raise InputError(f"plot writes only SVG, not {output!r}. End the name in .svg; the site makes PNGs.")


def report(message: str) -> None:
    print(f"chromatic-orbits: {message}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: report(str(message))
            arguments.action(arguments)
    except (InputError, ImportError) as error:  # The second is for kernels that are missing or stale.
        report(str(error))
        return 1
    except MemoryError:
        report("There is not enough memory for this.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
