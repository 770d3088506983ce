"""Real systems and periodic orbits, from the starting values in published.json."""

import json
from functools import partial
from os.path import dirname, join
from typing import Any, Final

from ..base.language import _
from ..physics.system import System
from .scene import Scene
from .scene_json import from_dict

TRANSLATED: Final = ("title", "group", "watch", "caveat")

with open(join(dirname(__file__), "published.json"), encoding="utf-8") as _file:  # noqa: PTH118, PTH120, PTH123
    _ENTRIES: Final[dict[str, dict[str, Any]]] = json.load(_file)


def published_system(key: str) -> System:
    return from_dict(_ENTRIES[key])


def _scene(key: str) -> Scene:
    fields = _ENTRIES[key]["scene"]
    translated = {name: _(fields[name]) for name in TRANSLATED if name in fields}
    return Scene(partial(published_system, key), **fields | translated)


PUBLISHED: Final = {key: _scene(key) for key, entry in _ENTRIES.items() if "scene" in entry}
