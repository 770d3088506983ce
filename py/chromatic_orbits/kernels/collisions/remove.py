"""Takes bodies out of a table, and notes how those lost in collisions ended."""

from dataclasses import dataclass
from typing import Final

from ..bodies import Bodies
from ..types import Floats, Ints, entry

NOTE: Final = 5  # A step, the ids of a lost body and of its survivor, and the lost one's x and y.


@dataclass(frozen=True)
class Ledger:
    G: float
    noted: Ints  # One number: how many notes there are.
    scratch: Ints  # Two numbers a row.
    notes: Floats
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
def strike_off(bodies: Bodies, ledger: Ledger, group: Ints, lost: Ints, losses: int, step: int) -> None:
    """Remove lost rows, for each of which `group` gives a survivor."""
    for k in range(losses):
        row, survivor = lost[k], group[lost[k]]
        at = int(ledger.noted[0] + k) * NOTE
        ledger.notes[at] = step
        ledger.notes[at + 1], ledger.notes[at + 2] = ledger.id[row], ledger.id[survivor]
        ledger.notes[at + 3], ledger.notes[at + 4] = bodies.x[row], bodies.y[row]
        bodies.gm[survivor] = ledger.G * bodies.m[survivor] * ledger.pulls[survivor]
    ledger.noted[0] += losses
    close_gaps(ledger.columns, len(ledger.id), bodies.count, lost, losses)
