"""A system from the JSON of a scene file. docs/scene-files.md gives the format."""

import warnings
from contextlib import suppress
from typing import Any, Final

import numpy as np

from ..base.errors import InputError, quoted
from ..base.language import _
from ..base.numerals import parse_number
from ..physics import forces
from ..physics.fields import NUMBER_FIELDS_IN, SPACE_FIELDS
from ..physics.integrators.choice import needs_softening, softening_for
from ..physics.options import Options
from ..physics.saving import OPTIONAL
from ..physics.system import System
from ..physics.table import MOTION, MOTION_IN
from ..physics.validation import MEANINGS, body_name, number, numbers
from .readers.headings import REQUIRED
from .readers.table import require_few_enough

VERSIONS: Final = (1, 2)  # A file says 2 only if a reader of version 1 would misread it.


def from_dict(scene: Any) -> System:
    system, notes = read_dict(scene)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return system


def read_dict(scene: Any) -> tuple[System, list[str]]:
    """With a note on any softening that it was given."""
    if not isinstance(scene, dict) or not isinstance(scene.get("bodies"), list):
        example = '{"G": 1, "bodies": [{"m": 1, "x": 0, …}]}'
        raise InputError(_("This is not a scene: it should look like {example}.").format(example=example))
    if (version := scene.get("version", 1)) not in VERSIONS:
        message = _("The scene's version is {version}, and this program reads versions 1 and 2.")
        raise InputError(message.format(version=quoted(version)))
    require_few_enough(len(scene["bodies"]))
    settings = settings_in(scene)
    for key in settings.keys() & {"units", "epoch"} if version == 1 else ():
        try:
            Options(**{key: settings[key]})
        except InputError:  # Version 1 let a file have any other key, with anything in it.
            del settings[key]
    t = settings.pop("t", 0.0)
    if (dust := scene.get("dust")) and not (isinstance(dust, dict) and all(field in dust for field in MOTION)):
        raise InputError(_('"dust" must hold four lists of numbers: "x", "y", "vx" and "vy".'))
    grains = {field: numbers(field, dust[field]) for field in MOTION_IN[3] if field in dust} if dust else {}
    if _leaves_the_plane(grains):
        settings.setdefault("dimensions", 3)
    system = system_of({field: _column(scene["bodies"], field) for field in (*REQUIRED, *OPTIONAL)}, settings)
    system.t = t
    if grains:
        system.add_dust(**grains)
    if "forces" in scene:
        system.forces = forces.from_list(scene["forces"])
    return system, soften_a_crowd(system) if version == 1 else []


def settings_in(scene: dict[str, Any]) -> dict[str, Any]:
    settings = {key: scene[key] for key in (*Options.__annotations__, "t") if key in scene}
    for key in settings.keys() & {"G", "softening", "dt", "t"}:
        settings[key] = parse_number(settings[key], key) if isinstance(settings[key], str) else settings[key]
    return settings


def system_of(columns: dict[str, Any], settings: dict[str, Any]) -> System:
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


def soften_a_crowd(system: System) -> list[str]:
    """Version 1 and tables promised that any crowd would run. Return a note if this one needed help."""
    if not needs_softening(system._state):
        return []
    system.softening = softening_for(system._state)
    message = _("So many bodies pull that they need a softening, and the file gives none. It is now {softening:g}.")
    return [message.format(softening=system.softening)]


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
            raise InputError(_("Body {number}: {cause}").format(number=place + 1, cause=error)) from None
    return values


def _field_of(body: Any, field: str) -> Any:
    if not isinstance(body, dict):
        message = _("it is {value}; each body should look like {example}.")
        raise InputError(message.format(value=quoted(body), example='{"m": 1, "x": 0, …}'))
    if field in OPTIONAL and body.get(field) is None:
        return OPTIONAL[field]
    if field not in body:
        message = _('"{field}" is missing. Each body needs {needed}.')
        raise InputError(message.format(field=field, needed=", ".join(REQUIRED)))
    return _checked_field(field, body[field])


def _checked_field(field: str, value: Any) -> Any:
    if field == "name":
        return body_name(value)
    if field in ("pinned", "pulls", "shard"):
        if not isinstance(value, bool):
            message = _("{field} is {value}; it must be true or false.")
            raise InputError(message.format(field=field, value=quoted(value)))
        return value
    return number(field, parse_number(value, MEANINGS.get(field, field)) if isinstance(value, str) else value)
