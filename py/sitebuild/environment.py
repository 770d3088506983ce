"""Reads the command line, sets up the pinned tools and hands over to them. Standard library only."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from chromatic_orbits.hosts.server import PORT_HELP

from .cache import fingerprint
from .paths import NODE_MODULES, ROOT, VENV
from .systems import SYSTEMS

OLDEST_NODE = 20
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python3 build.py", description="With no command, write the site to dist/.")
    commands = top.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="build, then serve the site on this computer")
    serve.add_argument("--port", type=int, help=PORT_HELP)
    commands.add_parser("test", help="run lint, types and every test; other arguments go to pytest and skip the rest")
    bench = commands.add_parser("bench", help="time the product beside its peers")
    bench.add_argument("suites", nargs="*", help="names of files in tests/bench, without bench_ (default: all)")
    commands.add_parser("pictures", help="repaint the gallery, icons and README picture in site/ and docs/")
    languages = commands.add_parser("languages", help="bring site/languages/*.po up to date with the text")
    languages.add_argument("codes", nargs="*", metavar="CODE", help="a new language to start, such as it")
    wheels = commands.add_parser("wheels", help="cross-compile a wheel for each system, into wheels/")
    wheels.add_argument("systems", nargs="*", metavar="SYSTEM", help=f"{', '.join(SYSTEMS)} (default: all)")
    return top


def main() -> None:
    options, extra = parser().parse_known_args()
    if extra and options.command != "test":
        parser().error(f"unrecognised arguments: {' '.join(extra)}")
    if unknown := [name for name in vars(options).get("systems", ()) if name not in SYSTEMS]:
        parser().error(f"there is no system {unknown[0]!r}; choose from {', '.join(SYSTEMS)}")
    require_node()
    install_python_tools(
        "requirements.txt" if options.command in (None, "serve", "languages") else "requirements-test.txt"
    )
    install_once(
        NODE_MODULES, [ROOT / "package-lock.json"], [str(shutil.which("npm")), "ci", "--no-audit", "--no-fund"]
    )
    os.chdir(ROOT)
    hand_over([str(PYTHON), "-m", "sitebuild.commands", *sys.argv[1:]])


def hand_over(command: list[str]) -> NoReturn:
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py"), "PYTHONUTF8": "1"}
    if not WINDOWS:
        os.execve(command[0], command, environment)
    # There exec would return to the prompt at once, and lose the status. The console gives Ctrl+C to both processes.
    with subprocess.Popen(command, env=environment) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.returncode)


def require_node() -> None:
    node = shutil.which("node")
    version = subprocess.check_output([node, "--version"], text=True) if node and shutil.which("npm") else "v0"
    if int(version[1:].split(".")[0]) < OLDEST_NODE:
        sys.exit(f"Install Node.js {OLDEST_NODE} or newer, with npm (https://nodejs.org/), and run this again.")


def install_python_tools(requirements: str) -> None:
    if not PYTHON.exists():
        print("Making a Python environment in .venv…", flush=True)
        if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True).returncode:
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit("Install Python's venv module (on Debian or Ubuntu: apt install python3-venv) and run this again.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements]
    install_once(VENV, [ROOT / requirements, ROOT / "requirements.txt"], pip)


def install_once(folder: Path, pins: list[Path], command: list[str]) -> None:
    stamp, wanted = folder / f".installed-{pins[0].name}", fingerprint(pins)
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing what {pins[0].name} pins…", flush=True)
        if subprocess.run(command, cwd=ROOT).returncode:
            sys.exit(f"Could not install what {pins[0].name} pins; check the connection and run this again.")
        stamp.write_text(wanted)
