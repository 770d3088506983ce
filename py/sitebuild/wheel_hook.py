"""Hatchling runs this to put the native kernels and the built site in a wheel."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

KERNELS = "chromatic_orbits/kernels-native.so"
NOTICE = (
    "Chromatic Orbits is being built from source, which needs Node.js 20 or newer and takes several minutes. "
    "A wheel from the project's releases needs neither: see docs/install.md."
)


class SiteHook(BuildHookInterface[Any]):
    """wheels.py gives it `kernels` and a `tag`. Without them it builds everything, for this computer."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if "kernels" not in self.config:
            build_from_source(root)
        if version == "editable":
            return
        build_data["force_include"] |= {
            str(root / "dist"): "chromatic_orbits/site",
            self.config.get("kernels", str(root / "py" / KERNELS)): KERNELS,
        }
        # The kernels are called through ctypes, so they suit any Python on their platform. Those built for this
        # computer need its C library, and so cannot make the promises of manylinux or musllinux.
        here = next(tag for tag in platform_tags() if not tag.startswith(("manylinux", "musllinux")))
        build_data |= {"tag": f"py3-none-{self.config.get('tag', here)}", "pure_python": False}


def build_from_source(root: Path) -> None:
    print(NOTICE, file=sys.stderr, flush=True)
    if shutil.which("node") and not sys.stderr.isatty():  # pip shows a build's output only if it fails.
        with suppress(OSError):
            Path("CONOUT$" if os.name == "nt" else "/dev/tty").write_text(f"\n{NOTICE}\n")
    # pip hides every other package from its build by PYTHONPATH, and would hide the builder's own tools too.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if status := subprocess.run([sys.executable, "build.py"], cwd=root, env=environment).returncode:
        sys.exit(status)  # It has said why.
