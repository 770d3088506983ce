#!/usr/bin/env python3
"""Build, serve, test or benchmark Chromatic Orbits. Run with --help for the commands."""

import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Install Python 3.11 or newer (https://www.python.org/downloads/) and run this with it.")

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

from sitebuild.environment import main

if __name__ == "__main__":
    main()
