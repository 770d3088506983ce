"""Python for the browser: Pyodide, and the standard library, numpy and engine cut down and precompiled."""

import ast
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from chromatic_orbits.base.packet import pack

from ..cache import cached
from ..paths import NODE_MODULES, PACKAGE

HERE = Path(__file__).parent
PYODIDE = NODE_MODULES / "pyodide"
WHEEL_PINS = """
numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc
micropip==0.11.1 --hash=sha256:768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3
"""
WHEEL_PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
# Imported on first use by the libraries themselves, so a scan of our source does not find them.
LATE_IMPORTS = ["encodings.ascii", "encodings.cp437", "encodings.utf_8_sig", "pyodide.webloop", "traceback"]
HOST = PACKAGE / "hosts" / "browser.py"  # What the other hosts import need not be there at start-up.
EXAMPLES = PACKAGE / "lab" / "examples"
STDLIB = "/lib/python314.zip"
SITE_PACKAGES = "/lib/python3.14/site-packages"
RECIPE = [*sorted(HERE.glob("*.py")), HERE / "in_pyodide.mjs", PYODIDE / "package.json"]


def run_in_pyodide(script: Path, **folders: Path) -> str:
    mounts = [f"{name}={folder}" for name, folder in folders.items()]
    return subprocess.check_output(["node", HERE / "in_pyodide.mjs", script, *mounts], text=True)


def wheels() -> Path:
    """A folder with the pinned wheels, and numpy's unpacked under `unpacked`."""

    def fetch(folder: Path) -> None:
        (folder / "pins.txt").write_text(WHEEL_PINS)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, *WHEEL_PLATFORM, "-r", "pins.txt"], cwd=folder, check=True)
        shutil.unpack_archive(next(folder.glob("numpy-*.whl")), folder / "unpacked", "zip")

    return cached("Fetching numpy and micropip", [WHEEL_PINS], fetch)


def libraries() -> Path:
    """A folder with stdlib.pack and numpy.pack for start-up, and whole-stdlib.pack and whole-numpy.pack for scripts."""
    imports = engine_imports()

    def trim(folder: Path) -> None:
        precompile({"imports": imports}, folder, wheels=wheels() / "unpacked", builder=HERE)
        write_pack(folder / "stdlib.pack", {STDLIB: zipped(files_under(folder / "stdlib"))})
        write_pack(folder / "numpy.pack", installed(files_under(folder / "numpy")))
        write_pack(folder / "whole-stdlib.pack", whole_stdlib() | docstrings_of(folder, "stdlib"))
        write_pack(folder / "whole-numpy.pack", whole_numpy(folder / "numpy") | docstrings_of(folder, "numpy"))

    return cached("Trimming the Python libraries", [*imports, WHEEL_PINS, *RECIPE], trim)


def whole_stdlib() -> dict[str, bytes]:
    """With micropip, and what puts the docstrings back."""
    beside = unzipped(next(wheels().glob("micropip-*.whl")))
    beside["_docstrings/__init__.py"] = (HERE / "docstrings.py").read_bytes()
    return {STDLIB: zipped(unzipped(PYODIDE / "python_stdlib.zip"))} | installed(beside)


def whole_numpy(at_start: Path) -> dict[str, bytes]:
    """Less its tests, its build files and what start-up has."""
    files = files_under(wheels() / "unpacked")
    return installed({name: files[name] for name in files if used_at_run_time(name) and not (at_start / name).exists()})


def docstrings_of(folder: Path, library: str) -> dict[str, bytes]:
    return installed({f"_docstrings/{library}.json": (folder / f"{library}.json").read_bytes()})


def engine() -> Path:
    """A folder with our own package: engine.pack has what the studio starts with, and rooms.pack the rest."""
    kernels = PACKAGE / "kernels-wasm.so"
    data = sorted([PACKAGE / "kernels-wasm-rooms.so", *PACKAGE.rglob("*.json"), *EXAMPLES.glob("*.py")])

    def make(folder: Path) -> None:
        precompile({"folder": f"/source/{PACKAGE.name}"}, folder, source=PACKAGE.parent)
        files = files_under(folder / "engine") | {shipped_name(path): path.read_bytes() for path in [kernels, *data]}
        first = {shipped_name(kernels), *(shipped_name(path.with_suffix(".pyc")) for path in studio_sources())}
        rest = {name: files[name] for name in files if name not in first}
        write_pack(folder / "engine.pack", installed({name: files[name] for name in sorted(first)}))
        write_pack(folder / "rooms.pack", installed(rest))

    sources = sorted(PACKAGE.rglob("*.py"))
    return cached("Packing the engine", [*map(shipped_name, sources), *sources, *data, kernels, *RECIPE], make)


def shipped_name(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()


def studio_sources() -> list[Path]:
    """The files that the studio loads, found by importing it afresh."""
    script = (
        "import sys, chromatic_orbits.studio.page, chromatic_orbits.hosts\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith('chromatic_orbits'): print(module.__file__)"
    )
    paths = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True).splitlines()
    return [HOST, *(Path(path).resolve() for path in paths)]


def engine_imports() -> list[str]:
    """The outside modules that the engine imports at the top of its files, and those that they import later."""
    names = set(LATE_IMPORTS)
    for path in PACKAGE.rglob("*.py"):
        at_start = path == HOST or path.parent not in (HOST.parent, EXAMPLES)
        for node in ast.parse(path.read_text(encoding="utf-8")).body if at_start else []:
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return sorted(names)


def precompile(job: object, folder: Path, **mounts: Path) -> None:
    (folder / "job.json").write_text(json.dumps(job))
    run_in_pyodide(HERE / "precompile.py", job=folder, **mounts)


def used_at_run_time(name: str) -> bool:
    unused_folders = {"tests", "include", "f2py", "_examples", "_pyinstaller"}
    return unused_folders.isdisjoint(name.split("/")) and not name.endswith((".pyi", ".pxd", ".a"))


def files_under(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }


def installed(files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{SITE_PACKAGES}/{name}": data for name, data in files.items()}


def unzipped(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: dict[str, bytes]) -> bytes:
    """Uncompressed, and with fixed dates, so that an unchanged runtime keeps its name from one release to the next."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return out.getvalue()


def write_pack(path: Path, files: dict[str, bytes]) -> None:
    path.write_bytes(pack({"paths": list(files)}, list(files.values())))
