import json
import zlib
from urllib.parse import quote

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chromatic_orbits import InputError
from chromatic_orbits.base.file_kinds import PNG_SIGNATURE
from chromatic_orbits.base.rng import Rng
from chromatic_orbits.links.envelope import seal
from chromatic_orbits.studio import link
from chromatic_orbits.studio.artwork import PaintingReplay, artwork_of, seeded
from chromatic_orbits.studio.gallery import GALLERY
from chromatic_orbits.studio.load import painting_at
from chromatic_orbits.studio.painting import QUANTA, Command, Kind, Painting
from chromatic_orbits.studio.playback import Playback
from chromatic_orbits.studio.seeds import composition_for
from driver import URL, Driver

commands = st.sampled_from([kind for kind in Kind if kind not in (Kind.BRUSH_STEP, Kind.REMIX)]).flatmap(
    lambda kind: st.builds(
        Command, st.integers(0, 9999), st.just(kind), st.tuples(*(st.integers(*each) for each in QUANTA.get(kind, ())))
    )
)


def painted(launches=5):
    driver, rng = Driver.empty_sky(), Rng(launches)
    driver.send("pen", value="ring")
    for _ in range(launches):
        driver.drag(rng.uniform(-400, 400), rng.uniform(-400, 400), rng.uniform(-150, 150), rng.uniform(-150, 150))
        driver.play(rng.uniform(0.5, 4), hz=8)
    return driver


def fragment_of(driver):
    return driver.link().partition("#")[2]


@given(st.text(max_size=40), st.lists(commands, max_size=20))
def test_a_painting_survives_its_link(seed, log):
    painting = Painting(seed, tuple(sorted(log)), 10_000, {"palette": "ember", "mirror": True})
    assert link.decode(link.encode(painting, link.FILE), link.FILE) == painting


def test_a_link_draws_itself_to_the_senders_tick_and_waits():
    sender = painted()
    sender.send("look", name="symmetry", value="3")
    sender.send("colour", name="2", value="#12AB34")
    receiver = Driver(fragment_of(sender), size=(390, 844))
    assert receiver.view["arrival"] == "A painting is arriving"
    assert 30 < receiver.settle() < 5 * 60
    receiver.play(1)
    assert (receiver.room.tick, receiver.room.digest()) == (sender.room.tick, sender.room.digest())
    assert receiver.room.repainter.look == sender.room.repainter.look
    assert receiver.view["arrived"]
    assert not receiver.works()


def test_thirty_launches_fit_in_600_characters():
    assert len(painted(30).link()) <= 600


@pytest.mark.parametrize("lost", [1, 5, 20])
def test_a_link_cut_short_is_damaged_and_leaves_the_autosave(lost):
    sender = painted()
    fragment, before = fragment_of(sender), dict(sender.stored)
    receiver = Driver(fragment[:-lost], sender.stored)
    receiver.play(3)
    assert receiver.problems[0].startswith("This link is damaged")
    assert receiver.studio.planets == 0
    assert sender.stored == before


def test_every_changed_or_missing_character_is_noticed():
    fragment = fragment_of(painted())
    for at in range(1, len(fragment)):
        for damaged in (fragment[:at], fragment[:at] + "0A"[fragment[at] == "0"] + fragment[at + 1 :]):
            with pytest.raises(InputError, match="damaged"):
                painting_at(damaged)


