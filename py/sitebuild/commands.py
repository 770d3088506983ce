"""What `build.py` does once its environment is ready."""

import subprocess
import sys

from chromatic_orbits.hosts.server import serve

from .browser import ensure_chromium
from .environment import parser
from .paths import DIST, NODE_MODULES
from .site.assemble import build_site

CHECKS = {
    "ruff": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "Biome": [str(NODE_MODULES / ".bin" / "biome"), "ci"],
    "mypy": [sys.executable, "-m", "mypy"],
    "tsc": [str(NODE_MODULES / ".bin" / "tsc")],
}


def test(pytest_arguments: list[str]) -> int:
    ensure_chromium()
    failed = []
    for name, command in CHECKS.items() if set(pytest_arguments) <= {"--all-browsers"} else ():
        print(f"Checking with {name}…", flush=True)
        if subprocess.run(command).returncode:
            failed.append(name)
    if subprocess.run([sys.executable, "-m", "pytest", *pytest_arguments]).returncode:
        failed.append("pytest")
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return len(failed)


def main() -> int:
    options, extra = parser().parse_known_args()
    build_site()
    if options.command == "serve":
        serve(DIST, options.port)
    elif options.command == "test":
        return test(extra)
    elif options.command == "bench":
        ensure_chromium()
        return subprocess.run([sys.executable, "tests/bench/run.py", *options.suites]).returncode
    elif options.command == "pictures":
        from .site.pictures import repaint_pictures  # Needs the test tools, which a plain build does not install.

        ensure_chromium()
        repaint_pictures()
        build_site()
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
