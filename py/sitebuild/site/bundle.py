"""Bundles the shim and the stylesheets with esbuild."""

import json
import subprocess
import tempfile
from pathlib import Path

from chromatic_orbits.drawing.palettes import INKS
from chromatic_orbits.kernels.drawing import marks, strokes, trails
from chromatic_orbits.lab.editor import JOURNAL
from chromatic_orbits.printing.raster import GLOW_REACH
from chromatic_orbits.scenes.files import LARGEST_FILE
from chromatic_orbits.ui import backup
from chromatic_orbits.ui.storage import WORK

from ..node_tools import esbuild
from ..paths import ROOT, SHIM, SITE
from .release import Release

CONSTANTS: dict[str, object] = {
    "INKS": INKS,
    "GLOW_REACH": GLOW_REACH,
    "LARGEST_FILE": LARGEST_FILE,
    "JOURNAL": JOURNAL,
    "WORK": WORK,
    "BACKUP": {"suffix": backup.SUFFIX, "largest": backup.LARGEST},
    "SEGMENT_FLOATS": strokes.SEGMENT_FLOATS,
    "POINT_FLOATS": trails.POINT_FLOATS,
    "MARK_FLOATS": marks.MARK_FLOATS,
    "MARK_SHAPES": {"disc": marks.DISC, "glow": marks.GLOW, "ring": marks.RING, "streak": marks.STREAK},
    "process.env.NODE_ENV": "production",
}
ESBUILD = [esbuild(), "--bundle", "--minify", "--log-level=warning", "--preserve-symlinks"]
ESBUILD += ["--target=chrome112,firefox112,safari16.4", "--loader:.glsl=text"]


def defined(constants: dict[str, object]) -> list[str]:
    return [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]


def bundle(release: Release, constants: dict[str, object]) -> dict[str, str]:
    """Add the bundles, and return their URLs by the name of their source: "main.js", "studio.css", a font's file."""
    styles = {path.stem: path for path in (SITE / "css").glob("*.css")}
    # Each script apart, since a chunk that two shared would cost both a round trip.
    groups = [{"main": SHIM / "main.js"}, {"engine": SHIM / "engine" / "worker.js"}]
    groups += [{"paint": SHIM / "paint" / "worker.js"}, {"writer": SHIM / "writer" / "worker.js"}, styles]
    urls = {}
    for entries in groups:
        with tempfile.TemporaryDirectory() as scratch:
            options = [
                "--loader:.woff2=file",
                "--format=esm",
                "--splitting",
                "--entry-names=[name]-[hash]",
                f"--outdir={scratch}",
            ]
            subprocess.run(
                [
                    *ESBUILD,
                    *defined(CONSTANTS | constants),
                    *options,
                    *(f"{name}={path}" for name, path in entries.items()),
                ],
                cwd=ROOT,
                check=True,
            )
            for path in Path(scratch).iterdir():
                urls[path.stem.rpartition("-")[0] + path.suffix] = release.add(f"assets/{path.name}", path.read_bytes())
    return urls


def classic_script(source: Path) -> str:
    return subprocess.check_output([*ESBUILD, *defined(CONSTANTS), source], cwd=ROOT, encoding="utf-8")


def service_worker(release: Release) -> str:
    """Call it last: the worker lists every other file."""
    script = classic_script(SHIM / "service_worker.js")
    return f"self.__RELEASE_FILES={json.dumps(release.offline_list())};\n{script}"