@pytest.mark.parametrize("pasted", ["{}.", "{})", " {}\n", "{}%20", "{}%29"])
def test_what_chat_and_mail_add_to_a_link_is_ignored(pasted):
    fragment = fragment_of(painted())
    assert painting_at(pasted.format(fragment[:30] + "%0A" + fragment[30:])) == painting_at(fragment)


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (seal("p", 3, b"anything"), "newer version"),
        (seal("p", 1, bytes(20_000_000)), "too large"),
        ("p1." + "A" * 1_000_000, "too large"),
        (seal("p", 1, b'["",99999999999,{}]\n'), "too large"),
        (link.encode(Painting("", (Command(0, Kind.LAUNCH, (9, 9, 9, 9)),) * 240, 400_000), link.FILE), "too large"),
        (seal("p", 1, b'["",-1,{}]\n'), "damaged"),
        (seal("p", 1, b'["",1,{"symmetry":9999}]\n'), "damaged"),
        (seal("p", 1, b'["",1,{"palette":"own","colours":"<b>"}]\n'), "damaged"),
        (seal("p", 1, b"[" * 30_000), "damaged"),
        ("seed=" + "a" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_says_which_it_is(fragment, message):
    with pytest.raises(InputError, match=message):
        painting_at(fragment)


def test_a_painting_too_large_for_a_link_is_offered_as_a_file_that_opens():
    driver = Driver.empty_sky()
    driver.room.repainter.give(*[Command.fling(0, Kind.LAUNCH, (900, 900, 900, 900))] * 4000)
    driver.send("copy_link")
    assert driver.effects[-1][:2] == ("offer", "too-large")
    driver.send("save_file")
    while driver.room.has_work():
        driver.send("work")
    other = Driver()
    other.send("file", name="painting.txt", data=driver.effects[-2][1])
    assert other.room.repainter.painting == driver.room.repainter.painting


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["palette", "pen", "colours"]), inner),
    max_leaves=6,
)


@given(st.one_of(json_values, st.tuples(st.text(), st.integers(0, 200), json_values)), st.binary(max_size=60))
def test_any_sealed_bytes_give_a_painting_or_a_refusal(header, log):
    try:
        painting = painting_at(seal("p", 1, json.dumps(header).encode() + b"\n" + log))
    except InputError as error:
        assert str(error).startswith("This ")
    else:
        playback = Playback(painting)
        playback.run_to(min(painting.end, 60))
        assert np.isfinite(playback.studio.table["x"]).all()
        assert artwork_of(painting).reach > 0


@given(
    st.sampled_from([b"", PNG_SIGNATURE, PNG_SIGNATURE + b"\0\0\0\x20tEXtchromatic-orbits\0", b"http#"]),
    st.binary(max_size=80),
)
def test_any_dropped_file_that_is_no_painting_is_refused(start, rest):
    driver = Driver()
    driver.send("file", data=start + rest)
    assert driver.problems


@given(json_values, json_values)
def test_a_damaged_autosave_never_stops_the_studio(record, text):
    stored = {"studio/work/a": record, "studio/work/b": {"text": text, "name": "", "saved": 1}}
    driver = Driver(stored={**stored, "studio/current": "studio/work/b"})
    driver.send("sight", names=["stage", "mine"])
    driver.tap(200, 0)
    assert len(driver.room.repainter.painting.commands) == 1
    assert stored.keys() < driver.stored.keys()


@pytest.mark.parametrize("typed", ["ZOË  Smith ", "Zoe\u0308 smith", "zoë\u00a0smith", "ｚｏë smith"])
def test_a_seed_is_the_same_however_it_is_written(typed):
    driver = Driver(size=(390, 844))
    driver.send("seed", value=typed)
    expected = painting_at("seed=zo%C3%AB+smith")
    assert driver.room.repainter.painting == painting_at(f"SEED={quote(typed)}") == expected
    assert driver.addresses[-1] == ("seed=zo%C3%AB%20smith", "")


def test_no_seed_is_a_dud():
    pictures = set()
    for seed in [*GALLERY, *(f"seed {number}" for number in range(200))]:
        painting, rows = seeded(seed), composition_for(seed).rows
        points = np.concatenate([batch.segments[:, :2] for batch, _ in PaintingReplay(painting, 0.3).run_to(1)])
        cells = np.histogram2d(*points.T, 20, [(-450, 450)] * 2)[0] > 0
        playback = Playback(painting)
        playback.run_to(painting.end + 120)
        assert playback.studio.planets == len(rows) >= 12, seed
        assert 340 < np.abs(points).max() < 450, seed
        assert cells.mean() > 0.14, seed
        pictures.add(zlib.crc32(points.tobytes()))
    assert len(pictures) == 200 + len(GALLERY) >= 212


def test_a_link_starts_with_the_pages_own_address():
    assert painted().link().startswith(URL + "#p1.")
