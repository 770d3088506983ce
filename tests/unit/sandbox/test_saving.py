import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from chromatic_orbits.links.envelope import seal, unseal
from chromatic_orbits.printing import video
from chromatic_orbits.printing.sheet import Sheet
from chromatic_orbits.sandbox import records
from chromatic_orbits.viewer.artwork import artwork_of
from chromatic_orbits.viewer.document import LINK, Edit, encode
from chromatic_orbits.viewer.load import built_in
from sandbox_driver import Sandbox, require_released_view

FROZEN = json.loads((Path(__file__).parents[2] / "frozen" / "scenes.json").read_text(encoding="utf-8"))
# These links are run forward as they open, so their last bits follow the kernels. Here is where the first release put
# their bodies (each x, then each y) and their dust (its middle, then its spread).
RUN_AHEAD = {
    "sprayed crowd": [-1.5046, 2.1494, 0.2702, -0.3860, 0.1844, -0.6470, 1.8461, 1.1287],
    "exposure": [0.5687, -1.0828, 0.3842, -0.4042, 0.0148, -0.8501],
}
AWKWARD = '<b>Zoë</b> & "=1+1" 🪐'


def lesson(**options):
    sandbox = Sandbox.on("empty", **options)
    sandbox.add("Star", "1000")
    sandbox.add(AWKWARD, "10", "Star", "150")
    sandbox.add("Moon", "0.1", AWKWARD, "6")
    sandbox.frame()
    return sandbox


def sprayed_galaxies():
    sandbox = Sandbox.on("galaxies")
    sandbox.send("tool", value="spray")
    sandbox.send("brush", name="shape", value="")
    for x in (-100, 200):
        sandbox.run_for(0.1)
        sandbox.drag(x, 200, 40, 0)
    return sandbox


def opened(fragment="", stored=None):
    sandbox = Sandbox(fragment, stored, calm=True)
    sandbox.settle()
    return sandbox


def test_a_link_holds_the_present_and_how_it_is_watched_and_reset_returns_to_it():
    sender = lesson()
    sender.tap(300, 300)
    sender.select("Star")
    sender.send("remove")
    sender.select("Moon")
    sender.send("follow", value="body")
    sender.send("overlay", name="hill", value=True)
    sender.send("title", value=AWKWARD)
    sender.run_for(1)
    receiver = opened(sender.fragment())
    assert receiver.room.digest() == sender.room.digest()
    for shown in ("title", "body.name", "follow.body", "overlay.hill", "scale", "clock", "body.state"):
        assert receiver.view[shown] == sender.view[shown]
    assert (receiver.place_of("Moon"), receiver.stored) == ([0, 0], {})
    receiver.tap(100, 100)
    receiver.run_for(1)
    reloaded = opened(stored=receiver.stored)
    assert reloaded.room.digest() == receiver.room.digest()
    reloaded.send("reset")
    assert reloaded.room.digest() == sender.room.digest()


def test_a_reload_keeps_the_last_edit_for_rewind():
    sandbox = lesson()
    built = sandbox.room.digest()
    sandbox.run_for(3)
    reloaded = opened(stored=sandbox.stored)
    assert reloaded.room.digest() == sandbox.room.digest() != built
    reloaded.send("rewind")
    assert reloaded.room.digest() == built


@pytest.mark.parametrize(
    ("kind", "details"),
    [("scene", {"value": "yarn"}), ("reset", {}), ("address", {"fragment": "scene=paper"})],
    ids=["another scene", "reset", "a link"],
)
def test_work_stays_in_storage_when_it_is_replaced(kind, details):
    sandbox = lesson()
    built, (key,) = sandbox.room.digest(), sandbox.works()
    sandbox.send(kind, **details)
    sandbox.tap(200, 200)
    assert len(sandbox.works()) == 2
    sandbox.send("open_saved", key=key)
    assert sandbox.room.digest() == built


def test_a_body_flung_past_the_largest_number_does_not_spoil_the_autosave():
    sandbox = lesson()
    sandbox.send("edit", name="vx", value="1e60")
    sandbox.run_for(1)
    assert sandbox.system.x.max() > 1e60
    assert opened(stored=sandbox.stored).system.x.tolist() == [*sandbox.system.x[:2], 1e60]


def test_a_scene_edited_past_the_largest_number_still_reopens_and_takes_a_crowd():
    sandbox = lesson()
    sandbox.send("edit", name="vx", value="1e60")
    sandbox.run_for(1)
    sandbox.send("edit", name="name", value="Gone")
    assert "Gone" in opened(stored=sandbox.stored).system
    sandbox.session.do("cloud", x=900.0, y=0.0, radius=400.0, count=70, mass=1.0)
    sandbox.redraw()
    assert (sandbox.view["body.name"], sandbox.problems) == ("Gone", [])


