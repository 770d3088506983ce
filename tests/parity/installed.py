"""Checks an installed wheel on its own system, with numpy alone.

`installed.py write FILE` notes the digests on one computer, and `installed.py check FILE` compares another's with them.
"""

import io
import json
import sys
import sysconfig
from pathlib import Path

from runs import RUNS, fingerprint, long_fingerprints

import chromatic_orbits
from chromatic_orbits import SCENES, export
from chromatic_orbits.studio.artwork import seeded
from chromatic_orbits.studio.playback import Playback

action, path = sys.argv[1], Path(sys.argv[2])
playback = Playback(seeded("any words"))
playback.run_to(120)
found = {name: fingerprint(name) for name in RUNS} | long_fingerprints() | {"painting": playback.studio.digest()}
for what in ("lotus", SCENES["figure-eight"]):
    export(what, drawn := io.BytesIO())
    assert b"<path" in drawn.getvalue()
if action == "write":
    path.write_text(json.dumps(found))
else:
    wanted = json.loads(path.read_text())
    if wrong := [name for name in wanted if found.get(name) != wanted[name]]:
        sys.exit(f"These differ: {', '.join(wrong)}")
    print(f"{len(wanted)} digests agree on {sysconfig.get_platform()}, in {chromatic_orbits.__path__[0]}")
