"""A painting as text, for links, autosaves, painting files and PNGs alike. docs/formats.md describes it."""

import json
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..links.envelope import DAMAGED, TooLargeError, seal, unseal
from .painting import FURTHEST, TICKS_PER_S, Command, Kind, Painting

TAG: Final = "p"
VERSION: Final = 1
KIND_BITS: Final = 4
TICKS_PER_HOUR: Final = 3600 * TICKS_PER_S


class Limits(NamedTuple):
    size: int  # Bytes, inflated.
    hours: int
    cost: float  # As `Painting.cost` counts it.


# A link comes from anyone and opens unasked, so it may ask for less than a file that was chosen or saved here.
LINK: Final = Limits(size=32 * 1024, hours=2, cost=6e7)
FILE: Final = Limits(size=2048 * 1024, hours=24, cost=float("inf"))


def encode(painting: Painting, limits: Limits) -> str:
    header = json.dumps([painting.seed, painting.end, painting.look], separators=(",", ":")).encode()
    numbers, previous = [], 0
    for command in painting.commands:
        numbers.append((command.tick - previous) << KIND_BITS | command.kind)
        numbers.extend(2 * value if value >= 0 else -2 * value - 1 for value in command.quanta)
        previous = command.tick
    data = header + b"\n" + _write_varints(numbers)
    if len(data) > limits.size:
        raise TooLargeError(f"This painting is too large for a link: it has {len(painting.commands):,} commands.")
    _require_affordable(painting, limits)
    return seal(TAG, VERSION, data)


def decode(text: str, limits: Limits) -> Painting:
    header, _, rest = unseal(TAG, VERSION, text, limits.size).partition(b"\n")
    try:
        seed, end, look = json.loads(header)
        commands = tuple(_read_commands(_read_varints(rest)))
    except (ValueError, TypeError, RecursionError):
        raise InputError(DAMAGED) from None
    if [type(seed), type(end), type(look)] != [str, int, dict] or end < (commands[-1].tick if commands else 0):
        raise InputError(DAMAGED)
    painting = Painting(seed, commands, end, look)
    _require_affordable(painting, limits)
    return painting


def _require_affordable(painting: Painting, limits: Limits) -> None:
    if painting.end > limits.hours * TICKS_PER_HOUR:
        raise TooLargeError(f"This painting is too large to open this way: it runs for more than {limits.hours} hours.")
    if painting.cost() > limits.cost:
        raise TooLargeError(
            "This painting is too large for a link: its planets and comets would take too long to replay."
        )


def _read_commands(numbers: Iterator[int]) -> Iterator[Command]:
    tick = 0
    for head in numbers:
        tick += head >> KIND_BITS
        kind = Kind(head & ((1 << KIND_BITS) - 1))
        folded = [next(numbers, 4 * FURTHEST) for _ in range(4 if kind.flies else 0)]
        if any(value > 2 * FURTHEST for value in folded):
            raise ValueError("a flight is cut short or out of range")
        yield Command(tick, kind, tuple(-(value + 1) // 2 if value & 1 else value // 2 for value in folded))


def _write_varints(numbers: Iterable[int]) -> bytes:
    out = bytearray()
    for number in numbers:
        while number > 127:
            out.append(number & 127 | 128)
            number >>= 7
        out.append(number)
    return bytes(out)


def _read_varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield number
            number = shift = 0
        elif shift > 35:
            break
    if shift:
        raise ValueError("a number does not end")
