"""Assembles dist/."""

import json
from pathlib import Path
from typing import Any

from ..cache import fingerprint
from ..compiler.build import build_kernels
from ..paths import DIST, SITE
from ..runtime.packs import PYODIDE, engine, lab_libraries, libraries, wheels
from .bundle import bundle, service_worker
from .licences import licences
from .pages import ROOM_ORDER, add_pages
from .recording import recordings
from .release import Release


def build_site() -> None:
    build_kernels()
    release = Release()
    runtimes = {room: add_runtime(release, lab_libraries() if room == "lab" else libraries()) for room in ROOM_ORDER}
    assets = bundle(release)
    for path in sorted([*(SITE / "pictures").iterdir(), *recordings().iterdir()]):
        assets[path.name] = release.add_named_by_content(path)
    add_pages(release, assets, runtimes)
    release.add("licences.txt", "\ufeff" + licences())  # The mark tells a browser that it is UTF-8.
    release.add(".nojekyll", "")
    release.add("service-worker.js", service_worker(release))
    release.write(DIST)
    print(f"The site is in {DIST.name}/: {len(release.files)} files.", flush=True)


def add_runtime(release: Release, packs: Path) -> dict[str, Any]:
    """Return what js_shim/protocol.d.ts calls a Runtime."""
    version = json.loads((PYODIDE / "package.json").read_text())["version"]

    def pyodide(name: str, shipped_as: str = "") -> str:
        return release.add(f"runtime/pyodide-{version}/{shipped_as or name}", (PYODIDE / name).read_bytes())

    def wheel(path: Path) -> str:
        """In a folder of its own, because a wheel's name is part of it."""
        return release.add(f"runtime/{fingerprint([path])}/{path.name}", path.read_bytes())

    def sized(url: str) -> dict[str, object]:
        return {"url": url, "bytes": len(release.files[url[2:]])}

    return {
        # Not every server knows that .mjs is JavaScript.
        "loader": pyodide("pyodide.mjs", "pyodide.js"),
        "glue": pyodide("pyodide.asm.mjs", "pyodide.asm.js"),
        "wasm": sized(pyodide("pyodide.asm.wasm")),
        "stdlib": sized(release.add_named_by_content(packs / "stdlib.pack", "runtime")),
        "numpy": sized(release.add_named_by_content(packs / "numpy.pack", "runtime")),
        "engine": sized(release.add_named_by_content(engine() / "engine.pack")),
        "rooms": sized(release.add_named_by_content(engine() / "rooms.pack")),
        "wholeStdlib": pyodide("python_stdlib.zip"),
        "wholeNumpy": wheel(next(libraries().glob("numpy-*.whl"))),
        "micropip": wheel(next(wheels().glob("micropip-*.whl"))),
    }
