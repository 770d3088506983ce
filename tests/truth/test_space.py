"""Three dimensions, through each way of summing gravity and of meeting."""

import numpy as np
import pytest

from chromatic_orbits import InputError, System
from specimens import crowd, motion, plummer, positions, system_of

every_integrator = pytest.mark.parametrize("integrator", ["precise", "hermite", "leapfrog"])


@pytest.mark.parametrize(
    "count, method, tolerance", [(40, "direct", 1e-14), (301, "float32", 1e-5), (6000, "tree", 0.01)]
)
def test_forces_and_energy_in_space(count, method, tolerance):
    system, rows = plummer(count, integrator="leapfrog", softening=1e-3), slice(None, None, count // 40)
    gaps = positions(system)[:, None, :] - positions(system)[:, rows, None]
    truth = (system.m * gaps / ((gaps**2).sum(axis=0) + 1e-6) ** 1.5).sum(axis=2)
    errors = np.linalg.norm(np.array([system.ax, system.ay, system.az])[:, rows] - truth, axis=0)
    assert system.active_gravity == method
    assert np.median(errors / np.linalg.norm(truth, axis=0)) < tolerance
    exact = plummer(count, gravity="direct", softening=1e-3, integrator="leapfrog").potential_energy()
    assert system.potential_energy() == pytest.approx(exact, rel=1e-3)


@every_integrator
def test_a_plane_stood_on_its_edge_moves_as_it_did_lying_down(integrator):
    columns, options = crowd("disc", 8), {"softening": 0.05, "dt": 0.01, "integrator": integrator}
    flat = system_of(columns, **options)
    columns["z"], columns["vz"] = columns.pop("y"), columns.pop("vy")
    upright = system_of(columns, dimensions=3, **options)
    flat.add_dust(0.5, 0.2, 0.1, 0.7)
    upright.add_dust(0.5, 0, 0.1, 0, z=0.2, vz=0.7)
    for system in (flat, upright):
        system.step(100)
    assert motion(upright)[[0, 4, 2, 5]] == pytest.approx(motion(flat), abs=1e-12)
    assert upright.dust.z == pytest.approx(flat.dust.y, abs=1e-10)
    assert upright.angular_momentum() == pytest.approx((0, -flat.angular_momentum(), 0), abs=1e-12)


@every_integrator
@pytest.mark.parametrize("height, left", [(0.19, 1), (0.21, 2)])
def test_bodies_meet_or_pass_above_each_other(integrator, height, left):
    columns = {"x": [-1, 1], "z": [0, height], "vx": [1, -1], "radius": 0.1}
    system = system_of(columns, G=1e-9, dt=0.3, integrator=integrator, dimensions=3)
    system.run_until(2)
    assert len(system) == left
    assert system.radius[0] == pytest.approx(0.1 * 2 ** (1 / 3) if left == 1 else 0.1)
    assert [impact.z for impact in system.impacts] == pytest.approx([height] * (2 - left))


def test_an_upright_impact_shatters_and_keeps_its_momentum():
    system = system_of({"m": [2, 1], "z": [0, 5], "vz": [0, -10], "radius": 1}, collisions="shatter", dimensions=3)
    system.run_until(1)
    assert (len(system), (system.radius**3).sum(), *system.momentum()) == pytest.approx((7, 2, 0, 0, -10))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda system: system.add(z=1),
        lambda system: system.edit(0, vz=2),
        lambda system: system.add_dust(1, 1, z=[0, 1]),
        lambda system: system.add_orbit(0, 1, inclination_deg=10),
        lambda system: setattr(system, "z", 1),
    ],
)
def test_a_plane_refuses_a_z_and_names_the_way_out(misuse):
    system = System()
    system.add()
    with pytest.raises(InputError, match="dimensions=3"):
        misuse(system)
    system.dimensions = 3
    misuse(system)
    with pytest.raises(InputError, match="dimensions=3"):
        system.dimensions = 2
