"""What a menu entry, a URL's fragment or a file asks the sandbox to open."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import hypot, sqrt
from typing import Final
from urllib.parse import unquote

import numpy as np

from ..base.wording import tidy_title
from ..links.addresses import refuse_unless_for
from ..physics.system import System
from ..scenes.reading import File
from ..scenes.scene import Scene
from . import snapshot
from .built_in import built_in as built_in
from .built_in import named_in
from .document import LINK, Document, Limits, decode
from .menu import FROM_A_FILE, extent, natural_pace
from .run import Run
from .settings import CENTRE, RANGES, Settings
from .tints import MOST_MAJOR_BODIES, first_tints

TILT_DEG: Final = 50.0
SPAN_PER_REACH: Final = 2.3  # For a system that came with no camera.


def at_address(fragment: str, limits: Limits = LINK) -> Run:
    if run := named_in(fragment):
        return run
    refuse_unless_for("Sandbox", fragment)
    return Run(decode(unquote(fragment), limits))


def run_of(system: System, files: Sequence[File]) -> Run:
    """Titled after its files."""
    stems = (re.sub(r"\.\w+$", "", name.replace("\\", "/").rpartition("/")[2]) for name, _data in files)
    return Run(framed(system, tidy_title(", ".join(stems))))


def framed(system: System, title: str, key: str = "") -> Document:
    """With a camera and a pace that suit a system whose ids are its rows."""
    centre = system.centre_of_mass()
    reach = _clamped("span", _apocentre(system) or FROM_A_FILE.reach)
    scene = FROM_A_FILE._replace(reach=min(reach, 1e59), pace=_pace(system))
    drifts = hypot(centre.vx, centre.vy) * scene.pace * 60 > reach and not system.pinned.any()
    camera = {"follow": (CENTRE,)} if drifts else {"x": centre.x, "y": centre.y}
    mass = float(f"{1e-3 * float(system.m.max(initial=0)) or 1:.0e}")
    settings = replace(Settings(title, SPAN_PER_REACH * reach, mass=mass), **camera)
    tilt = TILT_DEG if system.dimensions == 3 else 0.0
    return replace(document_for(system, key, scene), settings=replace(settings, tilt=tilt))


def document_for(system: System, key: str, scene: Scene) -> Document:
    """For a system whose ids are its rows."""
    taken = snapshot.take(system, system.options, *first_tints(system))
    taken.facts.update(pace=scene.pace, reach=scene.reach)
    return Document(key, taken)


def _pace(system: System) -> float:
    """A cluster turns under all of its mass, and so faster than its heaviest body alone would make it."""
    pace, heaviest = natural_pace(system), float(system.m.max(initial=0))
    return pace / sqrt(float(system.m.sum()) / heaviest if heaviest else 1.0) if pace else FROM_A_FILE.pace


def _apocentre(system: System) -> float:
    """How far the bodies reach, allowing for any that start at the near end of a long orbit."""
    if len(system) > MOST_MAJOR_BODIES or len(system.dust) > len(system):
        dust = np.hypot(system.dust.x - system.centre_of_mass().x, system.dust.y - system.centre_of_mass().y)
        return max(extent(system, 0.95), float(np.sort(dust)[len(dust) * 19 // 20]) if len(dust) else 0.0)
    size = extent(system, 1.0)
    heaviest = int(system.m.argmax()) if len(system) else 0
    if len(system) < 2 or not system.G * system.m[heaviest] > 0.8 * system.G * system.m.sum():
        return 1.2 * size
    others = [
        body
        for body in range(len(system))
        if hypot(system.x[body] - system.x[heaviest], system.y[body] - system.y[heaviest]) > 1e-50
    ]
    return max(
        [size, *(orbit.farthest for orbit in (system.elements(body, heaviest) for body in others) if orbit.e < 0.9999)]
    )


def _clamped(name: str, value: float) -> float:
    return float(min(max(value, RANGES[name][0]), RANGES[name][1] / 3))
