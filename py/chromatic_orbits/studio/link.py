"""A painting as text, for links, autosaves, painting files and PNGs alike. docs/formats.md describes it."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _
from ..base.wording import tidy_title
from ..links.envelope import DAMAGED, TooLargeError, seal, unseal
from .painting import MOST_BRUSH_STEPS, QUANTA, TICKS_PER_S, Command, Kind, Painting

TAG: Final = "p"
VERSION: Final = 2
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
    fields = [painting.seed, painting.end, painting.look, *filter(None, [painting.name])]
    header = json.dumps(fields, separators=(",", ":")).encode()
    numbers, previous = [], 0
    for command in painting.commands:
        numbers.append((command.tick - previous) << KIND_BITS | command.kind)
        numbers.extend(2 * value if value >= 0 else -2 * value - 1 for value in command.quanta)
        previous = command.tick
    data = header + b"\n" + _write_varints(numbers)
    if len(data) > limits.size:
        raise TooLargeError(
            _("This painting is too large for a link: it has {count:,} commands.").format(count=len(painting.commands))
        )
    _require_affordable(painting, limits)
    # A painting that version 1 can hold keeps the link that it has always had.
    newer = painting.name or any(command.kind >= Kind.RIBBON for command in painting.commands)
    return seal(TAG, VERSION if newer else 1, data)


def decode(text: str, limits: Limits) -> Painting:
    header, _unused, rest = unseal(TAG, VERSION, text, limits.size).partition(b"\n")
    try:
        seed, end, look, *named = json.loads(header)
        (name,) = named or [""]
        commands = tuple(_read_commands(_read_varints(rest)))
    except (ValueError, TypeError, RecursionError):
        raise InputError(DAMAGED) from None
    last = commands[-1].tick if commands else 0
    if list(map(type, (seed, end, look, name))) != [str, int, dict, str] or end < last:
        raise InputError(DAMAGED)
    painting = Painting(seed, commands, end, look, tidy_title(name))
    _require_affordable(painting, limits)
    return painting


def _require_affordable(painting: Painting, limits: Limits) -> None:
    if painting.end > limits.hours * TICKS_PER_HOUR:
        raise TooLargeError(
            _("This painting is too large to open this way: it runs for more than {hours} hours.").format(
                hours=limits.hours
            )
        )
    if painting.cost() > limits.cost:
        raise TooLargeError(_("This painting is too large for a link: its strokes would take too long to replay."))


def _read_commands(numbers: Iterator[int]) -> Iterator[Command]:
    tick, steps_left = 0, 0
    for index, head in enumerate(numbers):
        tick += head >> KIND_BITS
        kind = Kind(head & ((1 << KIND_BITS) - 1))
        ranges = QUANTA.get(kind, ())
        quanta = tuple(-(value + 1) // 2 if value & 1 else value // 2 for value in islice(numbers, len(ranges)))
        if not all(low <= value <= high for value, (low, high) in zip(quanta, ranges, strict=True)):
            raise ValueError("a number is out of range")
        steps_left = MOST_BRUSH_STEPS if kind == Kind.BRUSH else steps_left - (kind == Kind.BRUSH_STEP)
        if steps_left < 0 or (kind == Kind.REMIX and (index or tick)):
            raise ValueError("a command is out of place")
        yield Command(tick, kind, quanta)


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
