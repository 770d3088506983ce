"""JSON that other programs write: a list of bodies, bodies by name, or a list for each quantity."""

import re
from collections.abc import Iterator
from typing import Any, Final

from ...base.errors import InputError
from ...base.language import _
from .headings import REQUIRED, heading_of, meanings, missing_from
from .table import Table, require_few_enough

MOST_KEYS: Final = 200
_VECTOR: Final = re.compile(
    r"(?:initial[\s_]?)?(?:(?P<place>positions?|pos|location|coordinates|coords|[rxp])|velocity|velocities|vel|v)0?"
    r"(?:[\s_(\[]+(?P<unit>.*?)[)\]]?)?",
    re.IGNORECASE,
)


def table_in(document: Any) -> tuple[Table, dict[str, Any]] | None:
    """With the keys that hold no bodies. None for a scene file, and for what holds no bodies at all."""
    listed = document.get("bodies") if isinstance(document, dict) else None
    if isinstance(listed, list) and (not listed or not isinstance(listed[0], dict) or listed[0].keys() >= {*REQUIRED}):
        return None
    bodies, rest = _bodies_in(document, depth=3)
    require_few_enough(len(bodies))
    flat = [dict(_cells(body)) if isinstance(body, dict) else {} for body in bodies]
    headings = list(dict.fromkeys(heading for body in flat for heading in body))
    if len(headings) > MOST_KEYS:
        raise InputError(_("The bodies have over {most} different keys, which is the limit.").format(most=MOST_KEYS))
    if len(missing_from(meanings(headings))) > 3:
        return None

    def place(row: int, column: int) -> str:
        return _("Body {number}, {key}").format(number=row, key=headings[column][:40])

    def rows() -> Iterator[tuple[int, list[str]]]:
        return ((number, [body.get(heading, "") for heading in headings]) for number, body in enumerate(flat, 1))

    return Table(_("A list of bodies in JSON"), headings, rows, place), rest


def _bodies_in(value: Any, depth: int) -> tuple[list[Any], dict[str, Any]]:
    if isinstance(value, list):
        return (value if value and _is_body(value[0]) else []), {}
    if not isinstance(value, dict) or not depth:
        return [], {}
    if count := max((len(each) for key, each in value.items() if isinstance(each, list) and _is_mass(key)), default=0):
        require_few_enough(count)
        lists = {key: each for key, each in value.items() if isinstance(each, list) and len(each) == count}
        bodies = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
        return bodies, {key: each for key, each in value.items() if key not in lists}
    bodies, rest = [], dict[str, Any]()
    for key, each in value.items():
        alone = _is_body(each) and key.lower() != "units"
        found, more = (
            ([each if _has_name(each) else {"name": key, **each}], {}) if alone else _bodies_in(each, depth - 1)
        )
        bodies += found
        rest |= more if found else {key: each}
    return bodies, rest


def _is_mass(key: str) -> bool:
    return heading_of(key).field in ("m", "gm")


def _is_body(value: Any) -> bool:
    if not isinstance(value, dict) or any(_is_mass(key) and isinstance(each, list) for key, each in value.items()):
        return False
    return any(heading_of(key).field in ("m", "gm", "x", "a") or _VECTOR.fullmatch(key) for key in value)


def _has_name(body: dict[str, Any]) -> bool:
    return any(heading_of(key).field == "name" for key in body)


def _cells(body: dict[str, Any], nested: bool = False) -> Iterator[tuple[str, str]]:
    for key, value in body.items():
        unit = ""
        if isinstance(value, dict) and "value" in value:
            unit, value = str(value.get("unit", value.get("units", ""))), value["value"]
        if not isinstance(value, list | dict):
            yield f"{key} ({unit})" if unit else key, "" if value is None else str(value)
        elif (vector := _VECTOR.fullmatch(key)) and (parts := _components(value)):
            unit = unit or vector["unit"] or (str(value.get("unit", "")) if isinstance(value, dict) else "")
            for axis, part in parts.items():
                name = axis if vector["place"] else f"v{axis}"
                yield f"{name} ({heading_of(f'{name}_{unit}').unit or unit})" if unit else name, str(part)
        elif isinstance(value, dict) and not nested and _is_body(value):
            yield from _cells(value, nested=True)
        else:
            yield key, "…"


def _components(vector: list[Any] | dict[str, Any]) -> dict[str, Any]:
    if isinstance(vector, list):
        return dict(zip("xyz", vector, strict=False)) if len(vector) in (2, 3) else {}
    return {key[-1].lower(): part for key, part in vector.items() if re.fullmatch("v?[xyz]", key, re.IGNORECASE)}
