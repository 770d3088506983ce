"""A system at one moment, as bytes. docs/sandbox.md gives the layout."""

from typing import Any, Final, NamedTuple

import numpy as np

from ..base.errors import InputError
from ..base.records import differences
from ..drawing.display_list import Tints
from ..physics.editing import NUMBER_FIELDS
from ..physics.options import Options
from ..physics.system import System
from ..physics.validation import LARGEST, MOST_GRAINS, MOST_MASSIVE, MOST_MASSLESS, number, whole_number

BODY_BYTES: Final = 8 * len(NUMBER_FIELDS) + 2
GRAIN_BYTES: Final = 4 * 4 + 1
PINNED, PULLS = 1, 2


class Snapshot(NamedTuple):
    facts: dict[str, Any]
    data: bytes


def take(system: System, options: Options, tints: Tints, dust_tints: Tints) -> Snapshot:
    """`tints` has one for each row. A number that has grown past what a reader takes is held at that limit."""
    grains = system.dust.grains
    facts = {
        "t": min(system.t, LARGEST),
        "options": differences(options),
        "bodies": len(system),
        "names": list(zip(system.ids.searchsorted(list(system.names)).tolist(), system.names.values(), strict=True)),
    }
    if len(system.dust):
        facts["dust"] = [len(system.dust), grains.origin_x, grains.origin_y, grains.length, grains.speed]
    flags = (PINNED * system.pinned + PULLS * system.pulls).astype(np.uint8)
    numbers = (getattr(system, field).clip(-LARGEST, LARGEST) for field in NUMBER_FIELDS)
    columns = [*numbers, grains.x, grains.y, grains.vx, grains.vy]
    return Snapshot(facts, b"".join(column.tobytes() for column in (*columns, flags, tints, dust_tints)))


def restore(snapshot: Snapshot) -> tuple[System, Tints, Tints]:
    """The system, in which each body's id is its row, and the tints of its bodies and its dust."""
    facts, data = snapshot
    bodies = whole_number("bodies", facts["bodies"], 0, MOST_MASSIVE + MOST_MASSLESS)
    grains, *frame = facts.get("dust", [0, 0, 0, 1, 1])
    grains = whole_number("grains", grains, 0, MOST_GRAINS)
    if len(data) != bodies * BODY_BYTES + grains * GRAIN_BYTES:
        raise InputError("Its bodies are cut short.")
    columns = np.frombuffer(data, np.float64, 6 * bodies).reshape(6, bodies)
    dust = np.frombuffer(data, np.float32, 4 * grains, columns.nbytes).reshape(4, grains)
    flags, tints, dust_tints = np.split(
        np.frombuffer(data, np.uint8)[columns.nbytes + dust.nbytes :], [bodies, 2 * bodies]
    )
    names = [""] * bodies
    for row, name in facts["names"]:
        names[whole_number("row", row, 0, bodies - 1)] = name
    system = System(**facts["options"])
    system.t = facts["t"]
    if bodies:
        fields = dict(zip(NUMBER_FIELDS, columns, strict=True))
        system.add(**fields, name=names if facts["names"] else "", pinned=flags & PINNED > 0, pulls=flags & PULLS > 0)
    if grains:
        origin_x, origin_y, length, speed = (number("dust", value) for value in frame)
        with np.errstate(invalid="ignore"):  # The engine refuses whatever is not a number.
            x, y, vx, vy = dust.astype(np.float64) * [[length], [length], [speed], [speed]]
        system.add_dust(origin_x + x, origin_y + y, vx, vy)
    return system, tints, dust_tints
