"""What the sandbox and the lab keep of space, built-in forces and crowds that need a softening."""

import pytest

from chromatic_orbits import Drag, Relativity
from chromatic_orbits.scenes.files import read_scene, write_scene
from chromatic_orbits.viewer.load import framed
from chromatic_orbits.viewer.run import Run
from lab_driver import Lab
from sandbox_driver import Sandbox
from specimens import LIGHT_SPEED, crowd, planets, system_of


def test_a_scene_in_space_is_played_edited_linked_and_saved_whole():
    system = planets()
    system.forces = [Relativity(LIGHT_SPEED), Drag(1e-3, "Mars")]
    sandbox = Sandbox.with_file(system)
    sandbox.run_for(0.3)
    sandbox.send("select", value="1")
    sandbox.send("edit", name="a", value="0.5")
    assert not sandbox.problems
    orbit = sandbox.system.elements(1)
    assert (orbit.a, orbit.inclination_deg) == pytest.approx((0.5, 7), abs=0.01)
    twins = Sandbox(sandbox.fragment()).system, read_scene(write_scene(sandbox.session.run.as_asked()).encode())
    assert {(twin.digest(), twin.forces) for twin in twins} == {(sandbox.system.digest(), system.forces)}


def test_dust_in_space_is_reloaded_to_the_last_bit():
    system = planets()
    system.add_dust([2, 3], 0, 0, 4, z=0.1, vz=1)
    sandbox = Sandbox.with_file(system)
    sandbox.run_for(0.3)
    assert sandbox.system.t > 0 and sandbox.room.digest() == sandbox.reload().room.digest()


def test_a_script_shows_a_system_in_space_with_a_force_that_knows_its_bodies():
    lab = Lab()
    lab.run("""from chromatic_orbits import *
system = System(dimensions=3)
system.add(name="Sun")
system.add_orbit("Sun", a=1, inclination_deg=60, name="Probe")
system.extra_force = lambda t, x, y, z, vx, vy, vz, bodies: (0, 0, 1e-3 * bodies.row("Probe"))
show(system)
""")
    lab.play(0.5)
    assert lab.runner.system.z[1] > 0.01 and not lab.problems


def test_a_crowd_of_points_is_softened_and_says_so():
    run = Run(framed(system_of(crowd("disc", 5000)), "Crowd"))
    assert run.advance(1) == 1 and run.asked.softening == run.system.softening > 0


def test_rubble_is_softened_far_less_than_the_moon_would_feel():
    run = Sandbox.on("sun-earth-moon").session.run.after("ring", primary=0, radius=80, width=20, count=1000, mass=0.1)
    assert 0 < run.asked.softening <= 6 / 20 and run.system.active_integrator == "leapfrog"


def test_a_planet_of_two_stars_is_bound_to_both():
    sandbox = Sandbox.on("kepler-16")
    sandbox.send("select", value="2")
    for _ in range(8):
        sandbox.run_for(0.2)
        assert sandbox.view["body.state"].startswith("Bound to") and " and " in sandbox.view["body.state"]
