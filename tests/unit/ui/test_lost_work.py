"""Ways in which ordinary use could lose work, each with its right outcome."""

import json
import time
from copy import deepcopy
from pathlib import Path

import pytest

from chromatic_orbits.ui import backup
from chromatic_orbits.viewer import exposure_layer
from driver import Driver
from lab_driver import Lab
from sandbox_driver import Sandbox, require_released_view

RELEASED = json.loads((Path(__file__).parents[2] / "frozen" / "records.json").read_text(encoding="utf-8"))
DRIVERS = {"studio": Driver, "sandbox": Sandbox, "lab": Lab}


def painted(**options):
    studio = Driver.empty_sky(**options)
    studio.send("pen", value="ring")
    studio.tap(200, 0)
    studio.play(1, hz=10)
    studio.send("pause")
    return studio


def shown(driver, *names):
    driver.settle()
    return [driver.room.digest(), *(driver.view[name] for name in names)]


def opened_from_each_card(driver, *names):
    found = []
    for card in driver.cards():
        driver.send("open_saved", key=card["key"])
        found.append(shown(driver, *names))
    return found


def file_from(driver, kind):
    driver.send(kind)
    while driver.room.has_work():
        driver.send("work")
    return b"".join(effect[1] for effect in driver.effects if effect[0] == "addToFile")


def sprayed(sandbox):
    sandbox.send("tool", value="spray")
    sandbox.send("brush", name="shape", value="")
    sandbox.drag(200, 200, 40, 0)
    return sandbox


@pytest.mark.parametrize("name", RELEASED)
def test_what_the_release_stored_opens_whole_and_stays_as_it_is(name):
    sample, stored = RELEASED[name], deepcopy(RELEASED[name]["stored"])
    driver = DRIVERS[next(iter(stored)).partition("/")[0]](stored=stored)
    if "code" in sample:
        assert driver.code == sample["code"]
    else:
        driver.settle()
        driver.play(3, hz=4)
    require_released_view(driver.view, sample["view"])
    assert (driver.problems, stored) == ([], sample["stored"])
    if "digest" in sample:
        assert driver.room.digest() == sample["digest"]
    if "last_edit" in sample:
        driver.send("rewind")
        assert driver.room.digest() == sample["last_edit"]


@pytest.mark.parametrize("then", ["reset", "reload", "close"])
def test_a_second_tab_never_takes_the_first_ones_painting(then):
    first = painted()
    mine = shown(first, "look.palette")
    second = Driver(stored=first.stored)
    second.send("clear")
    second.send("look", name="palette", value="sumi")
    second.tap(0, 300)
    first.send("reset") if then == "reset" else getattr(first, then)()
    assert then != "reload" or shown(first, "look.palette") == mine
    found = opened_from_each_card(Driver(stored=first.stored), "look.palette")
    assert (len(found), mine in found) == (2, True)


@pytest.mark.parametrize("naming", [None, "keep", "rename"])
def test_the_moment_chosen_is_the_one_saved_and_named(naming):
    studio = painted()
    studio.send("fast_forward")
    studio.send("scrub", value="300")
    chosen = shown(studio, "clock", "length")
    if naming:
        studio.send(naming, value="Five", **({"key": studio.cards()[0]["key"]} if naming == "rename" else {}))
    assert shown(studio.reload(), "clock", "length") == chosen
    assert [card["name"] for card in studio.cards()] == ["Five" if naming else ""]


def test_naming_a_painting_leaves_alone_the_one_that_another_tab_shows():
    first = painted()
    second = Driver(stored=first.stored)
    second.cards()
    second.tap(0, 300)
    second.cards()
    second.send("keep", value="Second")
    named = next(card for card in first.cards() if card["name"] == "Second")
    first.send("open_saved", key=named["key"])
    assert len(first.room.repainter.painting.commands) == 2


def test_painting_on_from_an_earlier_moment_keeps_the_longer_painting():
    studio = painted()
    studio.send("fast_forward")
    whole = shown(studio, "clock")
    studio.send("scrub", value="300")
    studio.tap(0, 300)
    assert [card["when"] == "On the stage now" for card in studio.cards()] == [True, False]
    studio.send("open_saved", key=studio.cards()[1]["key"])
    assert shown(studio, "clock") == whole


