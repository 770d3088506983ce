"""Runs inside Pyodide. Start-up's bytecode has no docstrings, and a module is imported only once, so they are put back.

The builder gathers them. This file is shipped with the whole libraries, beside a table for each.
"""

import importlib
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType

# These give numpy's compiled functions their docstrings. Start-up has empty modules in their place.
NUMPY_DOCUMENTERS = ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars")


def members(module: ModuleType) -> Iterator[tuple[str, object]]:
    """The module, what it holds and what its classes hold, each with its dotted name in the module."""
    yield "", module
    for name, value in list(vars(module).items()):
        if not isinstance(value, ModuleType):
            yield name, value
        for inner, member in list(vars(value).items()) if isinstance(value, type) else []:
            yield f"{name}.{inner}", member.__func__ if isinstance(member, classmethod | staticmethod) else member


def gather(modules: list[ModuleType], seen: dict[int, object]) -> dict[str, dict[str, str]]:
    """Each docstring that Python code gave, under the first name that leads to it."""
    table: dict[str, dict[str, str]] = {}
    for module in modules:
        for name, member in members(module):
            compiled = isinstance(member, type) and member.__flags__ & 1 << 8  # An immutable type.
            own = isinstance(member, FunctionType | property) or "__doc__" in getattr(member, "__dict__", ())
            if own and not compiled and isinstance(member.__doc__, str) and id(member) not in seen:
                seen[id(member)] = member
                table.setdefault(module.__name__, {})[name] = member.__doc__
    return table


def restore() -> None:
    for documenter in NUMPY_DOCUMENTERS:
        del sys.modules[documenter]
        importlib.import_module(documenter)
    for path in Path(__file__).parent.glob("*.json"):
        for module, docstrings in json.loads(path.read_bytes()).items():
            for name, member in members(sys.modules[module]) if module in sys.modules else []:
                if name in docstrings:
                    with suppress(AttributeError, TypeError):
                        member.__doc__ = docstrings[name]