def test_a_link_that_ends_on_a_new_body_can_sweep_and_chart_it():
    sender = Sandbox.on("sun-earth-moon")
    sender.session.do("cloud", x=300.0, y=0.0, radius=9.0, count=9)
    sender.add("New", "1", "Sun", "90")
    sender.send("overlay", name="sweeps", value=True)
    receiver = opened(sender.fragment())
    receiver.send("sight", names=["stage", "charts"])
    receiver.redraw()
    assert (receiver.view["charted"], receiver.effects[-2][:2]) == ("New, from Sun", ("chart", "speed"))


def test_browsing_the_menu_leaves_one_entry_and_a_first_visit_none():
    sandbox = Sandbox()
    sandbox.play(3, hz=10)
    assert sandbox.stored == {}
    for key in ("yarn", "paper", "trojans"):
        sandbox.send("scene", value=key)
    assert len(sandbox.works()) == 1
    assert opened(stored=sandbox.stored).view["title"] == "Trojans"


def test_a_playing_crowd_travels_as_its_recipe_and_its_edits():
    sandbox = sprayed_galaxies()
    edited = sandbox.room.digest()
    sandbox.send("pause")
    sandbox.play(3, hz=4)
    assert len(fragment := sandbox.fragment()) < 600
    assert opened(fragment).room.digest() == edited
    sandbox.play(2, hz=4)
    assert sandbox.system.t - 2.001 * sandbox.session.run.scene.pace < opened(stored=sandbox.stored).system.t
    assert opened(sandbox.reload().fragment()).system.t == sandbox.system.t > 0


def test_a_paused_crowd_opens_at_that_moment_and_rewinds_to_its_last_edit():
    sandbox = sprayed_galaxies()
    edited = sandbox.room.digest()
    sandbox.run_for(0.3)
    paused, receiver = sandbox.room.digest(), opened(sandbox.fragment())
    assert receiver.room.digest() == paused != edited
    receiver.send("rewind")
    assert receiver.room.digest() == edited
    sandbox.send("pause")
    sandbox.play(1, hz=4)
    sandbox.send("title", value="Later")
    reloaded = opened(stored=sandbox.stored)
    assert (reloaded.system.t, reloaded.view["title"], reloaded.session.arriving) == (sandbox.system.t, "Later", False)
    assert reloaded.system.dust.x == pytest.approx(sandbox.system.dust.x, abs=1e-6)


def test_a_crowd_paused_too_late_for_a_link_is_still_saved_there(monkeypatch):
    sandbox = Sandbox.on("galaxies")
    monkeypatch.setattr(records, "LONGEST_REPLAY", 1)
    for _ in range(2):
        sandbox.run_for(0.1)
        assert Sandbox(stored=sandbox.stored, calm=True).system.t == sandbox.system.t
    sandbox.send("copy_link")
    assert "Rewind first" in sandbox.effects[-1][2]


def test_a_link_still_opens_if_a_body_that_it_edits_now_merges_first():
    start, run = built_in("accretion").start, built_in("accretion")
    run.advance(3)
    gone, kept = run.system.impacts[0].lost, run.system.impacts[0].survivor
    edits = (Edit(3, "remove", {"body": gone}), Edit(3, "name", {"body": kept, "name": "Theia"}))
    receiver = opened(encode(replace(start, edits=edits, until=3), LINK))
    assert (receiver.problems, receiver.system.body("Theia").id) == ([], kept)


def test_a_crowd_is_printed_as_an_instant_and_filmed_as_it_goes_on():
    artwork = artwork_of(built_in("galaxies").start)
    assert artwork.seconds <= 0.11
    assert video.layout_for(artwork, Sheet()).artwork.seconds == pytest.approx(40)


def test_a_crowd_that_would_take_long_to_replay_is_saved_whole_and_offered_as_a_file(monkeypatch):
    monkeypatch.setattr(records, "LONGEST_REPLAY", 1)
    sandbox = sprayed_galaxies()
    reloaded = Sandbox(stored=sandbox.stored, calm=True)
    assert not reloaded.session.arriving
    assert reloaded.system.dust.x == pytest.approx(sandbox.system.dust.x, abs=1e-6)
    assert (reloaded.session.run.dust_tints == sandbox.session.run.dust_tints).all()
    sandbox.send("copy_link")
    assert sandbox.effects[-1][:2] == ("offer", "too-large")
    assert len(json.loads(sandbox.file_from("save_file"))["dust"]["x"]) == 86_000


