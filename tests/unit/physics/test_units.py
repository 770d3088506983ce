import pickle
from importlib import import_module
from math import tau

import numpy as np
import pytest

from chromatic_orbits import Approach, Atmosphere, InputError, Relativity, System, trajectory
from chromatic_orbits.physics.unit_text import LADDERS, read, written
from chromatic_orbits.physics.units import KINDS, SI, SOLAR, checked_units, factor, unit_named
from chromatic_orbits.scenes.files import read_scene, write_scene


def test_units_set_g():
    assert pytest.approx(0.01720209895**2, rel=1e-9) == System(units=("AU", "day", "Msun")).G  # Gauss's constant.
    assert System(units="SI").G == 6.6743e-11
    assert pytest.approx(44985, rel=1e-4) == System(units=("kpc", "Gyr", "1e10 Msun")).G
    assert System(units=("Suns", "au", "years")).units == SOLAR
    assert System().units is None


def test_a_rounded_g_is_kept_to_the_bit_and_a_contrary_one_refused():
    assert tau * tau == System(G=tau * tau, units=SOLAR).G
    system = System(G=tau * tau)
    system.units = SOLAR
    assert tau * tau == system.G
    with pytest.raises(InputError, match=r"39\.47"):
        System(G=1, units=SOLAR)


@pytest.mark.parametrize("G", [1.0, 80.0, SOLAR.G])
def test_units_epoch_and_any_g_survive(G):
    system = System(units=SOLAR, epoch=2451545.0)
    system.add()
    system.G = G
    for twin in (system.copy(), pickle.loads(pickle.dumps(system)), read_scene(write_scene(system).encode())):
        assert (twin.units, twin.epoch, twin.G) == (SOLAR, 2451545.0, G)


def test_converting_keeps_the_motion():
    system = System(units=SOLAR, softening=0.01)
    system.add_orbit(system.add(radius=0.1), a=1.0, e=0.3, m=1e-3)
    system.add_dust(2.0, 0.0, 0.0, 4.0)
    system.forces = Atmosphere(0, 0.1, 0.5)
    twin = system.copy()
    with pytest.raises(InputError, match="convert"):
        twin.units = SI
    twin.convert(SI)
    assert twin.dust.x[0] == 2 * 149_597_870_700
    system.run_until(0.3)
    twin.run_until(0.3 * 365.25 * 86400)
    np.testing.assert_allclose(twin.x / 149_597_870_700, system.x, rtol=1e-6)


@pytest.mark.parametrize("units", [SOLAR, SI, checked_units("million km, d, 10^10 Msun")])
def test_every_symbol_reads_back(units):
    assert {factor(units.symbol(kind), kind, units) for kind in KINDS} == {1.0}


@pytest.mark.parametrize(
    ("text", "kind", "si"),
    [
        ("384400 km", "length", 3.844e8),
        ("384 400km", "length", 3.844e8),
        ("1.5 million km", "length", 1.5e9),
        ("1 Earth mass", "mass", 5.9722e24),
        ("5.97 × 10^24 kg", "mass", 5.97e24),
        ("2 M☉", "mass", 3.9768e30),
        ("−29,8 km s⁻¹", "speed", -29800),
        ("36 km per hour", "speed", 10),
        ("27.3 days", "time", 27.3 * 86400),
        ("9.8 m/s2", "acceleration", 9.8),
    ],
)
def test_typed_text(text, kind, si):
    assert read(text, kind, SI, "It") == pytest.approx(si, rel=1e-4)


@pytest.mark.parametrize(
    ("text", "units", "cause"),
    [("3 kg", SI, "cannot be in kg"), ("3 cubits", SI, "cubits"), ("3 km", None, "no units"), ("km", SI, "a number")],
)
def test_typed_text_that_cannot_be_used(text, units, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "length", units, "It")


def test_a_lost_superscript_is_not_a_multiple():
    with pytest.raises(InputError):
        unit_named("1024kg")


def test_figures_take_the_unit_that_suits_them():
    assert written(tau, "speed", SOLAR) == "29.8 km/s"
    assert written(3.0035e-6, "mass", SOLAR) == "1 Earth mass"
    assert written(0.0748, "time", SOLAR) == "27.3 days"
    assert written(0.0025696, "length", SOLAR, 4) == "384\u202f400 km"
    assert written(340, "time", None) == "340"


@pytest.mark.parametrize("kind", LADDERS)
def test_what_is_written_reads_back(kind):
    for value in -1.234567 * 10.0 ** np.arange(-20, 20):
        assert read(written(value, kind, SOLAR, 7), kind, SOLAR, "It") == pytest.approx(value, rel=1e-6, abs=0)


@pytest.fixture(scope="module", params=["astropy", "pint"])
def quantity(request):
    if request.param == "pint":
        return import_module("pint").UnitRegistry().Quantity
    return import_module("astropy.units").Quantity


def test_quantities_are_converted(quantity):
    system = System(units="km,s,kg", softening=quantity(1, "m"))
    system.add(m=quantity(1e33, "g"), radius=quantity(500, "m"))
    system.add(0, x=quantity(np.array([1.0, 2]), "au"), vy=[quantity(3000, "m/s"), quantity(4, "km/s")])
    moon = system.add_orbit(0, a=quantity(1e9, "m"), e=0.5, anomaly_deg=quantity(np.pi / 2, "rad"))
    system.forces = Relativity(quantity(3e8, "m/s"))
    assert (system.softening, system.m[0], system.radius[0], system.forces[0].c) == pytest.approx(
        (1e-3, 1e30, 0.5, 3e5)
    )
    assert (system.x[2], *system.vy[1:3]) == pytest.approx((299_195_741.4, 3, 4))
    assert system.elements(moon).anomaly_deg == pytest.approx(90)
    assert trajectory(system, quantity(1, "min"), 2).t[-1] == 60
    event = Approach(0, moon, quantity(6e8, "m"))
    assert system.run_until(quantity(1, "day"), stop=event) is event
    assert np.hypot(system[moon].x, system[moon].y) == pytest.approx(6e5)


@pytest.mark.parametrize("units", [None, SI])
def test_quantities_are_never_stripped(quantity, units):
    system, length = System(units=units), quantity(np.array([1.0]), "km")
    system.add()
    calls = [
        lambda: system.add(m=length),
        lambda: system.add(vx=[length[0]]),
        lambda: system.edit(0, vy=length[0]),
        lambda: setattr(system, "m", length),
        lambda: system.add_dust(0, 0, vx=length),
        lambda: system.add_orbit(0, a=1, e=length[0]),
        lambda: system.run_until(length[0]),
        lambda: system.step(length[0]),
        lambda: trajectory(system, times=length),
        lambda: system.configure(dt=length[0]),
        lambda: (setattr(system, "extra_force", lambda *_: (length, length)), system.ax),
    ]
    for call in calls + [lambda: system.add(x=length)] * (units is None):
        with pytest.raises(InputError, match=r"in (km|kilometer)"):
            call()
