"""Dust is right to the eye, and changes nothing."""

from contextlib import suppress
from math import sqrt, tau

import numpy as np
import pytest

from chromatic_orbits import CannotContinueError, System
from specimens import SI_AU, SI_G, SI_SUN, motion, system_of


@pytest.mark.parametrize("dt", [None, 2.0])
@pytest.mark.parametrize("e", [0.9, 0.99])
def test_an_eccentric_grain_comes_back(e, dt):
    system = system_of({"m": 1}, dt=dt)
    system.add_dust(1 + e, 0, 0, sqrt((1 - e) / (1 + e)))
    system.run_until(10 * tau)
    assert (system.dust.x[0], system.dust.y[0]) == pytest.approx((1 + e, 0), abs=2e-3)


def test_a_ring_stays_round_its_planet_beside_a_belt():
    system, out = system_of({"m": 1}, G=tau * tau), np.exp(1j * np.linspace(0, tau, 20))
    saturn = system.body(system.add_orbit(0, 9.54, m=2.86e-4))
    for z, v in (
        (saturn.x + 8e-4 * out, 1j * saturn.vy + 1j * out * tau * sqrt(saturn.m / 8e-4)),
        (3 * np.tile(out, 9), 1j * np.tile(out, 9) * tau / sqrt(3)),
    ):
        system.add_dust(z.real, z.imag, v.real, v.imag)
    system.run_until(10)
    assert np.hypot(system.dust.x - system.x[1], system.dust.y - system.y[1])[:20] == pytest.approx(8e-4, rel=5e-3)


def test_dust_keeps_up_with_a_moving_star():
    system, out = system_of({"vx": 10}), np.exp(1j * np.linspace(0, tau, 20))
    system.add_dust(out.real, out.imag, 10 - out.imag, out.real)
    system.run_until(100 * tau)
    assert system.dust.x - system.x[0] + 1j * system.dust.y == pytest.approx(out, abs=0.02)


@pytest.mark.parametrize("integrator", ["leapfrog", "precise", "hermite"])
@pytest.mark.parametrize("length, mass, G", [(1.0, 1.0, 1.0), (SI_AU, SI_SUN, SI_G)])
def test_dust_follows_massless_bodies_and_changes_nothing(length, mass, G, integrator):
    year = np.sqrt(length**3 / (G * mass))
    system = System(G=G, dt=year / 500, integrator=integrator)
    system.add(mass, x=5 * length)
    system.add_orbit(0, 3 * length, m=0.01 * mass)
    system.add_orbit(0, np.linspace(0.8, 1.5, 1031) * length, 0.2, anomaly_deg=np.arange(1031.0))
    clean = system.copy()
    system.add_dust(*motion(system)[:, 2:])
    for each in (system, clean):
        each.run_until(3.001 * year)
    assert np.hypot(system.dust.x - system.x[2:], system.dust.y - system.y[2:]).max() < 2e-4 * length
    assert (motion(system) == motion(clean)).all()
    grains = system.dust.grains
    assert grains.origin_x + grains.length * grains.x.astype(float) == pytest.approx(system.dust.x, rel=1e-6)


def test_dust_obeys_a_clamped_law():
    system = System(clamp=(5, 25), dt=0.002)
    system.add(500, pinned=True)
    system.add(0, x=[2.0, 10.0, 100.0], vy=[3.0, 9.0, 2.0])
    system.add_dust(*motion(system)[:, 1:])
    system.step(1000)
    assert system.dust.x == pytest.approx(system.x[1:], abs=0.02)


@pytest.mark.parametrize("radius", [0.0, 0.1])
def test_dust_that_falls_through_a_star_keeps_its_energy(radius):
    system = system_of({"radius": radius})
    system.add_dust(np.linspace(0.5, 1, 30), 0, 0, np.linspace(0, 0.02, 30))
    system.run_until(7)
    dust, start = system.dust, np.linspace(0.5, 1, 30)
    outside = np.hypot(dust.x, dust.y) > 0.1
    energy = 0.5 * (dust.vx**2 + dust.vy**2) - 1 / np.hypot(dust.x, dust.y)
    assert energy[outside] == pytest.approx(-1 / start[outside], rel=0.03)


def test_dust_that_cannot_be_followed_says_so():
    system = system_of({"m": 1e40}, dt=1.0)
    system.add_dust([0.0, 1.0, 2.0], 0.0, 0.0, 1.0)
    system.t = 1.0
    with pytest.raises(CannotContinueError, match="dust circles too fast"):
        system.step()
    assert np.isfinite([system.dust.x, system.dust.vy]).all()


@pytest.mark.parametrize("length, mass", [(1e-12, 1e-30), (1e21, 1e41)])
def test_dust_is_as_right_in_any_units_and_beside_grains_of_other_scales(length, mass):
    sizes = length * np.array([1e-2, 1, 1, 1, 1e6, 1e25])
    system = System(dimensions=3)
    system.add(mass, z=1e3 * length, vz=1e3 * sqrt(mass / length))
    system.add_dust(sizes, 0, 0, np.sqrt(mass / sizes), system.z[0], system.vz[0])
    system.run_until(-3 * sqrt(length**3 / mass))
    assert np.hypot(system.dust.x, system.dust.y) == pytest.approx(sizes, rel=2e-3)
    assert system.dust.y[1:4] == pytest.approx(-np.sin(3) * length, rel=1e-3)


def test_dust_with_nothing_to_pull_it_goes_straight():
    system = System(dt=1.0)
    system.add_dust([0.0, 1.0], 0, 2.0, [0.5, 1e-3])
    system.run_until(1e6)
    assert np.array([system.dust.x, system.dust.y]) == pytest.approx(np.array([[2e6, 2e6 + 1], [5e5, 1e3]]))


def test_a_grain_far_too_fast_for_the_rest_flies_off():
    system = system_of({"m": 1})
    system.add_dust([1, 1, 2], 0, 0, [1, 1, 1e23])
    system.run_until(1.4)
    assert system.dust.y == pytest.approx([np.sin(1.4), np.sin(1.4), 1.4e23], rel=1e-4)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_dust_stays_finite_at_any_size_of_number():
    rng = np.random.default_rng(3)

    def sizes(count=None):
        return 10.0 ** rng.choice([-60, -25, -9, 0, 0, 0, 0, 9, 25, 60], count) * rng.uniform(0.5, 1, count)

    for trial in range(60):
        system = System(G=sizes(), dt=sizes() + 1e-60, collisions="none", softening=sizes() * (trial % 3 == 1))
        system.add(sizes(2), *sizes((4, 2)), radius=sizes(2) * (trial % 2))
        system.add_dust(*sizes((4, 5)))
        with suppress(CannotContinueError):
            for _ in range(20):
                system.step(1, within=0)
        assert np.isfinite([system.dust.x, system.dust.vy]).all(), trial
