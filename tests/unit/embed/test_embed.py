from html.parser import HTMLParser

import pytest

from chromatic_orbits.links.controls import PAINTING_CONTROLS, SCENE_CONTROLS
from chromatic_orbits.sandbox.exhibit import TAKEN_KEYS
from chromatic_orbits.ui.share_panel import LONGEST_QR_CODE
from driver import URL, Driver
from lesson_drivers import Visitor
from sandbox_driver import Sandbox

EVERY_CONTROL = "&controls=" + ",".join((*SCENE_CONTROLS, *PAINTING_CONTROLS))


def copied_frame(author):
    """The attributes of the one element in the HTML that was copied last."""
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed([effect[1] for effect in author.effects if effect[0] == "copyLink"][-1])
    ((tag, attributes),) = tags
    assert tag == "iframe"
    return attributes


def test_the_copied_html_shows_the_authors_scene_with_the_chosen_controls():
    author = Sandbox.on("binary-star")
    author.run_for(1)
    author.send("title", value='"><script>alert(1)</script>')
    author.send("embed")
    author.send("embed_control", name="restart", value=False)
    author.send("embed_control", name="measure", value=True)
    author.send("copy_embed")
    frame = copied_frame(author)
    assert frame["title"] == '"><script>alert(1)</script>'
    visitor = Visitor(frame["src"].partition("/embed/#")[2])
    assert visitor.room.digest() == author.room.digest()
    assert visitor.opened() == {"pause", "measure"}
    assert visitor.view["roomLink"] == f"../sandbox/#{author.fragment()}"


def test_an_embedded_painting_is_the_studios():
    author = Driver.empty_sky()
    author.tap(200, 0)
    author.play(0.5)
    author.send("embed")
    address, _, fragment = copied_frame(author)["src"].partition("#")
    assert address == f"{URL}embed/"
    visitor = Visitor(fragment, calm=True)
    Driver.settle(visitor)
    assert (visitor.room.tick, visitor.room.digest()) == (author.room.tick, author.room.digest())


@pytest.mark.parametrize("work", ["scene=binary-star", "seed=rose"])
def test_with_no_controls_no_gesture_or_key_changes_anything(work):
    visitor = Visitor(work + "&controls=", calm=True)
    visitor.frame()
    before = visitor.room.link()
    visitor.tap(300, 300)
    visitor.drag(-300, 200, 80, 40)
    if work.startswith("scene"):
        visitor.drag(*visitor.place_of("Star B"), 60, 0)
        for key in [*TAKEN_KEYS, "Escape"]:
            visitor.send("key", key=key)
    assert visitor.opened() == set()
    assert visitor.room.link() == before
    assert not visitor.problems


def test_an_open_gesture_works_and_what_it_made_goes_to_the_full_room():
    visitor = Visitor("scene=binary-star&controls=launch,restart", calm=True)
    visitor.drag(-300, 200, 80, 40)
    assert len(Sandbox(visitor.view["roomLink"].partition("#")[2]).system) == len(visitor.system) == 3
    visitor.send("restart")
    assert len(visitor.system) == 2


def test_dragging_moves_a_body_and_launches_none():
    visitor = Visitor("scene=inner-planets&controls=drag,zoom", calm=True)
    visitor.frame()
    x, y = visitor.place_of("Mars")
    visitor.drag(x, y, 0, 60)
    visitor.drag(400, 400, -60, 0)
    assert (visitor.place_of("Mars"), len(visitor.system)) == (pytest.approx([x, y + 60]), 5)
    assert visitor.view["mayUndo"]


@pytest.mark.parametrize("work", ["scene=binary-star", "seed=rose", "lesson=kepler", ""])
def test_saved_work_is_left_alone(work):
    owner = Sandbox.on("slingshot")
    owner.tap(300, 300)
    stored = dict(owner.stored)
    visitor = Visitor(work + EVERY_CONTROL, stored=owner.stored)
    visitor.tap(300, 300)
    visitor.play(2.5, hz=4)
    for kind in ("restart", "undo", "pause"):
        visitor.send(kind)
    visitor.wait()
    assert owner.stored == stored
    assert not visitor.held
    assert work.startswith("lesson") or visitor.addresses == [(work + EVERY_CONTROL, "")]
    assert not visitor.problems
    assert not {"keepStorage", "showSection"} & {effect[0] for effect in visitor.effects}


@pytest.mark.parametrize(("work", "offered"), [("scene=to-mars", True), ("scene=binary-star", False)])
def test_the_flight_panel_is_offered_only_with_a_spacecraft_and_the_authors_leave(work, offered):
    visitor = Visitor(work + "&controls=flight")
    assert (visitor.view["open.flight"], visitor.view["panel.flight"]) == (offered, offered)
    assert not Visitor(work).view["panel"]


def test_it_stands_still_while_out_of_sight():
    visitor = Visitor("scene=binary-star")
    visitor.send("sight", names=[])
    visitor.play(1, hz=4)
    assert (visitor.room.tick, visitor.awake) == (0, False)
    visitor.send("sight", names=["stage"])
    visitor.play(1, hz=4)
    assert visitor.room.tick > 0


def test_a_new_address_may_hold_another_kind_of_work():
    visitor = Visitor("seed=rose&amp;controls=paint")
    assert (visitor.view["shows.painting"], visitor.opened()) == (True, {"paint"})
    visitor.paste("scene=binary-star")
    visitor.frame()
    assert (visitor.view["shows.scene"], visitor.opened(), len(visitor.system)) == (True, {"pause", "restart"}, 2)
    assert visitor.awake


@pytest.mark.parametrize(
    ("fragment", "cause"), [("s1.cut.00000000", "damaged"), ("example=kepler", "Lab"), ("lesson=latin", "no lesson")]
)
def test_a_link_that_cannot_be_shown_says_why(fragment, cause):
    visitor = Visitor(fragment)
    visitor.frame()
    assert cause in visitor.problems[0]


def test_a_link_too_long_for_a_qr_code_is_refused():
    author = Sandbox.on("binary-star")
    author.send("show_link")
    assert ("showQrCode", author.link()) in author.effects
    author.effects.clear()
    author.room.page_url += "x" * (LONGEST_QR_CODE + 1 - len(author.link()))
    author.send("show_link")
    assert "too long for a QR code" in author.problems[0]
    assert "showQrCode" not in [effect[0] for effect in author.effects]
