"""Hatchling runs this to put the native kernels and the built site in a wheel."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

KERNELS = "chromatic_orbits/kernels-native.so"


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # pip hides every other package from its build by PYTHONPATH, and would hide the builder's own tools too.
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        if status := subprocess.run([sys.executable, "build.py"], cwd=self.root, env=environment).returncode:
            sys.exit(status)  # It has said why.
        if version == "editable":
            return
        root = Path(self.root)
        build_data["force_include"] |= {
            str(root / "dist"): "chromatic_orbits/site",
            str(root / "py" / KERNELS): KERNELS,
        }
        # The kernels are called through ctypes, so they suit this platform and any Python on it. Nothing has
        # checked them against the promises of manylinux or musllinux.
        platform = next(tag for tag in platform_tags() if not tag.startswith(("manylinux", "musllinux")))
        build_data |= {"tag": f"py3-none-{platform}", "pure_python": False}
