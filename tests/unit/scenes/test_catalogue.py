"""Each built-in scene does what its caption says."""

import hashlib
import json

import numpy as np
import pytest

from chromatic_orbits import SCENES, InputError, System, trajectory
from chromatic_orbits.base.portable_math import direction, directions
from chromatic_orbits.base.rng import Rng
from chromatic_orbits.scenes.scene import CENTRE_OF_MASS
from chromatic_orbits.scenes.sprays import spray_cloud, spray_ring
from sitebuild.paths import ROOT


def played(key, seconds, samples=300):
    system = SCENES[key].build()
    return system, trajectory(system, seconds * SCENES[key].pace, samples)


def leads_deg(run):
    """How far each body is ahead of the second, seen from the first."""
    z = run.x + 1j * run.y
    return np.angle((z[:, 2:] - z[:, :1]) / (z[:, 1:2] - z[:, :1]), deg=True)


@pytest.mark.parametrize("key", SCENES)
def test_scene_keeps_its_momentum_and_stays_in_view(key):
    scene = SCENES[key]
    system = scene.build()
    assert all(name == CENTRE_OF_MASS or name in system for name in scene.follow)
    momentum, scale = system.momentum(), np.sum(system.m * np.hypot(system.vx, system.vy))
    system.run_until(0.5 * scene.pace)
    if not system.pinned.any():
        assert system.momentum() == pytest.approx(momentum, abs=1e-9 * scale + 1e-12)
    distance = np.hypot(np.append(system.x, system.dust.x), np.append(system.y, system.dust.y))
    if key in ("sky", "eclipse-2027", "kozai-lidov"):  # These open on a part of their system.
        assert scene.reach < distance.max()
    else:
        assert 0.3 < np.percentile(distance, 95) / scene.reach < 1.1


def test_the_slingshot_frees_the_probe():
    assert SCENES["slingshot"].build().elements("Probe", "Sun").bound
    assert not played("slingshot", 20)[0].elements("Probe", "Sun").bound


def test_trojans_never_cross_the_line_of_the_sun_and_jupiter():
    major_bodies = leads_deg(played("trojans", 60)[1])
    assert (np.sign(major_bodies) == np.sign(major_bodies[0])).all()


def test_the_horseshoe_comes_at_the_planet_from_both_sides_and_never_passes():
    major_bodies = leads_deg(played("horseshoe", 60)[1]) % 360
    assert 10 < major_bodies.min() < 40 and 320 < major_bodies.max() < 350


def test_paper_absorbs_one_early_and_keeps_the_rest_in_view():
    system, run = played("paper", 120)
    assert system.impacts[0].t < 10 * SCENES["paper"].pace and len(system) > 4
    assert np.nanmax(np.hypot(run.x, run.y)) < SCENES["paper"].reach


def test_satellites_stay_near_their_fixed_sun():
    _, run = played("satellites", 120)
    assert not run.x[:, 0].any() and np.hypot(run.x, run.y).max() < 1.15 * SCENES["satellites"].reach


def test_halley_rounds_the_sun_in_2061():
    _, run = played("solar-system", 16, 641)
    assert int(2000 + run.t[np.hypot(run.x[:, -1], run.y[:, -1]).argmin()]) == 2061


@pytest.mark.parametrize("mass", [0.0, 1e-9])
@pytest.mark.parametrize("options", [{}, {"softening": 2.0}, {"clamp": (1, 2)}])
def test_a_sprayed_ring_stays_a_ring(mass, options):
    system = System(**options)
    system.add(50, x=3, vy=1)
    spray_ring(system, 0, radius=4, width=0.4, count=200, mass=mass)
    system.run_until(8)
    x, y = (system.x[1:], system.y[1:]) if mass else (system.dust.x, system.dust.y)
    assert len(x) == 200 and np.abs(np.hypot(x - 3, y - 8) - 4).max() < 0.2


def test_a_sprayed_cloud_follows_its_seed_and_respects_the_limit():
    def cloud(seed, count=500):
        system = System()
        spray_cloud(system, 5, 0, 2, count, mass=3, vx=1, seed=seed)
        return system

    assert cloud(1).digest() == cloud(1).digest() != cloud(2).digest()
    assert cloud(1).centre_of_mass() == pytest.approx((5, 0, 1, 0), abs=0.15) and cloud(1).m.sum() == pytest.approx(3)
    with pytest.raises(InputError, match="limit is 50,000"):
        cloud(1, 50_001)


def test_arrays_of_draws_and_directions_match_single_ones():
    one, many = Rng(7), Rng(7)
    turns = many.uniforms(200, -3.0, 3.0)
    assert (turns.tolist(), many.state) == ([one.uniform(-3.0, 3.0) for _ in turns], one.state)
    assert np.transpose(directions(turns)).tolist() == [list(direction(each)) for each in turns.tolist()]
    assert directions(turns)[1] == pytest.approx(np.sin(2 * np.pi * turns), abs=1e-14)


def test_the_scenes_that_released_links_name_begin_with_the_same_bodies():
    for key, released in json.loads((ROOT / "tests" / "frozen" / "recipes.json").read_text()).items():
        system = SCENES[key].build()
        columns = (system.m, system.x, system.y, system.vx, system.vy, system.radius)
        digest = hashlib.sha256(b"".join(column.tobytes() for column in columns)).hexdigest()[:16]
        assert [system.G, system.softening, len(system.dust), digest] == released, key
    assert (SCENES["trappist-1"].units.length, SCENES["yarn"].units.time) == ("AU", "T")
