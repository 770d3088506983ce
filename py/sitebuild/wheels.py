"""Wheels from the site that is already built. They differ only in their kernels."""

import shutil
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from .compiler.cross import library_for
from .paths import ROOT
from .systems import SYSTEMS

WHEELS = ROOT / "wheels"


def build_wheels(systems: list[str]) -> None:
    shutil.rmtree(WHEELS, ignore_errors=True)  # An older one could be released by mistake.
    for system in systems or SYSTEMS:
        triple, tag = SYSTEMS[system]
        print(wheel_with(library_for(triple), tag, WHEELS).relative_to(ROOT), flush=True)


def wheel_with(kernels: Path, tag: str, folder: Path) -> Path:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"] |= {"kernels": str(kernels), "tag": tag}
    (wheel,) = WheelBuilder(str(ROOT), config=project).build(directory=str(folder), versions=["standard"])
    return Path(wheel)
