"""Python for the browser: Pyodide, and the standard library, numpy and engine cut down and precompiled."""

import ast
import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from functools import partial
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
NATIVE_ONLY = {"cli.py", "output.py", "plot.py", "progress.py", "server.py"}
LAB_ONLY = {"lab"}
EXAMPLES = PACKAGE / "lab" / "examples"
SITE_PACKAGES = "/lib/python3.14/site-packages"
RECIPE = [Path(__file__), HERE / "precompile.py", PYODIDE / "package.json"]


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
    """A folder with stdlib.pack and numpy.pack for start-up, and numpy's wheel less its tests and build files."""
    imports = engine_imports(for_the_lab=False)

    def trim(folder: Path) -> None:
        pack_imports({"imports": imports, "documented": False}, folder)
        whole = {name: data for name, data in files_under(wheels() / "unpacked").items() if used_at_run_time(name)}
        (folder / next(wheels().glob("numpy-*.whl")).name).write_bytes(zipped(whole, zipfile.ZIP_DEFLATED))

    return cached("Trimming the Python libraries", [*imports, WHEEL_PINS, *RECIPE], trim)


def lab_libraries() -> Path:
    """The lab's own two packs. A module cannot get its docstrings back once it is imported, and help() needs them."""
    imports = engine_imports(for_the_lab=True)
    make = partial(pack_imports, {"imports": imports, "documented": True})
    return cached("Trimming the libraries for the lab", [*imports, WHEEL_PINS, *RECIPE], make)


def pack_imports(job: dict[str, object], folder: Path) -> None:
    precompile(job, folder, wheels=wheels() / "unpacked")
    write_pack(folder / "stdlib.pack", {"stdlib.zip": zipped(files_under(folder / "stdlib"), zipfile.ZIP_STORED)})
    write_pack(folder / "numpy.pack", installed(files_under(folder / "numpy")))


def engine() -> Path:
    """A folder with our own package: engine.pack has what the studio starts with, and rooms.pack the rest."""
    kernels = PACKAGE / "kernels-wasm.so"
    data = sorted([PACKAGE / "kernels-wasm-rooms.so", *PACKAGE.rglob("*.json"), *EXAMPLES.glob("*.py")])

    def make(folder: Path) -> None:
        precompile({"folder": f"/source/{PACKAGE.name}"}, folder, source=PACKAGE.parent)
        extras = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in [kernels, *data]}
        files = files_under(folder / "engine") | extras
        first = {*studio_files(), kernels.relative_to(PACKAGE.parent).as_posix()}
        write_pack(folder / "engine.pack", installed({name: files[name] for name in sorted(first)}))
        write_pack(folder / "rooms.pack", installed({name: files[name] for name in files if name not in first}))

    sources = sorted(PACKAGE.rglob("*.py"))
    names = [path.relative_to(PACKAGE).as_posix() for path in sources]
    return cached("Packing the engine", [*names, *sources, *data, kernels, *RECIPE], make)


def studio_files() -> list[str]:
    """The bytecode files that the studio loads, found by importing it afresh."""
    script = (
        "import sys, chromatic_orbits.studio.page, chromatic_orbits.hosts\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith('chromatic_orbits'): print(module.__file__)"
    )
    paths = subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent, text=True).splitlines()
    sources = [PACKAGE / "hosts" / "browser.py", *map(Path, paths)]
    return [path.resolve().relative_to(PACKAGE.parent).with_suffix(".pyc").as_posix() for path in sources]


def engine_imports(for_the_lab: bool) -> list[str]:
    """The outside modules that the engine imports at the top of its files, and those that they import later."""
    names, left_out = set(LATE_IMPORTS), NATIVE_ONLY | ({EXAMPLES.name} if for_the_lab else LAB_ONLY)
    for path in PACKAGE.rglob("*.py"):
        shipped = left_out.isdisjoint(path.relative_to(PACKAGE).parts)
        for node in ast.parse(path.read_text(encoding="utf-8")).body if shipped else []:
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return sorted(names)


def precompile(job: dict[str, object], folder: Path, **mounts: Path) -> None:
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


def zipped(files: dict[str, bytes], compression: int) -> bytes:
    """With fixed dates, so that an unchanged runtime keeps its name from one release to the next."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, compression)
    return out.getvalue()


def write_pack(path: Path, files: dict[str, bytes]) -> None:
    """Gzipped here, since a host compresses only the file types it knows."""
    path.write_bytes(gzip.compress(pack({"paths": list(files)}, list(files.values())), mtime=0))
