"""Hermite's shortcuts, for tight pairs and after a collision, cost no accuracy."""

import numpy as np
import pytest

from chromatic_orbits import System
from chromatic_orbits.kernels.integrators import far_fields
from chromatic_orbits.physics.integrators.own_steps import OwnSteps
from specimens import by_ias15, crowd, planets, plummer, positions, solid_disc, system_of, with_belt


def binaries_in_space():
    system = plummer(40)
    system.add_orbit([5], 3e-4, 0.9, m=0.004, inclination_deg=40)
    system.add_orbit([6], 1e-3, 0.2, m=0.025)
    return system, 0.01, 1e-8


def triple_in_a_plane():
    system = system_of(crowd("disc", 40), softening=1e-6)
    system.add_orbit([0, system.add_orbit(0, 2e-4, 0.5, m=0.02)], 3e-3, m=0.01)
    return system, -0.005, 1e-8


def moon_beside_a_belt():
    system = with_belt(planets(), 30, m=1e-10)
    system.add_orbit("Mars", 6.3e-5, 0.015, inclination_deg=25)
    return system, 0.05, 1e-9


@pytest.mark.parametrize("scene", [binaries_in_space, triple_in_a_plane, moon_beside_a_belt])
def test_tight_pairs_in_far_fields_agree_with_ias15(scene, monkeypatch):
    system, t, tolerance = scene()
    truth, plain = by_ias15(system, t), system.copy()
    system.run_until(t)
    monkeypatch.setattr(far_fields, "FEWEST_SOURCES", 1000)
    plain.run_until(t)
    errors, without = (np.abs(positions(each) - truth).max(axis=0) for each in (system, plain))
    assert system.digest() != plain.digest()
    assert errors.max() < tolerance and (errors < 2 * without + 1e-11).all()


@pytest.mark.parametrize("t", [1.0, -1.0])
@pytest.mark.parametrize("collisions", ["merge", "shatter", "absorb"])
def test_steps_that_go_on_through_a_collision_agree_with_the_precise_integrator(collisions, t, monkeypatch):
    columns = solid_disc(70, covered=0.09)
    columns["m"][1:] *= 1e-3
    columns["vx"][1::2] += 0.1
    ours, precise = (system_of(columns, collisions=collisions, integrator=each) for each in ("hermite", "precise"))
    aheads, begin = [], OwnSteps._begin
    monkeypatch.setattr(OwnSteps, "_begin", lambda *given: (aheads.append(given[2]), begin(*given)))
    for system in (ours, precise):
        system.run_until(t)
    assert np.count_nonzero(aheads) >= 3  # So many collisions left steps under way.
    assert [impact[1:3] for impact in ours.impacts] == [impact[1:3] for impact in precise.impacts]
    assert np.abs(positions(ours) - positions(precise)).max() < 1e-7


def test_a_merged_body_takes_in_one_that_it_now_covers_at_that_moment():
    system = System(integrator="hermite")
    system.add(1.0)
    system.add_orbit(0, np.linspace(2, 3, 10), anomaly_deg=np.arange(10) * 36.0)
    system.add(0.0, x=[-0.11, 0.11, 0.0], y=[50, 50, 50.142], vx=[1, -1, 0], radius=[0.1, 0.1, 0.002])
    system.run_until(0.1)
    assert [impact.t for impact in system.impacts] == pytest.approx([0.01, 0.01], abs=1e-7)