def test_undo_brings_back_own_colours_and_takes_a_drag_of_a_slider_as_one_step():
    studio = painted()
    for ink in range(7):
        studio.send("colour", name=str(ink), value=f"#1{ink}2233")
    own = shown(studio, "look.colours", "look.palette", "look.symmetry")
    studio.send("look", name="palette", value="ember")
    studio.send("colour", name="3", value="#ffffff")
    for symmetry in "2345":
        studio.send("look", name="symmetry", value=symmetry, live=True)
    studio.send("commit")
    for _ in range(3):
        studio.send("undo")
    assert shown(studio, "look.colours", "look.palette", "look.symmetry") == own


def test_reset_can_be_undone_and_leaves_no_twin():
    studio = painted()
    before = shown(studio)
    studio.send("reset")
    studio.send("undo")
    assert (shown(studio), len(studio.cards()), shown(studio.reload())) == (before, 1, before)


@pytest.mark.parametrize("way_back", ["undo", "undelete"])
def test_a_delete_can_be_undone_even_after_a_reload(way_back):
    studio = painted()
    before = shown(studio)
    studio.send("delete", key=studio.cards()[0]["key"])
    assert studio.cards() == []
    if way_back == "undelete":
        assert (studio.reload().cards(), studio.view["deleted"]) == ([], True)
    studio.send(way_back)
    assert opened_from_each_card(studio) == [before]


@pytest.mark.parametrize(("days", "kept"), [(29, 1), (31, 0)])
def test_what_was_deleted_goes_for_good_after_thirty_days(days, kept):
    studio = painted()
    studio.send("delete", key=studio.cards()[0]["key"])
    records = [record for key, record in studio.stored.items() if "/work/" in key]
    records[0]["details"]["deleted"] = time.time() - days * 86400
    studio.reload().cards()
    assert sum("/work/" in key for key in studio.stored) == kept


def test_a_dropped_painting_outlasts_a_reload():
    link, studio = painted().link(), Driver()
    studio.send("file", name="painting.txt", data=link.encode())
    assert studio.reload().link() == link


def test_drift_comes_back_to_ones_own_painting():
    studio = painted()
    before, records = shown(studio, "seed", "playing", "canUndo"), studio.works()
    studio.send("ambient", value="on")
    studio.play(1, hz=10)
    assert studio.view["seed"]
    studio.send("ambient", value="")
    assert (shown(studio, "seed", "playing", "canUndo"), studio.works()) == (before, records)


def test_back_and_forward_walk_through_what_was_opened():
    friend = painted()
    friend.tap(0, 250)
    studio = painted(calm=True)
    seen = [shown(studio)]
    studio.send("seed", value="lotus")
    seen.append(shown(studio))
    studio.send("sight", names=["mine"])
    studio.paste(friend.link().partition("#")[2])
    assert ("showSection", "top") in studio.effects
    studio.send("sight", names=["stage"])
    studio.send("clear")
    seen.append(shown(studio))
    for step, place in ((-1, 1), (-1, 0), (1, 1), (1, 2)):
        studio.reload().go(step)
        assert shown(studio) == seen[place]


@pytest.mark.parametrize("make", [painted, lambda: Sandbox.on("yarn")])
def test_a_poster_keeps_its_title_and_size_and_the_next_picture_only_the_size(make):
    driver = make()
    driver.send("size", value="own")
    driver.send("own_size", name="width", value="2222")
    driver.send("sheet", name="title", value="For Zoë", live=True)
    view = driver.reload().view
    assert [view["sheet.title"], view["own_size.width"], view["sheet.shape"]] == ["For Zoë", "2222", "2222 / 2000"]
    driver.paste("scene=paper" if isinstance(driver, Sandbox) else "seed=lotus")
    assert [view["sheet.title"], view["sheet.shape"]] == ["", "2222 / 2000"]


