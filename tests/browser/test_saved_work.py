"""Saved work where only a browser can show it: real tabs, history, storage, clicks and focus."""

import json
from pathlib import Path

from playwright.sync_api import expect

from browser.sandbox_steps import enter, field, place_of, run_for, sandbox
from browser.studio_steps import empty_sky, scroll_to, tap

RELEASED = json.loads((Path(__file__).parents[1] / "frozen" / "records.json").read_text(encoding="utf-8"))
RECORDS = """async (put) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("chromatic-orbits:/some-repo/"));
  const store = database.transaction("records", "readwrite").objectStore("records");
  for (const [key, record] of Object.entries(put.stored ?? {})) {
    store.put(put.blobs.includes(key) ? { ...record, text: new Blob([record.text]) } : record, key);
  }
  return (await done(store.getAll())).flatMap(({ text }) => (text ? [text.constructor.name] : []));
}"""
COUNT_PERSISTS = "navigator.storage.persist = async () => (window.persists = (window.persists ?? 0) + 1)"


def digest(tab):
    tab.settle()
    return tab.python("app.digest()")


def test_two_tabs_back_forward_and_the_cards(visit):
    first = empty_sky(visit, script=COUNT_PERSISTS)
    tap(first, 250, 0)
    mine = digest(first)
    assert first.page.evaluate("window.persists") >= 1

    second = visit(beside=first)
    tap(second, 0, -300)
    second.press("Pause")
    second.settle()
    first.reload()
    assert digest(first) == mine

    scroll_to(first, "gallery")
    first.press("Play Lotus")
    first.until("app.tick > 0")
    first.page.go_back()
    first.until(f"app.digest() == {mine!r}")
    first.page.go_forward()
    first.until("app.tick > 0")

    scroll_to(first, "mine")
    cards = first.page.locator(".saved .card")
    expect(cards).to_have_count(2)
    cards.last.get_by_label("Name").fill("Mine")
    first.page.keyboard.press("Enter")
    expect(first.button("Open Mine")).to_be_visible()
    expect(cards.last.get_by_label("Name")).to_be_focused()
    cards.last.get_by_label("Name").fill("Renamed")
    cards.last.locator(".card-open").click(delay=100)  # The click that ends a rename counts too.
    first.until(f"app.digest() == {mine!r}")

    scroll_to(first, "mine")
    cards.first.get_by_role("button", name="Delete").dblclick(delay=60)
    first.quiet()
    expect(cards).to_have_count(1)
    first.reload()
    scroll_to(first, "mine")
    first.press("Undo delete")
    expect(cards).to_have_count(2)


def test_a_released_blob_opens_is_stored_as_bytes_and_goes_to_another_device(visit, revisit):
    sample, tab = RELEASED["large blob"], sandbox(visit)
    assert tab.page.evaluate(RECORDS, sample) == ["Blob"]
    tab.reload()
    assert digest(tab) == sample["digest"]
    tab.press("Setup")
    enter(tab, "Scene title", "Moved")
    tab.settle()
    assert tab.page.evaluate(RECORDS, {}) == ["ArrayBuffer"]

    name, data = tab.download("Back up everything")
    other = sandbox(revisit, "scene=yarn")
    other.page.get_by_label("Open a file…").set_input_files({"name": name, "mimeType": "", "buffer": data})
    expect(other.page.locator("#news")).to_have_text("Restored 1 scene.")
    scroll_to(other, "mine")
    other.page.locator(".card-open").click()
    expect(other.page.locator("h1")).to_have_text("Moved")
    assert digest(other) == sample["digest"]


def test_the_sandboxs_controls_keep_focus_and_keep_clear(revisit):
    tab = sandbox(revisit, "scene=sun-earth-moon", viewport={"width": 1280, "height": 800})
    mass_bar, lowest = tab.page.locator(".masses").bounding_box(), 0
    year_s = tab.python("app.system.elements('Earth').period / app.session.run.scene.pace")
    for _ in range(8):
        run_for(tab, year_s / 8)
        lowest = max(lowest, place_of(tab, "Earth")[1])
    assert lowest + 6 < mass_bar["y"]

    tab.press("Bodies")
    tab.press("Add by numbers")
    field(tab, "Mass").fill("heavy " * 9)
    tab.press("Add body")
    problem, tabs = (tab.page.locator(each) for each in ("#problem", ".tabs"))
    expect(problem).to_be_visible()
    assert problem.bounding_box()["x"] + problem.bounding_box()["width"] < tabs.bounding_box()["x"]

    before = tab.python("len(app.system)")
    field(tab, "Mass").fill("0.001")
    field(tab, "Orbit radius").fill("60")
    tab.button("Add body").dblclick()
    tab.settle()
    assert tab.python("len(app.system)") == before + 1
    expect(problem).to_be_hidden()

    tab.page.locator("#panel-bodies").get_by_role("button", name="Close").press("Enter")
    expect(tab.button("Bodies")).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#panel-bodies")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("#panel-bodies")).to_be_hidden()
