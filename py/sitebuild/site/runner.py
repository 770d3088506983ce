"""What the lab's page needs to start its isolated runner, and to tell what that may send."""

import re
from base64 import b64encode
from hashlib import sha256
from typing import Any

from chromatic_orbits.lab.page import LabPage
from chromatic_orbits.lab.runner import RunnerPage

from ..cache import fingerprint
from ..paths import PACKAGE, SHIM
from .bundle import classic_script
from .release import Release


def add_runner(release: Release) -> dict[str, Any]:
    worker = classic_script(SHIM / "engine" / "isolated.js").encode()
    sources = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    return {
        "worker": release.add(f"assets/runner-{fingerprint([worker])}.js", worker),
        "frame": classic_script(SHIM / "lab" / "frame.js"),
        "view": sorted(RunnerPage().whole_view().keys() - LabPage().whole_view().keys()),
        "ops": sorted(set(re.findall(r'\.op\(\s*"(\w+)"', sources))),  # Those that the engine itself draws with.
    }


def csp_hash(script: str) -> str:
    return f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}"
