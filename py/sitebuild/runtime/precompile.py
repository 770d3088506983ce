"""Runs inside Pyodide, whose bytecode differs from the builder's. Reads /job/job.json and fills /job.

"imports" asks for every module that importing those loads.
"folder" asks for every module under it.
"""

import importlib
import importlib.util
import json
import marshal
import sys
from pathlib import Path
from types import ModuleType

JOB = Path("/job")
# Parts of numpy that `import numpy` loads and the engine never uses: 400 kB, and a fifth of the import's time.
# Once the whole wheel is installed its files take precedence, and the first stand-in hands over to its own.
STAND_INS = {
    "numpy.linalg._umath_linalg": """
import importlib, os, sys

def __getattr__(name):
    if name.startswith("__") or not os.path.exists(os.path.dirname(__file__) + "/_linalg.py"):
        raise AttributeError(f"numpy.linalg is left out at start-up, so {name} is not there yet.")
    if sys.modules[__name__].__dict__ is globals():
        del sys.modules[__name__]
    return getattr(importlib.import_module(__name__), name)
""",
    "numpy._core._add_newdocs": "",
    "numpy._core._add_newdocs_scalars": "",
}


def write_bytecode(source: str, name: str, target: Path, optimize: int) -> None:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.with_suffix(".pyc").write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def compile_imports(names: list[str]) -> None:
    """Into stdlib/ and numpy/, with their docstrings in stdlib.json and numpy.json."""
    sys.path += ["/wheels", "/builder"]
    for name in names:
        importlib.import_module(name)
    libraries: dict[str, list[ModuleType]] = {"stdlib": [], "numpy": []}
    for _, module in sorted(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if not (spec and spec.has_location):
            continue
        library = "numpy" if spec.origin.startswith("/wheels/") else "stdlib"
        libraries[library].append(module)
        name = spec.origin.removeprefix("/wheels/") if library == "numpy" else spec.origin.partition(".zip/")[2]
        target = JOB / library / name
        if spec.name in STAND_INS:
            write_bytecode(STAND_INS[spec.name], name, target.with_name(spec.name.rpartition(".")[2]), optimize=2)
        elif name.endswith(".py"):
            write_bytecode(spec.loader.get_source(spec.name), name, target, optimize=2)  # A third is docstrings.
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(Path(spec.origin).read_bytes())
    seen: dict[int, object] = {}
    for library, modules in libraries.items():
        (JOB / f"{library}.json").write_text(json.dumps(importlib.import_module("docstrings").gather(modules, seen)))


def compile_folder(folder: Path) -> None:
    for path in {*folder.rglob("*.py")} - {*folder.rglob("examples/*.py")}:  # Those are shipped as text.
        name = path.relative_to(folder.parent)
        write_bytecode(path.read_text(), str(name), JOB / "engine" / name, optimize=0)


job = json.loads((JOB / "job.json").read_text())
if "imports" in job:
    compile_imports(job["imports"])
else:
    compile_folder(Path(job["folder"]))
