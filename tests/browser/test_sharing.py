import json
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from browser.studio_steps import difference, expose, record_ticks, rosette, scroll_to, state, tap
from harness import PHONE, pixels
from sitebuild.site.pictures import FRAGMENTS, PICTURES, paint

FROZEN = Path(__file__).parents[1] / "frozen"
PAINTINGS = json.loads((FROZEN / "paintings.json").read_text())
PLATE = (slice(0, 1650), slice(None))  # Above the caption, which has the date in it.


def arrive(tab):
    expect(tab.button("Make your own")).to_be_visible()


def test_a_link_gives_the_same_digest_and_poster_on_any_screen(visit, revisit):
    sender = rosette(revisit)
    sender.press("Ember")
    sender.press("Play")
    sender.until("app.tick > 12 * 60 + 20")
    sender.press("Pause")
    receiver = visit(sender.copied_link(), reduced_motion="reduce", **PHONE)
    arrive(receiver)
    receiver.settle()
    assert receiver.python("[app.tick, app.digest()]") == sender.python("[app.tick, app.digest()]")
    ours, theirs = (pixels(tab.download("Export poster", unseen=True)[1])[PLATE] for tab in (sender, receiver))
    assert abs(ours - theirs).max() <= 1


def test_frozen_links_seeds_and_saves_open_as_they_did_without_freezing_the_page(visit, site):
    tab = visit("#seed=", reduced_motion="reduce", viewport={"width": 320, "height": 320})
    record_ticks(tab)
    for name, sample in PAINTINGS["links"].items():
        tab.page.emulate_media(reduced_motion="no-preference" if name == "ten-minutes" else "reduce")
        tab.until(f"app.calm == {name != 'ten-minutes'}")
        tab.python("ticks.clear()")
        tab.page.goto(f"{site.url}#{sample['fragment']}")
        tab.until(f"app.tick == {sample['tick']}")
        tab.until(lambda: not state(tab).busy)
        assert tab.python("app.digest()") == sample["digest"], name
        if name == "ten-minutes":
            assert max(np.diff(tab.python("[0, *ticks]"))) < sample["tick"] / 4, "one frame did much of the work"
        poster = Image.fromarray(pixels(tab.download("Export poster", unseen=True)[1])[PLATE].astype("uint8")).reduce(5)
        assert difference(pixels(poster), pixels(Image.open(FROZEN / f"{name}.png"))) < 1.0, name
    tab.effect("store", PAINTINGS["autosave"]["stored"], None)
    tab.quiet()
    reopened = visit(beside=tab)
    arrive(reopened)
    assert reopened.python("app.digest()") == PAINTINGS["autosave"]["digest"]


def test_the_gallerys_pictures_are_what_its_data_paints(revisit):
    tab = revisit("#seed=", reduced_motion="reduce")
    for name, fragment in FRAGMENTS.items():
        kept = Image.open(PICTURES / f"{name}.webp").reduce(12)
        fresh = paint(tab.page, fragment, 1440, 1440).reduce(24)
        assert difference(pixels(kept), pixels(fresh)) < 2, f"Run `python3 build.py pictures` to repaint {name}."


def test_play_a_typed_seed_and_surprise_me(revisit):
    tab = revisit("#seed=", reduced_motion="reduce")
    tab.press("Play Dahlia")
    expect(tab.page).to_have_url(tab.page.url.partition("#")[0] + "#seed=dahlia")
    tab.page.get_by_label("Any words make a painting").fill("  <b>ADA</b> & Zoë ")
    tab.press("Paint it")
    expect(tab.page.locator(".seed-name")).to_have_text("<b>ada</b> & zoë")
    tab.settle()
    other = revisit(tab.page.url, reduced_motion="reduce", viewport=PHONE["viewport"])
    other.settle()
    assert other.python("app.digest()") == tab.python("app.digest()")
    tab.press("Surprise me")
    tab.until(lambda: state(tab).seed[0] != "<")


def test_a_damaged_link_says_so_and_the_work_stays(visit, site):
    tab = rosette(visit, 1)
    tab.press("Clear")
    link, digest = tab.copied_link(), tab.python("app.digest()")
    tab.quiet()
    damaged = visit(link[:-5], beside=tab)
    expect(damaged.page.get_by_role("alert")).to_contain_text("This link is damaged")
    assert state(damaged).planets == 0
    damaged.page.goto(site.url)
    arrive(damaged)
    assert damaged.python("app.digest()") == digest


def test_my_paintings_keeps_names_opens_and_deletes(visit):
    tab = rosette(visit, 1)
    digest = tab.python("app.digest()")
    tab.page.get_by_label("Name for the current painting").fill('=1+1 <b>"é"</b> 🪐')
    tab.press("Keep it")
    cards = tab.page.locator(".saved .card")
    expect(cards).to_have_count(1)
    expect(cards.first.locator("img")).to_have_js_property("naturalWidth", 360)
    second = visit(beside=tab)
    tap(second, 0, -300)
    second.press("Pause")
    second.settle()
    scroll_to(tab, "top")
    tap(tab, 0, 200)
    expose(tab, 1)
    scroll_to(tab, "mine")
    expect(cards).to_have_count(3)
    tab.press('Open =1+1 <b>"é"</b> 🪐')
    tab.until(f"app.digest() == {digest!r}")
    scroll_to(tab, "mine")
    tab.press('Delete =1+1 <b>"é"</b> 🪐')
    expect(cards).to_have_count(2)
    cards.first.get_by_label("Name").fill("Second")
    tab.page.keyboard.press("Enter")
    expect(tab.button("Open Second")).to_be_visible()


def test_where_the_clipboard_is_closed_the_link_is_shown(revisit):
    tab = revisit("#seed=", reduced_motion="reduce")
    tab.page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject(new Error()))")
    tab.press("Copy link")
    offered = tab.page.get_by_role("dialog").get_by_role("textbox")
    expect(offered).to_be_visible()
    assert offered.input_value().startswith(tab.page.url.partition("#")[0] + "#p1.")
    tab.page.evaluate("delete navigator.clipboard.writeText")