@pytest.mark.parametrize("press", ["expose", "rewind", "step", "pause"])
@pytest.mark.parametrize("name", ["crowd", "exposure"])
def test_nothing_is_lost_by_a_press_while_a_record_is_replayed(name, press):
    sandbox = Sandbox(stored=deepcopy(RELEASED[name]["stored"]))
    assert sandbox.session.arriving
    sandbox.send(press)
    sandbox.reload().settle()
    require_released_view(sandbox.view, RELEASED[name]["view"])


def test_an_exposure_reopens_whole_after_zooming_in(monkeypatch):
    sandbox = Sandbox.on("trojans")
    sandbox.send("expose")
    sandbox.run_for(6)
    monkeypatch.setattr(exposure_layer, "MOST_SEGMENTS", 1.1 * sandbox.session.exposure_layer._segments)
    for _ in range(3):
        sandbox.send("zoom", value="in")
    before = shown(sandbox, "clock", "scale")
    assert (shown(sandbox.reload(), "clock", "scale"), sandbox.problems) == (before, [])
    assert sandbox.session.exposure_layer._segments < exposure_layer.MOST_SEGMENTS


def test_undoing_a_stray_spray_leaves_the_exposure():
    sandbox = Sandbox.on("yarn")
    sandbox.send("expose")
    sandbox.run_for(3)
    before, light = shown(sandbox, "count", "exposing"), sandbox.light
    sprayed(sandbox).run_for(0.2)
    sandbox.send("undo")
    assert (shown(sandbox, "count", "exposing"), sandbox.light) == (before, pytest.approx(light))


@pytest.mark.parametrize("scene", ["galaxies", "accretion"])
def test_a_crowd_reopens_at_once_at_its_moment_and_still_has_a_link(scene):
    sandbox = sprayed(Sandbox.on(scene))
    sandbox.run_for(0.3)
    before, ids = shown(sandbox, "clock", "count"), sandbox.system.ids.tolist()
    sandbox.reload()
    assert (sandbox.session.arriving, sandbox.system.ids.tolist()) == (False, ids)
    assert shown(sandbox, "clock", "count") == before
    sandbox.send("select", value=str(ids[-1]))
    sandbox.send("edit", name="name", value="Last")
    friend = Sandbox(sandbox.fragment())
    assert (shown(friend, "clock", "count", "body.name")[1:], friend.problems) == ([*before[1:], "Last"], [])


def test_a_problem_goes_with_its_cause():
    sandbox = Sandbox.on("yarn")
    for kind, details in (("law", {"name": "G", "value": "1"}), ("scene", {"value": "paper"})):
        sandbox.send("law", name="G", value="big")
        sandbox.effects.clear()
        sandbox.send("zoom", value="in")
        assert ("clearProblem",) not in sandbox.effects
        sandbox.send(kind, **details)
        assert ("clearProblem",) in sandbox.effects


def test_a_backup_restores_every_room_on_another_device_and_never_twice():
    everything = {key: record for sample in RELEASED.values() for key, record in sample["stored"].items()}
    studio = painted(stored=deepcopy(everything))
    data, other = file_from(studio, "back_up"), Sandbox.on("yarn")
    own = other.works()
    for _ in range(2):
        other.send("file", name="backup.jsonl", data=data)
    texts = [{key: (each["text"], each["name"]) for key, each in d.works().items()} for d in (other, studio)]
    assert texts[0] == texts[1] | {key: (each["text"], "") for key, each in own.items()}
    assert (len(other.cards()), other.view["title"], other.problems) == (5, "Yarn", [])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data.partition(b"\n")[0], "damaged"),
        (lambda data: data.replace(b"studio/work/", b"studio/current"), "damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "newer version"),
        (lambda data: data + bytes(2000), "is the limit"),
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n", None),
    ],
)
def test_a_spoilt_backup_says_so_and_restores_nothing(spoil, words, monkeypatch):
    monkeypatch.setattr(backup, "LARGEST", 2000)
    studio = Driver()
    studio.send("file", name="backup.jsonl", data=spoil(file_from(painted(), "back_up")))
    assert ([words in each for each in studio.problems], len(studio.works())) == (([True], 0) if words else ([], 1))
