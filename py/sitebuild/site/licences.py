"""The licences of everything that the site ships, as one text."""

import json
import zipfile
from importlib.metadata import files

from ..paths import NODE_MODULES, ROOT, SITE
from ..runtime.packs import wheels

RULE = "=" * 78


def licences() -> str:
    texts = {"Chromatic Orbits": (ROOT / "LICENSE").read_text(encoding="utf-8")}
    texts["The Python runtime and the compiled kernels"] = (SITE / "runtime-notices.txt").read_text(encoding="utf-8")
    texts["Pythran"] = next(path for path in files("pythran") or () if path.name == "LICENSE").read_text()
    for path, package in json.loads((ROOT / "package-lock.json").read_text())["packages"].items():
        name = path.removeprefix("node_modules/")
        if path and not package.get("dev"):
            for licence in sorted((NODE_MODULES / name).glob("LICEN[CS]E*")):
                texts[f"{name} {package['version']}"] = licence.read_text(encoding="utf-8")
    for wheel in sorted(wheels().glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/licenses/" in name and not name.endswith("/"):
                    texts[name.replace(".dist-info/licenses/", ": ")] = archive.read(name).decode(errors="replace")
    return "\n".join(f"{RULE}\n{title}\n{RULE}\n{text.strip()}\n" for title, text in texts.items())
