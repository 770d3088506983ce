"""Imports run one way. Each part may import those on later lines, and not those beside it."""

import ast
import re
from importlib.util import resolve_name

import pytest

from sitebuild.paths import PACKAGE, SHIM

LAYERS = [
    {"__main__", "__init__"},
    {"hosts"},
    {"guide"},
    {"embed"},
    {"lessons"},
    {"studio", "sandbox", "lab", "loops"},
    {"viewer"},
    {"ui"},
    {"printing"},
    {"links", "drawing", "scenes"},
    {"physics"},
    {"backend"},
    {"kernels", "base", "__version__"},
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def parts_imported_by(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}".split(".")[1] for alias in node.names)


def test_python_imports_run_one_way():
    imports = {(part_of(path), part) for path in PACKAGE.rglob("*.py") for part in parts_imported_by(path)}
    assert len(imports) > 30
    assert not {(user, used) for user, used in imports if user != used and RANK[used] <= RANK[user]}


def test_only_the_browser_host_knows_pyodide():
    importers = [
        path for path in PACKAGE.rglob("*.py") if re.search(r"^(from|import) (pyodide|js)\b", path.read_text(), re.M)
    ]
    assert importers == [PACKAGE / "hosts" / "browser.py"]


@pytest.mark.parametrize("folder", ["page", "engine", "paint", "writer"])
def test_the_page_and_its_workers_share_only_the_protocol(folder):
    outside = {
        name for path in (SHIM / folder).glob("*.js") for name in re.findall(r'from "\.\./(.+?)"', path.read_text())
    }
    assert outside
    assert {name for name in outside if not name.startswith("language/")} <= {
        "calls.js",
        "database.js",
        "packet.js",
        "xz.js",
        "protocol",
    }
