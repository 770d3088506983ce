"""Scene files. docs/scene-files.md gives the format."""

import json
import warnings
from contextlib import suppress
from os import PathLike
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.file_kinds import is_png
from ..base.numerals import parse_number
from ..base.records import differences
from ..physics import forces
from ..physics.editing import NUMBER_FIELDS_IN, SPACE_FIELDS
from ..physics.integrators.choice import needs_softening, softening_for
from ..physics.options import Options
from ..physics.system import System
from ..physics.table import MOTION, MOTION_IN
from ..physics.validation import numbers
from .tables import REQUIRED, bodies_from_csv, checked_field, require_few_enough

VERSIONS: Final = (1, 2)  # A file says 2 only if a reader of version 1 would misread it.
LARGEST_FILE: Final = 100_000_000  # Bytes. A scene at every limit takes about half of this.
# In JSON, where a few bytes of text can become a hundred in memory. A scene at every limit has half as many, or fewer.
MOST_MARKS: Final = {"values": (",", 8_000_000), "lists and objects": ("[{", 2_000_000)}
OPTIONAL: Final = {"radius": 0.0, "name": "", "pinned": False, "pulls": True, "shard": False, "z": 0.0, "vz": 0.0}


def load(path: str | PathLike[str]) -> System:
    """Open a scene file, or a table of bodies."""
    return read_scene(read_file(path), str(path))


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is not shipped to the browser.)
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error.strerror}.") from None


def read_scene(data: bytes, filename: str = "") -> System:
    """A new system from the bytes of a JSON or CSV file. The name only helps to tell which it is."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"The file is over {LARGEST_FILE // 10**6} MB, which is the limit. Is it really a scene?")
    if is_png(data):
        raise InputError("This is a PNG picture, not a scene or a table. Open a poster on a page, or with `plot`.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text. Save it as JSON or as CSV UTF-8, and open that.") from None
    if not text.strip():
        raise InputError("The file is empty. It should hold a scene as JSON, or a table of bodies as CSV.")
    name = filename.lower()
    if name.endswith(".json") or (text.lstrip()[0] in "{[" and not name.endswith(".csv")):
        return from_dict(_parsed(text))
    return _softened(_system_of(bodies_from_csv(text), {}))


def write_scene(system: System) -> str:
    """JSON with one body to a line. Reading it back gives the same numbers to the last bit."""
    if system.extra_force:
        warnings.warn("A scene file cannot hold extra_force. Set it again after loading.", stacklevel=2)
    parts = []
    for key, value in to_dict(system).items():
        rows = ",".join(f"\n    {json.dumps(body)}" for body in value) if key == "bodies" else ""
        parts.append(f'  "{key}": ' + (f"[{rows}\n  ]" if rows else json.dumps(value)))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def to_dict(system: System) -> dict[str, Any]:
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


def from_dict(scene: Any) -> System:
    if not isinstance(scene, dict) or not isinstance(scene.get("bodies"), list):
        raise InputError('This is not a scene: it should look like {"G": 1, "bodies": [{"m": 1, "x": 0, …}]}.')
    if (version := scene.get("version", 1)) not in VERSIONS:
        raise InputError(f"The scene's version is {quoted(version)}, and this program reads versions 1 and 2.")
    require_few_enough(len(scene["bodies"]))
    settings = {key: scene[key] for key in (*Options.__annotations__, "t") if key in scene}
    for key in settings.keys() & {"G", "softening", "dt", "t"}:
        settings[key] = parse_number(settings[key], key) if isinstance(settings[key], str) else settings[key]
    t = settings.pop("t", 0.0)
    if (dust := scene.get("dust")) and not (isinstance(dust, dict) and all(field in dust for field in MOTION)):
        raise InputError('"dust" must hold four lists of numbers: "x", "y", "vx" and "vy".')
    grains = {field: numbers(field, dust[field]) for field in MOTION_IN[3] if field in dust} if dust else {}
    if _leaves_the_plane(grains):
        settings.setdefault("dimensions", 3)
    system = _system_of({field: _column(scene["bodies"], field) for field in (*REQUIRED, *OPTIONAL)}, settings)
    system.t = t
    if grains:
        system.add_dust(**grains)
    if "forces" in scene:
        system.forces = forces.from_list(scene["forces"])
    return _softened(system) if version == 1 else system


def _system_of(columns: dict[str, Any], settings: dict[str, Any]) -> System:
    """In space if any body is, unless the settings say otherwise."""
    system = System(dimensions=3 if _leaves_the_plane(columns) else 2)
    system.configure(**settings)
    shards = columns.pop("shard", False)
    if len(columns["m"]):
        system.add(**columns)
        system.shards = shards
    return system


def _leaves_the_plane(columns: dict[str, Any]) -> bool:
    return any(np.any(columns.get(field, 0)) for field in SPACE_FIELDS)


def _softened(system: System) -> System:
    """Version 1 and tables promised that any crowd would run."""
    if needs_softening(system._state):
        system.softening = softening_for(system._state)
        warnings.warn(
            f"So many bodies pull that they need a softening, and the file gives none. It is now {system.softening:g}.",
            stacklevel=4,
        )
    return system


def _column(bodies: list[Any], field: str) -> Any:
    """Checked all at once if it is plain, and otherwise body by body, so that a fault can be placed."""
    usual = OPTIONAL.get(field)
    values = [body.get(field, usual) if isinstance(body, dict) else None for body in bodies]
    kinds = set(map(type, values))
    with suppress(InputError):
        if field in NUMBER_FIELDS_IN[3] and kinds <= {float, int}:
            return numbers(field, values)
    if (isinstance(usual, bool) and kinds == {bool}) or (field == "name" and values.count("") == len(values)):
        return values
    for place, body in enumerate(bodies):
        try:
            values[place] = _field_of(body, field)
        except InputError as error:
            raise InputError(f"Body {place + 1}: {error}") from None
    return values


def _field_of(body: Any, field: str) -> Any:
    if not isinstance(body, dict):
        raise InputError(f'it is {quoted(body)}; each body should look like {{"m": 1, "x": 0, …}}.')
    if field in OPTIONAL and body.get(field) is None:
        return OPTIONAL[field]
    if field not in body:
        raise InputError(f'"{field}" is missing. Each body needs {", ".join(REQUIRED)}.')
    return checked_field(field, body[field])


def _parsed(text: str) -> Any:
    for what, (marks, most) in MOST_MARKS.items():
        if sum(map(text.count, marks)) > most:
            raise InputError(f"The JSON holds over {most:,} {what}, far more than the largest scene. Use fewer bodies.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is damaged at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or holds a number too long, to be a scene.") from None
