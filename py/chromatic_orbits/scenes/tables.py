"""Trajectories and energy as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any, Final

from ..physics.table import MOTION_IN
from ..physics.trajectory import Trajectory
from ..physics.units import KIND_OF, Units

FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")


def trajectory_csv(trajectory: Trajectory) -> bytes:
    """One row for each body at each time. With units it has the masses too, which is all that it needs to be opened."""
    units, bodies = trajectory.units, list(zip(trajectory.ids.tolist(), map(_as_text, trajectory.names), strict=True))
    names = [*MOTION_IN[trajectory.dimensions], *(["m"] if units and trajectory.m is not None else [])]
    columns = [getattr(trajectory, name) for name in names]
    rows = (
        (t, *body, *motion)
        for k, t in enumerate(trajectory.t.tolist())
        for body, *motion in zip(bodies, *(column[k].tolist() for column in columns), strict=True)
        if not isnan(motion[0])
    )
    return _written([_headed(name, KIND_OF.get(name), units) for name in ("t", "id", "name", *names)], rows)


def energy_csv(trajectory: Trajectory) -> bytes:
    kinds = {"t": "time", "kinetic": "energy", "potential": "energy", "total": "energy"}
    columns = (trajectory.t, trajectory.kinetic, trajectory.potential, trajectory.energy)
    header = [_headed(name, kind, trajectory.units) for name, kind in kinds.items()]
    return _written(header, zip(*(column.tolist() for column in columns), strict=True))


def _headed(name: str, kind: str | None, units: Units | None) -> str:
    return f"{name} ({units.symbol(kind)})" if units and kind else name


def _as_text(text: str) -> str:
    """A spreadsheet would run some names as formulas."""
    return f"'{text}" if text.lstrip(" ").startswith(FORMULA_STARTS) else text


def _written(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(header)
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")  # Without the mark, Excel garbles accents.
