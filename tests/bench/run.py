"""Runs each bench_*.py here. A suite is a function `measure(rig)` that yields rows."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from playwright.sync_api import sync_playwright

from bench.rig import Rig
from sitebuild.browser import launch


def main(wanted):
    suites = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(wanted) - set(suites):
        return f"No such suite: {', '.join(unknown)}. Choose from {', '.join(suites)}."
    missed = 0
    with sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"Chromium {browser.version}. Each figure is a median, with the range of its rounds.\n")
        for suite in wanted or suites:
            with Rig(browser) as rig:
                for row in importlib.import_module(f"bench.bench_{suite}").measure(rig):
                    print(row, flush=True)
                    missed += row.missed
    return f"\n{missed} below the floor." if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
