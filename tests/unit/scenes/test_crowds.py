"""The crowds do what their captions say. Each runs thinned out, with the mass of those left out shared by the rest."""

import numpy as np
import pytest

from chromatic_orbits import SCENES, InputError, System
from chromatic_orbits.scenes.sprays import spray_cloud, spray_ring
from specimens import positions


def thinned(system, every):
    light = system.m < 12 * np.median(system.m)
    system.m = np.where(light, every * system.m, system.m)
    system.remove(system.ids[light & (system.ids % every != 0)])
    return system


def test_the_galaxies_throw_out_tails_slow_down_and_merge():
    system = SCENES["galaxy-merger"].build()
    assert np.count_nonzero(system.m * system.pulls) >= 20_000
    thinned(system, 35)
    cores, stars, gaps = [system.row(core) for core in system.names], system.m <= np.median(system.m) * 1.1, []
    for t in range(1, 25):
        system.run_until(t)
        gaps.append(np.linalg.norm(np.diff(positions(system)[:, cores])))
        if t == 8:
            from_cores = np.linalg.norm(positions(system)[:, stars, None] - positions(system)[:, None, cores], axis=0)
            assert np.mean(from_cores.min(axis=1) > 2) > 0.04  # The discs began with a radius of 1.
    assert gaps[3] < 1.4 < 1.8 < max(gaps[4:]) < 3  # As points they would have swung out to 7.
    assert max(gaps[-3:]) < 0.4


def test_the_giants_of_the_cluster_sink_as_the_rest_spread_out():
    def distances():
        giants = system.m > 2 * system.m.min()
        r = np.linalg.norm(positions(system), axis=0)
        return np.median(r[giants]), np.mean(r[~giants])

    system = thinned(SCENES["star-cluster"].build(), 7)
    system.centre()
    before = distances()
    system.run_until(20 * SCENES["star-cluster"].pace)
    giants, rest = np.divide(distances(), before)
    assert giants < 0.7 and rest > 1.05


def test_sprays_lie_in_the_plane_that_they_are_given():
    system, plane = System(dimensions=3), [[0, 1, 0], [0.6, 0, 0.8]]
    system.add(1, z=2)
    spray_ring(system, 0, radius=1, width=0, count=30, plane=plane)
    spray_cloud(system, 0, 0, 1, 30, mass=1e-9, z=2, plane=plane)
    for crowd in (system, system.dust):
        assert 0.8 * crowd.x - 0.6 * (crowd.z - 2) == pytest.approx(0, abs=1e-12) and np.ptp(crowd.z) > 0.5
    system.remove(system.ids[1:])
    system.run_until(2)
    assert np.linalg.norm(positions(system.dust) - [[0], [0], [2]], axis=0) == pytest.approx(1, abs=1e-3)
    with pytest.raises(InputError, match="two directions"):
        spray_ring(system, 0, 1, 0, 1, plane=[[1, 0], [0, 1]])
