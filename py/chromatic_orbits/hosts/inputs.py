"""How `run` and `plot` read their files."""

import argparse
import sys
from typing import Final

from ..base.numerals import parse_number
from ..scenes.files import read_file
from ..scenes.reading import LARGEST_FILE, Choices, File

PIPE: Final = "-"


def add_arguments(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("for a file of bodies").add_argument
    add("--units", help="of numbers that have none: AU,yr,Msun or SI or AU,km/s,kg")
    add("--G", metavar="NUMBER", help="the gravitational constant, in place of the file's")
    add("--moment", help="which of several: first, last, or a time or date in the file")
    add("--columns", help="headings for a table that lacks them: m,x,y,vx,vy")


def choices_in(arguments: argparse.Namespace) -> Choices:
    G = None if arguments.G is None else parse_number(arguments.G, "--G")
    return Choices(arguments.units, arguments.moment, arguments.columns, G)


def file_named(name: str) -> File:
    return ("", sys.stdin.buffer.read(LARGEST_FILE + 1)) if name == PIPE else (name, read_file(name))