@pytest.mark.parametrize(("count", "effect"), [(400, "copyLink"), (1000, "offer")])
def test_a_link_holds_400_bodies(count, effect):
    sandbox, numbers = Sandbox(calm=True), random.Random(count)
    rows = (",".join(str(numbers.random()) for _ in range(5)) for _ in range(count))
    sandbox.send("file", name="many.csv", data="\n".join(["m,x,y,vx,vy", *rows]).encode())
    sandbox.send("import_open")
    sandbox.send("copy_link")
    assert (len(sandbox.system), sandbox.effects[-1][0]) == (count, effect)
    start = sandbox.room.digest()
    sandbox.tap(400, 400)
    reloaded = opened(stored=sandbox.stored)
    assert reloaded.room.digest() == sandbox.room.digest()
    reloaded.send("reset")
    assert reloaded.room.digest() == start


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        *((lambda text, lost=lost: text[:-lost], "This link is damaged") for lost in (1, 5, 20)),
        (lambda text: "s2" + text[2:], "newer version"),
        (lambda _: seal("s", 1, b'{"scene":"not-yet"}\n'), "newer version"),
        (lambda _: seal("s", 1, bytes(10**7)), "too large"),
        (lambda _: "scene=nowhere", "no scene called"),
        (lambda _: "seed=lotus", "Studio page"),
    ],
)
def test_a_bad_link_says_so_and_leaves_the_autosave_alone(spoil, words):
    sender = lesson()
    before = dict(sender.stored)
    receiver = Sandbox(spoil(sender.fragment()), sender.stored)
    receiver.play(3, hz=10)
    assert [words in problem for problem in receiver.problems] == [True]
    assert (len(receiver.system), sender.stored) == (0, before)


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_link_opens_whole(name):
    sandbox = opened(FROZEN[name]["fragment"])
    require_released_view(sandbox.view, FROZEN[name]["view"])
    if name in RUN_AHEAD:
        system, dust = sandbox.system, sandbox.system.dust
        spread = [dust.x.mean(), dust.y.mean(), dust.x.std(), dust.y.std()] if len(dust) else []
        assert [*system.x, *system.y, *spread] == pytest.approx(RUN_AHEAD[name], abs=1e-3)
    else:
        assert sandbox.room.digest() == FROZEN[name]["digest"]


@cache
def checkpointed():
    """The first line of a small crowd's record."""
    sandbox = lesson()
    sandbox.session.do("cloud", x=300.0, y=0.0, radius=9.0, count=9)
    sandbox.send("remove")
    sandbox.run_for(0.1)
    (record,) = sandbox.works().values()
    return record["text"].partition("\n")[0]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.sampled_from(["", "add", "ring", "land", "Star"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["m", "t", "x", "body"]), inner),
    max_leaves=6,
)


@given(
    st.sampled_from(["lesson", "exposure", "checkpoint"]), st.lists(st.integers(0, 99), min_size=1, max_size=4), VALUES
)
@example("lesson", [1], None)
def test_any_link_opens_or_is_refused(name, path, value):
    line, _, data = unseal("s", 1, FROZEN[name]["fragment"] if name in FROZEN else checkpointed(), 10**6).partition(
        b"\n"
    )
    inner = header = json.loads(line)
    for choice in path:
        if isinstance(inner, dict | list) and inner:
            outer, key = inner, [*(inner if isinstance(inner, dict) else range(len(inner)))][choice % len(inner)]
            inner = outer[key]
    outer[key] = value
    sandbox = Sandbox(seal("s", 1, json.dumps(header).encode() + b"\n" + data))
    sandbox.play(0.1)
    assert sandbox.problems or len(sandbox.system)


def test_an_exposure_with_launches_in_it_reopens_to_the_same_bits():
    sandbox = Sandbox.on("inner-planets")
    sandbox.send("expose")
    for x in range(-400, 400, 170):
        sandbox.drag(x, 300, 40, 40)
        sandbox.run_for(0.2)
    assert opened(sandbox.fragment()).room.digest() == sandbox.room.digest()


def test_thumbnails_are_not_ordered_for_autosaves_that_have_gone():
    sandbox = lesson()
    sandbox.send("sight", names=["stage", "mine"])
    for x in (100, 200, 300):
        sandbox.tap(x, 300)
    assert list(sandbox.room.jobs.queued) == [card["key"] for card in sandbox.view["saved"]]
