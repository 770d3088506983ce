"""Compiles the kernels' C++ again, for another system."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..cache import cached
from .build import FLAGS, LINKERS, TARGETS, ZIG, compiled_units
from .lowering import EXPORTED

LIBRARY = "kernels-native.so"  # On every system: ctypes loads it by its path.
EXPORTED_ON_WINDOWS = 'extern "C" __declspec(dllexport)'


def library_for(triple: str) -> Path:
    import pythran  # Slow to import, and seldom needed.

    target = ["-target", triple, *TARGETS["native"]]

    def compile_unit(unit: Path, folder: Path) -> None:
        source = (unit / "unit.cpp").read_text()
        source = source.replace(EXPORTED, EXPORTED_ON_WINDOWS) if "windows" in triple else source
        (folder / "unit.cpp").write_text(source)
        command = [*ZIG, "c++", *FLAGS, *target, f"-I{pythran.get_include()}", "-c", "unit.cpp", "-o", "unit.o"]
        subprocess.run(command, cwd=folder, check=True)

    def object_of(name: str, unit: Path) -> Path:
        return cached(f"Cross-compiling {name} for {triple}", [unit.name], partial(compile_unit, unit)) / "unit.o"

    units = compiled_units()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(object_of, units, units.values()))

    def link(folder: Path) -> None:
        subprocess.run([*ZIG, *LINKERS["native"], *target, *objects, "-o", LIBRARY], cwd=folder, check=True)

    return cached(f"Linking for {triple}", [Path(__file__), *objects], link) / LIBRARY
