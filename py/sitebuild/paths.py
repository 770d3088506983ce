"""Where things are. Standard library only: it is imported before the environment exists."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "py" / "chromatic_orbits"
SHIM = ROOT / "js_shim"
SITE = ROOT / "site"
NODE_MODULES = ROOT / "node_modules"
VENV = ROOT / ".venv"
CACHE = ROOT / ".cache"
DIST = ROOT / "dist"
