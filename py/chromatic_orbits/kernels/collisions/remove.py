"""Takes bodies out of a table, and logs how those lost in collisions ended."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..types import Floats, Ints, entry

LOG_ENTRY: Final = 6  # A step, the ids of a lost body and of its survivor, and the lost one's x, y and z.


@dataclass(frozen=True)
class MergeLog:
    G: float
    length: Ints  # One number: how many entries there are.
    scratch: Ints  # Two numbers a row.
    entries: Floats
    columns: Floats  # The whole table, with its spare rows.
    id: Floats  # Two of those columns.
    pulls: Floats


@entry
def close_gaps(columns: Floats, capacity: int, count: int, gone: Ints, losses: int) -> None:
    """Remove the first few rows of `gone`, which is in order, from columns that lie end to end."""
    for column in range(len(columns) // capacity):
        base = column * capacity
        for k in range(losses):
            end = int(gone[k + 1]) if k + 1 < losses else count
            for place in range(base + gone[k] - k, base + end - k - 1):
                columns[place] = columns[place + k + 1]


@entry
def remove_merged(bodies: Bodies, merge_log: MergeLog, group: Ints, lost: Ints, losses: int, step: int) -> None:
    """Remove lost rows, for each of which `group` gives a survivor."""
    for k in range(losses):
        row, survivor = lost[k], group[lost[k]]
        at = int(merge_log.length[0] + k) * LOG_ENTRY
        merge_log.entries[at] = step
        merge_log.entries[at + 1], merge_log.entries[at + 2] = merge_log.id[row], merge_log.id[survivor]
        merge_log.entries[at + 3], merge_log.entries[at + 4] = bodies.x[row], bodies.y[row]
        merge_log.entries[at + 5] = bodies.z[row]
        bodies.gm[survivor] = merge_log.G * bodies.m[survivor] * merge_log.pulls[survivor]
    merge_log.length[0] += losses
    close_gaps(merge_log.columns, len(merge_log.id), bodies.count, lost, losses)
