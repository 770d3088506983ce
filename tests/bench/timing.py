"""What the engine's suites share. Each round times ours and the peer one after the other; the first only warms up."""

import json

ROUNDS = 5
OURS = """
import json
from time import perf_counter
from chromatic_orbits import System

def system_of(**options):
    system = System(**options)
    system.add(**columns)
    return system

def seconds_per_step(system, steps):
    system.step(1)
    started = perf_counter()
    system.step(steps)
    return (perf_counter() - started) / steps
"""


def give(rig, columns):
    """Make these bodies `columns`, both in Python and in the page."""
    text = json.dumps({name: values.tolist() for name, values in columns.items()})
    rig.python(f"{OURS}\ncolumns = json.loads({text!r})")
    rig.page.evaluate("text => { window.columns = JSON.parse(text) }", text)


def fetch(rig, expression):
    return json.loads(rig.python(f"json.dumps({expression})"))


def ratios(above, below, rounds=ROUNDS):
    return [above() / below() for _ in range(rounds + 1)][1:]
