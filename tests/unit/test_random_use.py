"""Ten thousand random actions in the sandbox and in the lab. The studio's are in studio/test_page.py."""

import gc
import itertools
import os
import random
import re

import numpy as np
import pytest

from chromatic_orbits.base.rng import Rng
from chromatic_orbits.physics import integration
from chromatic_orbits.physics.validation import LARGEST
from chromatic_orbits.printing.raster import OFFSCREEN
from chromatic_orbits.scenes.crowds import CROWDS
from chromatic_orbits.viewer import pointer, tints
from chromatic_orbits.viewer.document import FILE
from chromatic_orbits.viewer.load import at_address
from chromatic_orbits.viewer.menu import MENU
from driver import held_by, ticking
from lab_driver import Lab
from random_actions import WATCHED, LabVisitor, SandboxVisitor
from sandbox_driver import Sandbox
from specimens import motion

ROUNDS, ACTIONS = 10, 1000
LONG_RUNS = int(os.environ.get("FUZZ_EXAMPLES", "0")) // 1000
SEEDS = [random.randrange(10**6) for _ in range(LONG_RUNS)] or [8]
SCENES = [key for key in MENU if key not in CROWDS]
YARN = "from chromatic_orbits import *\nshow(SCENES['yarn'])"
AS_TYPED = ("saved", "own_size", "import")
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b")

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def start_afresh(monkeypatch, tmp_path):
    """Chance names the keys of saved work. Here they only count."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(integration, "WORK_PER_CALL", 20_000)
    monkeypatch.setattr(pointer, "GRAINS", 300)
    monkeypatch.setattr(pointer, "RUBBLE", tints.MOST_MAJOR_BODIES + 1)

    def start(driver_class):
        keys = itertools.count()
        monkeypatch.setattr(os, "urandom", lambda size: next(keys).to_bytes(size))
        gc.freeze()  # The lab collects before each script, which all that came before would slow down.
        return driver_class(clock=ticking(0.008))

    return start


def relay(driver, events):
    for kind, details in events:
        unanswerable = kind == "work" and driver.last_op.get(OFFSCREEN) in ("encode", "readRows", "endVideo")
        driver.send(kind, **({"error": "There is no painter here."} if unanswerable else details))
    driver.effects.clear()


def stage_of(driver):
    return driver.runner if isinstance(driver, Lab) else driver.room


def require_sound(driver):
    system = stage_of(driver).system
    assert np.isfinite([system.m, system.x, system.y, system.vx, system.vy]).all()
    assert np.isfinite([system.dust.x, system.dust.y, system.dust.vx, system.dust.vy]).all()
    assert np.isfinite([system.t, driver.light]).all()
    assert not NOT_A_NUMBER.search(str([value for name, value in driver.view.items() if not name.startswith(AS_TYPED)]))


def require_reopening(driver):
    """The autosave opens, and a few bodies come back from their link just as they are."""
    session, system = driver.session, stage_of(driver).system
    if session.run.small and not session.arriving and not session.exposure_layer:
        reopened = at_address(driver.room.link(), FILE)
        largest = np.abs([system.m, system.radius, *motion(system)]).max(initial=system.t)
        assert reopened.digest() == stage_of(driver).digest() or largest > LARGEST
    assert not Sandbox(stored=dict(driver.stored)).problems


def tidy_up(driver):
    """Kept work and Undo are no leak, nor is a cache of the last scene. So end on one small scene, seen everywhere."""
    driver.stored.clear()
    driver.send("stored", stored={})
    driver.addresses, driver.place = [("", "")], 0
    driver.send("cancel_export")
    driver.send("calm", value=True)
    driver.send("sight", names=["stage"])
    if isinstance(driver, Lab):
        driver.type(YARN)
        driver.send("run", text=YARN)
        driver.heard.clear()
    else:
        driver.send("scene", value="yarn")
    driver.send("sight", names=["stage", *WATCHED])
    driver.frame()
    driver.send("sight", names=["stage"])
    driver.send("calm", value=False)
    driver.effects.clear()
    driver.problems.clear()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("driver_class", "visitor_class"), [(Sandbox, SandboxVisitor), (Lab, LabVisitor)])
def test_ten_thousand_random_actions_replay_to_the_same_digest(start_afresh, driver_class, visitor_class, seed):
    driver, log = start_afresh(driver_class), []
    visitor = visitor_class(driver, Rng(seed), SCENES)
    for _ in range(ROUNDS):
        log.append([])
        gc.freeze()
        for count in range(ACTIONS):
            events = visitor.act()
            relay(driver, events)
            log[-1].append((events, stage_of(driver).digest()))
            if count % 10 == 0:
                require_sound(driver)
        if driver_class is Sandbox:
            require_reopening(driver)
        tidy_up(driver)

    driver, held = start_afresh(driver_class), []
    for actions in log:
        for events, digest in actions:
            relay(driver, events)
            assert stage_of(driver).digest() == digest
        if driver_class is Sandbox:
            require_reopening(driver)
        tidy_up(driver)
        held.append(held_by([driver.room, stage_of(driver)]))
    (first_bytes, first_blocks), (last_bytes, last_blocks) = np.min(held[:3], axis=0), np.min(held[-3:], axis=0)
    assert last_bytes - first_bytes < 50_000
    assert last_blocks - first_blocks < 500
