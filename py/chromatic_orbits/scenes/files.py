"""Scene files. docs/scene-files.md gives the format."""

import json
from contextlib import suppress
from os import PathLike
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..base.file_kinds import is_png
from ..base.numerals import parse_number
from ..base.records import differences
from ..physics.editing import NUMBER_FIELDS
from ..physics.options import Options
from ..physics.system import System
from ..physics.table import MOTION
from ..physics.validation import numbers
from .tables import REQUIRED, bodies_from_csv, checked_field, require_few_enough

VERSION: Final = 1
LARGEST_FILE: Final = 100_000_000  # Bytes. A scene at every limit takes about half of this.
# In JSON, where a few bytes of text can become a hundred in memory. A scene at every limit has half as many, or fewer.
MOST_MARKS: Final = {"values": (",", 8_000_000), "lists and objects": ("[{", 2_000_000)}
OPTIONAL: Final = {"radius": 0.0, "name": "", "pinned": False, "pulls": True}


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
    system = System()
    system.add(**bodies_from_csv(text))
    return system


def write_scene(system: System) -> str:
    """JSON with one body to a line. Reading it back gives the same numbers to the last bit."""
    parts = []
    for key, value in to_dict(system).items():
        rows = ",".join(f"\n    {json.dumps(body)}" for body in value) if key == "bodies" else ""
        parts.append(f'  "{key}": ' + (f"[{rows}\n  ]" if rows else json.dumps(value)))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def to_dict(system: System) -> dict[str, Any]:
    names, options = system.names, {"G": system.G, **differences(system.options)}
    columns = {field: getattr(system, field).tolist() for field in (*NUMBER_FIELDS, "pinned", "pulls")}
    columns["name"] = [names.get(body, "") for body in system.ids.tolist()]
    fields = ["name", *REQUIRED, "radius", "pinned", "pulls"]
    bodies = [
        {field: value for field, value in zip(fields, row, strict=True) if value != OPTIONAL.get(field)}
        for row in zip(*(columns[field] for field in fields), strict=True)
    ]
    dust = {"dust": {field: getattr(system.dust, field).tolist() for field in MOTION}} if system.dust else {}
    return {"version": VERSION, "t": system.t, **options, "bodies": bodies, **dust}


def from_dict(scene: Any) -> System:
    if not isinstance(scene, dict) or not isinstance(scene.get("bodies"), list):
        raise InputError('This is not a scene: it should look like {"G": 1, "bodies": [{"m": 1, "x": 0, …}]}.')
    if scene.get("version", VERSION) != VERSION:
        raise InputError(
            f"The scene's version is {quoted(scene['version'])}, and this program reads version {VERSION}."
        )
    require_few_enough(len(scene["bodies"]))
    settings = {key: scene[key] for key in (*Options.__annotations__, "t") if key in scene}
    for key in settings.keys() & {"G", "softening", "dt", "t"}:
        settings[key] = parse_number(settings[key], key) if isinstance(settings[key], str) else settings[key]
    t = settings.pop("t", 0.0)
    system = System(**settings)
    system.t = t
    if scene["bodies"]:
        system.add(**{field: _column(scene["bodies"], field) for field in (*REQUIRED, *OPTIONAL)})
    if dust := scene.get("dust"):
        if not isinstance(dust, dict) or not all(field in dust for field in MOTION):
            raise InputError('"dust" must hold four lists of numbers: "x", "y", "vx" and "vy".')
        system.add_dust(*(dust[field] for field in MOTION))
    return system


def _column(bodies: list[Any], field: str) -> Any:
    """Checked all at once if it is plain, and otherwise body by body, so that a fault can be placed."""
    usual = OPTIONAL.get(field)
    values = [body.get(field, usual) if isinstance(body, dict) else None for body in bodies]
    kinds = set(map(type, values))
    with suppress(InputError):
        if field in NUMBER_FIELDS and kinds <= {float, int}:
            return numbers(field, values)
    if isinstance(usual, bool) and kinds == {bool}:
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
