"""A system at one moment, as bytes. docs/formats.md gives the layout."""

from typing import Any, NamedTuple

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..base.records import differences
from ..drawing.display_list import Tints
from ..physics import forces
from ..physics.editing import NUMBER_FIELDS_IN
from ..physics.options import Options
from ..physics.system import System
from ..physics.table import MOTION_IN
from ..physics.validation import LARGEST, MOST_GRAINS, MOST_MASSIVE, MOST_MASSLESS, number, whole_number

PINNED, PULLS, SHARD = 1, 2, 4


class Snapshot(NamedTuple):
    facts: dict[str, Any]
    data: bytes


def take(system: System, options: Options, tints: Tints, dust_tints: Tints) -> Snapshot:
    """`tints` has one for each row. A number that has grown past what a reader takes is held at that limit."""
    facts = {
        "t": min(system.t, LARGEST),
        "options": differences(options),
        "bodies": len(system),
        "names": list(zip(system.ids.searchsorted(list(system.names)).tolist(), system.names.values(), strict=True)),
    }
    if len(system.dust):
        facts["grains"] = len(system.dust)
    if system.forces:
        facts["forces"] = forces.to_list(system.forces, system.row)
    flags = (PINNED * system.pinned + PULLS * system.pulls + SHARD * system.shards).astype(np.uint8)
    columns = [getattr(system, field) for field in NUMBER_FIELDS_IN[system.dimensions]]
    columns += [getattr(system.dust, field) for field in MOTION_IN[system.dimensions]]
    numbers = (column.clip(-LARGEST, LARGEST) for column in columns)
    return Snapshot(facts, b"".join(column.tobytes() for column in (*numbers, flags, tints, dust_tints)))


def restore(snapshot: Snapshot, units: tuple[str, str, str] | None = None) -> tuple[System, Tints, Tints]:
    """The system, in which each body's id is its row, and the tints of its bodies and its dust.

    `units` are for a snapshot that names none, as those of 0.1.0 do not.
    """
    facts, data = snapshot
    system = System.from_options(Options(**{"units": units, **facts["options"]}))
    system.t = facts["t"]
    fields, motion = NUMBER_FIELDS_IN[system.dimensions], MOTION_IN[system.dimensions]
    bodies = whole_number("bodies", facts["bodies"], 0, MOST_MASSIVE + MOST_MASSLESS)
    grains, *frame = facts["dust"] if "dust" in facts else [facts.get("grains", 0)]
    grains, kind = whole_number("grains", grains, 0, MOST_GRAINS), np.dtype(np.float32 if frame else np.float64)
    if len(data) != bodies * (8 * len(fields) + 2) + grains * (kind.itemsize * len(motion) + 1):
        raise InputError(_("Its bodies are cut short."))
    columns = np.frombuffer(data, np.float64, len(fields) * bodies).reshape(len(fields), bodies)
    dust = np.frombuffer(data, kind, len(motion) * grains, columns.nbytes).reshape(len(motion), grains)
    flags, tints, dust_tints = np.split(
        np.frombuffer(data, np.uint8)[columns.nbytes + dust.nbytes :], [bodies, 2 * bodies]
    )
    names = [""] * bodies
    for row, name in facts["names"]:
        names[whole_number("row", row, 0, bodies - 1)] = name
    if bodies:
        given = dict(zip(fields, columns, strict=True))
        system.add(**given, name=names if facts["names"] else "", pinned=flags & PINNED > 0, pulls=flags & PULLS > 0)
        system.shards = flags & SHARD > 0
    if grains:
        system.add_dust(**dict(zip(motion, _from_float32(dust, frame) if frame else dust, strict=True)))
    system.forces = forces.from_list(facts.get("forces", []))
    return system, tints, dust_tints


def _from_float32(dust: np.ndarray, frame: list[Any]) -> np.ndarray:
    """Dust as 0.1.0 kept it."""
    origin_x, origin_y, length, speed = (number("dust", value) for value in frame)
    with np.errstate(invalid="ignore"):  # The engine refuses whatever is not a number.
        motion: np.ndarray = dust.astype(np.float64) * [[length], [length], [speed], [speed]]
    motion[:2] += [[origin_x], [origin_y]]
    return motion
