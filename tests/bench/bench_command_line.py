"""The command line, from start to exit, on a small and a large input."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bench.report import Row
from specimens import crowd

SMALL = Path(__file__).parents[1] / "authorities" / "orbits" / "pythagorean.json"
ROUNDS = 3


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "chromatic_orbits", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def measure(_):
    columns = crowd("disc", 50_000)
    rows = np.column_stack(list(columns.values())).tolist()
    with tempfile.TemporaryDirectory() as folder:
        scene, table, svg = (Path(folder, name) for name in ("large.json", "large.csv", "out.svg"))
        scene.write_text(json.dumps({"G": 1, "bodies": [dict(zip(columns, row, strict=True)) for row in rows]}))
        table.write_text("\n".join(",".join(map(str, row)) for row in [list(columns), *rows]))
        for work, arguments in {
            "run, the Pythagorean problem": ["run", SMALL, "--until", "70"],
            "run, 10 steps of 50,000 bodies from JSON": ["run", scene, "--dt", "1e-4", "--until", "1e-3"],
            "run, the same from CSV": ["run", table, "--dt", "1e-4", "--until", "1e-3"],
            "plot, the Pythagorean problem": ["plot", SMALL, "-o", svg],
            "plot, Dahlia at A2": ["plot", "seed=dahlia", "--size", "a2", "-o", svg],
            "plot, 50,000 bodies": ["plot", scene, "-o", svg],
            "plot, 20 seeds at A4": ["plot", *(f"print {k}" for k in range(20)), "--size", "a4", "-o", f"{folder}/"],
            "plot, Dahlia as a poster's PNG": ["plot", "dahlia", "-o", svg.with_suffix(".png")],
        }.items():
            yield Row(f"chromatic-orbits {work}", "", [seconds(*arguments) for _ in range(ROUNDS)], unit=" s")
