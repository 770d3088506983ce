"""What `build.py` does once its environment is ready."""

import os
import subprocess
import sys

from chromatic_orbits.hosts.server import serve

from .browser import ensure_chromium
from .environment import parser
from .languages.extract import update_catalogues
from .node_tools import BIOME, TSC
from .paths import DIST
from .site.assemble import build_site

CHECKS = {
    "ruff": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "Biome": [*BIOME, "ci"],
    "mypy": [sys.executable, "-m", "mypy"],
    "tsc": TSC,
}
# One process more than there are cores, since a browser test often waits.
IN_PARALLEL = ["-n", str(min((os.cpu_count() or 1) + 1, 8)), "--dist", "loadgroup"]


def failed_checks() -> list[str]:
    """Each one's output is kept back unless it fails, since the tests are printing meanwhile."""
    failed = []
    for name, command in CHECKS.items():
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode:
            print(f"\n{name} found:\n{done.stdout}", flush=True)
            failed.append(name)
    return failed


def test(pytest_arguments: list[str]) -> int:
    ensure_chromium()
    everything = set(pytest_arguments) <= {"--all-browsers"}
    with subprocess.Popen([sys.executable, "-m", "pytest", *(IN_PARALLEL * everything), *pytest_arguments]) as tests:
        failed = failed_checks() if everything else []
    if tests.returncode:
        failed.append("pytest")
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    elif everything:
        print(f"Passed: {', '.join(CHECKS)} and pytest.")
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
    elif options.command == "languages":
        return update_catalogues(options.codes)
    elif options.command == "wheels":
        from .wheels import build_wheels  # As does this.

        build_wheels(options.systems)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
