"""Commands for the tools that npm installs. Not its `.bin` folder, which on Windows holds only shell scripts."""

from pathlib import Path

from .paths import NODE_MODULES

BIOME = ["node", str(NODE_MODULES / "@biomejs" / "biome" / "bin" / "biome")]
TSC = ["node", str(NODE_MODULES / "typescript" / "bin" / "tsc")]


def esbuild(modules: Path = NODE_MODULES) -> str:
    """The program itself, from the one package for this platform."""
    return str(next(path for path in modules.glob("@esbuild/**/esbuild*") if path.is_file()))
