"""Compiles the kernels: Python to C++ by Pythran, then to WebAssembly and to this computer by zig."""

import importlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path
from types import FunctionType, ModuleType

from chromatic_orbits.backend import in_space, source_stamp

from ..cache import cached
from ..paths import PACKAGE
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
RECIPE = [repr((FLAGS, TARGETS, LINKERS, INCLUDES)), version("pythran"), version("ziglang")]
STUDIO_UNITS = {"leapfrog", "merge", "remove"}  # With the drawing kernels, all that the studio waits for.


def build_kernels() -> None:
    """Put the libraries in the package, where `backend` looks for them."""
    units = compiled_units()
    libraries = cached(
        "Linking kernels", [Path(__file__), *(unit.name for unit in units.values())], partial(link, units)
    )
    for library in libraries.iterdir():
        (PACKAGE / library.name).unlink(missing_ok=True)  # Writing over it would crash a process that has it loaded.
        shutil.copy(library, PACKAGE)


def compiled_units() -> dict[str, Path]:
    """A folder for each, with its C++ as unit.cpp and an object file for each of `TARGETS`."""
    units = {name: unit for name, module in kernel_modules() if (unit := compile_module(name, module))}
    stamp = f"{EXPORTED} void {source_stamp()}() {{}}"
    return units | {"stamp": cached("Stamping kernels", [stamp, *RECIPE], partial(compile_cpp, stamp, []))}


def kernel_modules() -> Iterator[tuple[str, ModuleType]]:
    for path in sorted((PACKAGE / "kernels").rglob("[!_]*.py")):
        module = importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        yield path.stem, module
        if path.parent.name != "drawing":
            yield f"{path.stem}_3d", in_space(module)


def compile_module(name: str, module: ModuleType) -> Path | None:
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


def link(units: dict[str, Path], folder: Path) -> None:
    first = {name for name in units if name in STUDIO_UNITS or (PACKAGE / "kernels/drawing" / f"{name}.py").exists()}
    contents = {"native": units.keys(), "wasm": first, "wasm-rooms": units.keys() - first}
    for library, names in contents.items():
        target = library.partition("-")[0]
        objects = [str(units[name] / f"{target}.o") for name in sorted(names)]
        subprocess.run([*ZIG, *LINKERS[target], *objects, "-o", f"kernels-{library}.so"], cwd=folder, check=True)


if __name__ == "__main__":
    build_kernels()
