"""What people have stored must open the same in every release. Add samples; never change one that was released."""

import json
from pathlib import Path

import numpy as np
import pytest

from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.pieces import PIECES
from chromatic_orbits.studio.playback import Playback, segment_buffer_for
from driver import Driver

BRUSHWORK = json.loads((Path(__file__).parents[1] / "frozen" / "brushwork.json").read_text(encoding="utf-8"))
PAINTINGS = json.loads((Path(__file__).parents[1] / "frozen" / "paintings.json").read_text(encoding="utf-8"))


def ink_moments(fragment):
    """For each ink, how much there is, and its mean x, y and distance from the sun."""
    painting, segment_buffer = painting_at(fragment), segment_buffer_for(0.05)
    Playback(painting).run_to(painting.end, segment_buffer)
    segments, moments = segment_buffer.take().segments, []
    for ink in sorted(set(segments[:, 10].tolist())):
        own = segments[segments[:, 10] == ink].astype(float)
        x, y = (own[:, :2] + own[:, 4:6]).T / 2
        amounts = np.hypot(*(own[:, 4:6] - own[:, :2]).T) * np.hypot(*own[:, 2:4].T) * own[:, 8]
        moments += [amounts.sum(), *(np.average(each, weights=amounts) for each in (x, y, np.hypot(x, y)))]
    return moments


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


def test_frozen_pieces_have_their_digests_and_their_ink():
    """Threads are no part of the simulation, so the digest holds their commands and this holds where they go."""
    assert PIECES.keys() == BRUSHWORK["pieces"].keys(), "Add the new piece to tests/frozen/brushwork.json."
    samples = {f"piece={name}": sample for name, sample in BRUSHWORK["pieces"].items()} | BRUSHWORK["links"]
    for fragment, sample in samples.items():
        assert digest_at(fragment) == sample["digest"]
        assert ink_moments(fragment) == pytest.approx(sample["ink"], rel=1e-3, abs=0.05)


def test_a_frozen_autosave_has_its_digest():
    driver = Driver(stored=dict(PAINTINGS["autosave"]["stored"]))
    driver.settle()
    assert driver.room.digest() == PAINTINGS["autosave"]["digest"]
