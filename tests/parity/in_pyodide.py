"""Prints what WebAssembly makes of the runs and the published orbits."""

import json
import sys

sys.path += ["/wheels", "/source", "/tests", "/tests/support"]

from chromatic_orbits import load
from parity.runs import RUNS, fingerprint, long_fingerprints
from specimens import ORBITS, motion, orbit

ends = {}
for name, path in ORBITS.items():
    system = load(path)
    system.run_until(orbit(name)["t_end"])
    ends[name] = motion(system).tolist()
print(json.dumps({"runs": {name: fingerprint(name) for name in RUNS}, "long": long_fingerprints(), "orbits": ends}))
