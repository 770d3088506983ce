"""The `chromatic-orbits` command."""

import argparse
import shutil
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NoReturn

from .. import __version__
from ..base.errors import InputError
from ..physics.collisions import RULES
from ..physics.integrators.leapfrog import METHODS
from ..physics.options import INTEGRATORS
from ..physics.unit_text import read
from ..physics.units import KIND_OF
from ..scenes.files import write_scene
from ..scenes.reading import read_files, reported
from . import inputs, plot_options
from .output import print_whole
from .server import PORT_HELP, serve
from .site import built_site

NUMBER_OPTIONS: Final = {"dt": "the step", "softening": "the softening length"}
CHOICE_OPTIONS: Final = {"integrator": INTEGRATORS, "gravity": tuple(METHODS), "collisions": tuple(RULES)}
EXAMPLES: Final = """examples:
  chromatic-orbits serve
  chromatic-orbits site public/orbits
  chromatic-orbits run figure-eight.json --until 6.3
  chromatic-orbits run planets.csv --units AU,yr,Msun --until 10 > later.json
  chromatic-orbits plot figure-eight.json -o eight.svg
  chromatic-orbits plot "quiet harbour" --size a3 --palette sumi -o harbour.svg
  chromatic-orbits plot lotus dahlia moth --size 8x10in --no-caption -o prints/"""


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
    command.add_argument("files", nargs="+", metavar="FILE", help="a scene, tables of bodies, or - for standard input")
    command.add_argument("--until", required=True, metavar="T", help="the time to stop at")
    for option, meaning in NUMBER_OPTIONS.items():
        command.add_argument(f"--{option}", metavar="NUMBER", help=f"{meaning}, in place of the file's")
    for option, choices in CHOICE_OPTIONS.items():
        command.add_argument(f"--{option}", choices=choices, help="in place of the file's")
    inputs.add_arguments(command)
    command.set_defaults(action=run)
    command = commands.add_parser("plot", help="draw seeds, links or scenes as SVG, PNG or MP4", **layout)
    plot_options.add_arguments(command)
    command.set_defaults(action=plot)
    return top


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
    files = [*map(inputs.file_named, arguments.files)]
    system = reported(read_files(files, inputs.choices_in(arguments)), command_line=True)
    until = read(arguments.until, "time", system.units, "--until")
    system.configure(
        **{
            option: read(given[option], KIND_OF[option], system.units, f"--{option}")
            for option in NUMBER_OPTIONS
            if option in given
        },
        **{option: given[option] for option in CHOICE_OPTIONS if option in given},
    )
    if until < system.t:
        raise InputError(f"--until is {until:g}, but the scene starts at t = {system.t:g}. Give a later time.")
    system.run_until(until)
    print_whole(write_scene(system).encode())


def plot(arguments: argparse.Namespace) -> None:
    from .plot import plot  # It imports every room, which `run` should not wait for.

    plot(arguments)


def report(message: str) -> None:
    print(f"chromatic-orbits: {message}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    arguments, rest = parser().parse_known_args(argv)
    if "sources" in arguments:  # argparse leaves any that come after an option.
        arguments.sources += [each for each in rest if not each.startswith("-")]
        rest = [each for each in rest if each.startswith("-")]
    if rest:
        parser().error(f"unrecognized arguments: {' '.join(rest)}")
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
