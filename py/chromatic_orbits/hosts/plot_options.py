"""The arguments of `chromatic-orbits plot`."""

import argparse
from contextlib import suppress
from typing import Final

from ..base.errors import InputError
from ..base.numerals import parse_number
from ..drawing.look import RANGES
from ..drawing.palettes import PALETTES
from ..printing.paper import FORMATS, NAMES
from ..printing.sheet import CROP_RANGES
from . import inputs

LOOK: Final = {
    "exposure": "tenths of a stop",
    "glow": "tenths of the usual",
    "pen": "width, in tenths of the usual",
    "symmetry": "copies round the middle",
}
CROP: Final = {"zoom": "per cent", "across": "moves the middle", "down": "moves the middle"}
SCENE: Final = {
    "until": "the time to draw up to",
    "reach": "how far from the middle the picture reaches",
    "tilt": "in space, degrees from above (0) to edge on (90)",
    "turn": "in space, degrees round the z axis",
}


def add_arguments(command: argparse.ArgumentParser) -> None:
    switch = argparse.BooleanOptionalAction
    add = command.add_argument
    add("sources", nargs="*", metavar="SOURCE", help="seed words, a link, a file, scene=KEY, or - for standard input")
    add("--seeds", metavar="FILE", help="more seeds or links, one to a line; - for standard input")
    add("-o", "--output", metavar="OUT", help="a file, a folder/, a pattern with {name} or {number}, or - for a pipe")
    add("--format", choices=FORMATS, help="where OUT does not say (default: svg)")
    add = command.add_argument_group("the sheet").add_argument
    add("--size", help=f"such as 297x210mm, 8x10in or 1920x1080px; or {', '.join(NAMES)}")
    add("--landscape", action="store_true", help="put the longer side across")
    add("--dpi", type=int, metavar="N", help="for a PNG on paper (default: 300, or as near as fits)")
    add("--margin", metavar="LENGTH", help="such as 15mm or 0.5in")
    add("--bleed", action="store_true", help="add 3 mm on each side, for trimming")
    add("--caption", action=switch, help="the title and the facts")
    add("--title", help="for the caption")
    add("--transparent", action="store_true", help="leave out the ground")
    add("--link", action=switch, dest="linked", help="record the link that makes the work again")
    for name, meaning in CROP.items():
        add(f"--{name}", type=int, metavar="N", help="{}; {} to {}".format(meaning, *CROP_RANGES[name]))
    add = command.add_argument_group("the look").add_argument
    add("--palette", help=f"{', '.join(PALETTES)}; or seven #rrggbb: the ground, the sun and five inks")
    for name, meaning in LOOK.items():
        add(f"--{name}", type=int, metavar="N", help="{}; {} to {}".format(meaning, *RANGES[name]))
    add("--mirror", action=switch, help="reflect every stroke")
    add = command.add_argument_group("for a scene").add_argument
    for name, meaning in SCENE.items():
        add(f"--{name}", metavar="NUMBER", type=_number_or_quantity, help=meaning)
    add("--follow", metavar="BODY", action="append", help="a name or an id; twice, to turn with a pair")
    add("--together", action="store_true", help="read the files as one scene, as with Horizons tables")
    inputs.add_arguments(command)


def _number_or_quantity(text: str) -> float | str:
    """Text with a unit, such as "10 yr", is read once the scene's units are known."""
    with suppress(InputError):
        return parse_number(text, "")
    return text
