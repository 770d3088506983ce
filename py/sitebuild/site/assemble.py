"""Assembles dist/."""

import json
from pathlib import Path
from typing import Any

from ..compiler.build import build_kernels
from ..compression import compressed
from ..paths import DIST, SITE
from ..runtime.packs import PYODIDE, engine, libraries
from .bundle import bundle, service_worker
from .licences import licences
from .pages import ROOM_ORDER, add_pages
from .previews import previews
from .recording import recordings
from .release import Release


def build_site() -> None:
    build_kernels()
    release = Release()
    runtimes = dict.fromkeys(ROOM_ORDER, add_runtime(release))
    assets = {}
    for path in sorted((SITE / "pictures").iterdir()):
        assets[path.name] = release.add_named_by_content(path)
    for path in sorted(recordings().iterdir()):
        assets[path.name] = release.add_named_by_content(compressed(path, f"recording-{path.stem}"))
    assets |= bundle(release, {"PREVIEWS": previews(assets)})
    add_pages(release, assets, runtimes)
    release.add("licences.txt", "\ufeff" + licences())  # The mark tells a browser that it is UTF-8.
    release.add(".nojekyll", "")
    release.add("service-worker.js", service_worker(release))
    release.write(DIST)
    print(f"The site is in {DIST.name}/: {len(release.files)} files.", flush=True)


def add_runtime(release: Release) -> dict[str, Any]:
    """Return what js_shim/protocol.d.ts calls a Runtime."""
    version = json.loads((PYODIDE / "package.json").read_text())["version"]
    theirs, ours = libraries(), engine()

    def script(name: str) -> str:
        """Not every server knows that .mjs is JavaScript."""
        return release.add(f"runtime/pyodide-{version}/{name}.js", (PYODIDE / f"{name}.mjs").read_bytes())

    def download(source: Path, name: str, folder: str = "runtime") -> dict[str, object]:
        file = compressed(source, name)
        return {"url": release.add_named_by_content(file, folder), "bytes": file.stat().st_size}

    return {
        "loader": script("pyodide"),
        "glue": script("pyodide.asm"),
        "wasm": download(PYODIDE / "pyodide.asm.wasm", "python-wasm"),
        "stdlib": download(theirs / "stdlib.pack", "python-stdlib"),
        "numpy": download(theirs / "numpy.pack", "python-numpy"),
        "wholeStdlib": download(theirs / "whole-stdlib.pack", "python-whole-stdlib"),
        "wholeNumpy": download(theirs / "whole-numpy.pack", "python-whole-numpy"),
        "engine": download(ours / "engine.pack", "engine", "assets"),
        "rooms": download(ours / "rooms.pack", "rooms", "assets"),
    }
