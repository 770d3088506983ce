"""The `chromatic-orbits` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NoReturn

from ..app.plotter import artwork_in, svg_of
from ..base.errors import InputError
from ..base.numerals import parse_number
from ..physics.collisions import RULES
from ..physics.options import INTEGRATORS
from ..physics.stepper import METHODS
from ..printing.sheet import SIZES, Sheet, tidy_title
from ..sandbox.openings import fragment_in
from ..scenes.files import load, read_file, write_scene

NUMBER_OPTIONS: Final = {"G": "the gravitational constant", "dt": "the step", "softening": "the softening length"}
CHOICE_OPTIONS: Final = {"integrator": INTEGRATORS, "gravity": tuple(METHODS), "collisions": tuple(RULES)}
EXAMPLES: Final = """examples:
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
    commands = top.add_subparsers(required=True, metavar="COMMAND")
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
    command.add_argument("-o", "--output", required=True, metavar="OUT.svg")
    command.add_argument("--size", choices=SIZES, default="poster")
    command.add_argument("--title", default="", help="for the caption")
    command.add_argument("--until", metavar="T", help="for a scene, the time to draw up to")
    command.set_defaults(action=plot)
    return top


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
    system.run_until(until)
    sys.stdout.write(write_scene(system))
    sys.stdout.flush()


def plot(arguments: argparse.Namespace) -> None:
    source, size = arguments.source, SIZES[arguments.size]
    data = source.encode(errors="replace")
    until = None if arguments.until is None else parse_number(arguments.until, "--until")
    artwork = artwork_in(data if fragment_in(data) and not os.path.isfile(source) else read_file(source), source, until)  # noqa: PTH113
    drawn = svg_of(artwork, Sheet(size, tidy_title(arguments.title), size.captioned))
    try:
        Path(arguments.output).write_bytes(drawn)
    except OSError as error:
        raise InputError(f"Cannot write {arguments.output!r}: {error.strerror}.") from None


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        arguments.action(arguments)
    except InputError as error:
        print(f"chromatic-orbits: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has what it wants. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
