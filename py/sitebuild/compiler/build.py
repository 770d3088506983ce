"""Compiles the kernels: Python to C++ by Pythran, then to WebAssembly and to this computer by zig."""

import importlib
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from types import FunctionType

from chromatic_orbits.backend import source_stamp

from ..cache import cached
from ..paths import PACKAGE, ROOT
from .lowering import EXPORTED, glue, lower

ZIG = [sys.executable, "-m", "ziglang"]
# No fast-math and no fused multiply-add: the source alone defines the bits.
FLAGS = ["-std=c++17", "-O3", "-DNDEBUG", "-g0", "-fPIC", "-fvisibility=hidden", "-w"]
FLAGS += ["-fno-math-errno", "-ffp-contract=off", "-fopenmp-simd"]
# LLVM underrates two-lane SIMD, and would not inline the unrolled expansions, whose unused results then cost time.
FLAGS += ["-mllvm", "-slp-threshold=-6", "-mllvm", "-inline-threshold=800"]
TARGETS = {"wasm": ["-target", "wasm32-wasi", "-msimd128"], "native": ["-mcpu=baseline"]}
LINKERS = {
    "wasm": ["wasm-ld", "-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-all"],
    "native": ["cc", "-shared", "-s"],
}
INCLUDES = "#include <pythonic/core.hpp>\n#include <pythonic/types/ndarray.hpp>\n"
RECIPE = [Path(__file__), ROOT / "requirements.txt"]


def build_kernels() -> None:
    """Put both libraries in the package, where `backend` looks for them."""
    units = [unit for path in sorted((PACKAGE / "kernels").rglob("[!_]*.py")) if (unit := compile_module(path))]
    stamp = f"{EXPORTED} void {source_stamp()}() {{}}"
    units.append(cached("Stamping kernels", [stamp, *RECIPE], partial(compile_cpp, stamp, [])))
    libraries = cached("Linking kernels", [unit.name for unit in units], partial(link, units))
    for library in libraries.iterdir():
        (PACKAGE / library.name).unlink(missing_ok=True)  # Writing over it would crash a process that has it loaded.
        shutil.copy(library, PACKAGE)


def compile_module(path: Path) -> Path | None:
    name, module = path.stem, importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    functions = [value for value in vars(module).values() if isinstance(value, FunctionType)]
    entries = [each for each in functions if each.__module__ == module.__name__ and "symbol" in vars(each)]
    if not entries:
        return None
    source, wrappers = lower(entries), glue(name, entries)

    def make(folder: Path) -> None:
        import pythran  # Slow to import, and seldom needed.

        # Kernels never index from the end, so Pythran need not test each index for it.
        pythran.backend.CxxFunction.all_positive = lambda *_: True
        translated, _ = pythran.generate_cxx(name, source, optimizations=["pythran.transformations.FalsePolymorphism"])
        compile_cpp(f"{INCLUDES}{translated}\n{wrappers}", [f"-I{pythran.get_include()}"], folder)

    return cached(f"Compiling {name}", [source, wrappers, *RECIPE], make)


def compile_cpp(source: str, options: list[str], folder: Path) -> None:
    (folder / "unit.cpp").write_text(source)
    command = [*ZIG, "c++", *FLAGS, *options, "-c", "unit.cpp"]
    with ThreadPoolExecutor() as pool:
        commands = [[*command, *flags, "-o", f"{target}.o"] for target, flags in TARGETS.items()]
        list(pool.map(partial(subprocess.run, cwd=folder, check=True), commands))


def link(units: list[Path], folder: Path) -> None:
    for target, linker in LINKERS.items():
        objects = [str(unit / f"{target}.o") for unit in units]
        subprocess.run([*ZIG, *linker, *objects, "-o", f"kernels-{target}.so"], cwd=folder, check=True)


if __name__ == "__main__":
    build_kernels()
