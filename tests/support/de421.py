"""JPL's ephemeris DE421, as outside truth. Run this file to write the engine's table of states from it."""

import atexit
import json
from functools import cache
from pathlib import Path

import numpy as np
import skyfield_data
from jplephem.spk import SPK

AU_KM = 149_597_870.7
ARCSECOND = np.pi / 648_000
OBLIQUITY = 84381.448 * ARCSECOND  # What defines the ecliptic frame of J2000 in JPL's Horizons.
# NAIF's codes, from the solar system's barycentre outwards. From Mars on, a planet's moons are counted in with it.
ROUTES = {
    "Sun": (0, 10),
    "Mercury": (0, 1),
    "Venus": (0, 2),
    "Earth": (0, 3, 399),
    "Moon": (0, 3, 301),
    **{name: (0, code) for code, name in enumerate(("Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"), 4)},
}
TABLE = Path(__file__).parents[2] / "py" / "chromatic_orbits" / "scenes" / "ephemeris.json"
CREDIT = "JPL Planetary and Lunar Ephemeris DE421: Folkner, Williams and Boggs, IPN Progress Report 42-178 (2009)"


@cache
def _kernel():
    kernel = SPK.open(str(Path(skyfield_data.__file__).parent / "data" / "de421.bsp"))
    atexit.register(kernel.close)
    return kernel


def state(name, julian):
    """Position in km and velocity in km/s, at a Julian date in TDB, in the ecliptic frame of J2000."""
    route, cos, sin = ROUTES[name], np.cos(OBLIQUITY), np.sin(OBLIQUITY)
    legs = [_kernel()[route[k : k + 2]].compute_and_differentiate(julian) for k in range(len(route) - 1)]
    position, velocity = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]]) @ np.sum(legs, axis=0).reshape(2, 3, 1)
    return position[:, 0], velocity[:, 0] / 86400


def errors_arcsec(places, julian, seen_from):
    """How far each of these places, in AU by name, is from JPL's, as an angle seen from one of them."""
    errors = {}
    for name in places.keys() - {seen_from}:
        truth = (state(name, julian)[0] - state(seen_from, julian)[0]) / AU_KM
        ours = np.subtract(places[name], places[seen_from])
        errors[name] = np.linalg.norm(ours - truth) / np.linalg.norm(truth) / ARCSECOND
    return errors


def table():
    """Every five Julian years from 1900 to 2050, to a metre and a micrometre a second."""
    states = {}
    for julian in 2451545.0 + 1826.25 * np.arange(-20, 11):
        motions = (state(name, julian) for name in ROUTES)
        states[str(julian)] = [[*place.round(3).tolist(), *speed.round(9).tolist()] for place, speed in motions]
    columns = "x, y, z in km and vx, vy, vz in km/s, from the barycentre, in the ecliptic frame of J2000"
    return {"source": CREDIT, "columns": columns, "bodies": list(ROUTES), "states by Julian date (TDB)": states}


if __name__ == "__main__":
    TABLE.write_text(json.dumps(table(), separators=(",", ":")).replace("]],", "]],\n") + "\n", encoding="utf-8")
