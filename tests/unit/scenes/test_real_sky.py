"""Each scene of the real sky does what its caption says."""

from datetime import UTC, datetime

import numpy as np
import pytest

from chromatic_orbits import SCENES, Approach, trajectory
from chromatic_orbits.scenes.dates import date_at, time_at
from chromatic_orbits.scenes.ephemeris import AU_KM


def test_the_moon_is_thirty_earths_away_and_the_station_laps_420_km_up_in_93_minutes():
    system = SCENES["earth-moon-station"].build()
    assert round(system.elements("Moon").a / (2 * system.body("Earth").radius)) == 30
    system.run_until(86400)
    station = system.elements("Space station")
    assert station.a - 6378 == pytest.approx(420, abs=1) and round(station.period / 60) == 93


def test_the_eclipse_is_total_and_greatest_at_seven_minutes_past_ten():
    """NASA's catalogue has it greatest at 10:06:38 UTC, with the shadow's axis 0.142 radii from the Earth's middle."""
    system = SCENES["eclipse-2027"].build()
    run = trajectory(system.copy(), time_at(system, "2027-08-02T11:30"), 1000)
    places = np.stack([run.x, run.y, run.z], axis=2) * AU_KM
    sun, earth, moon = (places[:, run.names.index(name)] for name in ("Sun", "Earth", "Moon"))
    misses = np.linalg.norm(np.cross(earth - moon, moon - sun), axis=1) / np.linalg.norm(moon - sun, axis=1)
    greatest = misses.argmin()
    assert abs((date_at(system, run.t[greatest]) - datetime(2027, 8, 2, 10, 7, tzinfo=UTC)).total_seconds()) < 90
    assert misses[greatest] / 6378 == pytest.approx(0.142, abs=0.004)
    assert 1737.4 / np.linalg.norm(moon - earth, axis=1).max() > 695_700 / np.linalg.norm(sun - earth, axis=1).min()


def test_pluto_and_halley_lean_and_halley_returns_in_2061():
    system = SCENES["pluto-halley"].build()
    assert [round(system.elements(name, "Sun").inclination_deg) for name in ("Pluto", "Halley")] == [17, 180 - 18]
    assert system.run_until(100, stop=Approach("Halley", "Sun"))
    assert abs((date_at(system) - datetime(2061, 7, 28, tzinfo=UTC)).days) < 30


def test_the_kozai_planet_trades_tilt_for_stretch_and_back():
    scene = SCENES["kozai-lidov"]
    orbit = trajectory(scene.build(), 30 * scene.pace, 400).elements("Planet", "Star")
    longest = orbit.e[:250].argmax()
    # Kozai's theory for a start at 65°: e reaches √(1 − 5/3 cos² i), where the tilt is down to 39°.
    assert orbit.e[longest] == pytest.approx(0.84, abs=0.04)
    assert orbit.inclination_deg[longest] == pytest.approx(39.2, abs=4)
    roundest = longest + orbit.e[longest:].argmin()
    assert orbit.e[0] < 0.15 > orbit.e[roundest] and orbit.inclination_deg[roundest] > 62
