"""Reading and dating through the Python API, natively and in the browser, on small and large inputs."""

from functools import partial

from bench.report import Row

ROUNDS = 3
SETUP = """
import io
from time import perf_counter
import numpy as np
from chromatic_orbits import solar_system
from chromatic_orbits.scenes.files import write_scene
from chromatic_orbits.scenes.reading import read_files

def table(count, headings, ranges):
    text, numbers = io.StringIO(), np.random.default_rng(count).uniform(*np.transpose(ranges), (count, len(ranges)))
    np.savetxt(text, numbers, "%.9g", ",", header=headings, comments="")
    return text.getvalue().encode()

def states(count):
    headings = "mass (kg),x (km),y (km),z (km),vx (km/s),vy (km/s),vz (km/s)"
    return table(count, headings, [(0, 0)] + [(-1e8, 1e8)] * 3 + [(-30, 30)] * 3)

def elements(count):
    return table(count, "a (AU),e,i,node,peri,mean anomaly", [(2, 3), (0, 0.3), (0, 20)] + [(0, 360)] * 3)

def read(data):
    return read_files([("bodies", data)]).system

def milliseconds(call, given):
    started = perf_counter()
    call(given)
    return 1000 * (perf_counter() - started)
"""
WORK = {
    "solar_system, two days from a stored state": ("solar_system", '"2025-01-03"'),
    "solar_system, the furthest from one": ("solar_system", '"2027-07-02"'),
    "Read a table of 10 bodies": ("read", "states(10)"),
    "Read a table of 100,000": ("read", "states(100_000)"),
    "Read the elements of 100,000": ("read", "elements(100_000)"),
    "Read a scene file of 100,000": ("read", "write_scene(read(states(100_000))).encode()"),
}


def measure(rig):
    native = {}
    for place, run, value_of in (
        ("natively", partial(exec_in, native), lambda source: eval(source, native)),
        ("in the browser", rig.python, rig.python),
    ):
        run(SETUP)
        for work, (call, given) in WORK.items():
            run(f"given = {given}")
            yield Row(
                f"{work}, {place}", "", [value_of(f"milliseconds({call}, given)") for _ in range(ROUNDS)], unit=" ms"
            )


def exec_in(namespace, source):
    exec(source, namespace)
