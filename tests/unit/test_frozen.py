"""What people have stored must open the same in every release. Add samples; never change one that was released."""

import json
from pathlib import Path

import pytest

from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.playback import Playback
from driver import Driver

PAINTINGS = json.loads((Path(__file__).parents[1] / "frozen" / "paintings.json").read_text(encoding="utf-8"))


def digest_at(fragment):
    painting = painting_at(fragment)
    playback = Playback(painting)
    playback.run_to(painting.end)
    return playback.studio.digest()


@pytest.mark.parametrize("name", PAINTINGS["links"])
def test_a_frozen_link_has_its_digest(name):
    assert digest_at(PAINTINGS["links"][name]["fragment"]) == PAINTINGS["links"][name]["digest"]


def test_frozen_seeds_have_their_digests():
    unfrozen = {name: digest_at(f"seed={name}") for name in GALLERY.keys() - PAINTINGS["seeds"].keys()}
    assert not unfrozen, "Add these to the seeds in tests/frozen/paintings.json."
    assert {seed: digest_at(f"seed={seed}") for seed in PAINTINGS["seeds"]} == PAINTINGS["seeds"]


def test_a_frozen_autosave_has_its_digest():
    driver = Driver(stored=dict(PAINTINGS["autosave"]["stored"]))
    driver.settle()
    assert driver.room.digest() == PAINTINGS["autosave"]["digest"]
