"""A system as a scene file. docs/scene-files.md gives the format."""

import json
import warnings
from typing import TYPE_CHECKING, Any, Final

from ..base.records import differences
from . import forces
from .editing import NUMBER_FIELDS_IN
from .integrators.choice import needs_softening
from .table import MOTION_IN

if TYPE_CHECKING:
    from .system import System

OPTIONAL: Final = {"radius": 0.0, "name": "", "pinned": False, "pulls": True, "shard": False, "z": 0.0, "vz": 0.0}


def write_scene(system: "System") -> str:
    """JSON with one body to a line. Reading it back gives the same numbers to the last bit."""
    if system.extra_force:
        warnings.warn("A scene file cannot hold extra_force. Set it again after loading.", stacklevel=2)
    parts = []
    for key, value in to_dict(system).items():
        rows = ",".join(f"\n    {json.dumps(body)}" for body in value) if key == "bodies" else ""
        parts.append(f'  "{key}": ' + (f"[{rows}\n  ]" if rows else json.dumps(value)))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def to_dict(system: "System") -> dict[str, Any]:
    names, options = system.names, {"G": system.G, **differences(system.options)}
    columns = {field: getattr(system, field).tolist() for field in (*NUMBER_FIELDS_IN[3], "pinned", "pulls")}
    columns["shard"], motion = system.shards.tolist(), MOTION_IN[system.dimensions]
    columns["name"] = [names.get(body, "") for body in system.ids.tolist()]
    fields = ["name", "m", *motion, "radius", "pinned", "pulls", "shard"]
    bodies = [
        {field: value for field, value in zip(fields, row, strict=True) if value != OPTIONAL.get(field)}
        for row in zip(*(columns[field] for field in fields), strict=True)
    ]
    dust = {"dust": {field: getattr(system.dust, field).tolist() for field in motion}} if system.dust else {}
    acting = {"forces": forces.to_list(system.forces, system.row)} if system.forces else {}
    newer = system.dimensions == 3 or acting or system.integrator == "hermite" or needs_softening(system._state)
    return {"version": 2 if newer else 1, "t": system.t, **options, **acting, "bodies": bodies, **dust}
