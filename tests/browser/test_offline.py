"""One visit, and then the server stops."""

import csv
import io
from collections import Counter
from math import pi

import pytest
from playwright.sync_api import expect

from browser.sandbox_steps import enter, field, run_for
from browser.studio_steps import inked
from browser.test_lab import output, run
from chromatic_orbits.lab.catalogue import EXAMPLES
from harness import pixels
from lab_driver import Lab
from sitebuild.paths import DIST
from unit.sandbox.test_saving import AWKWARD

NUMBERS = """from chromatic_orbits import SCENES
system = SCENES["pythagorean"].build()
system.add_orbit(0, a=40, e=0.3, periapsis_deg=10)
system.extra_force = lambda t, x, y, vx, vy: (-1e-3 * vx, -1e-3 * vy)
system.step(200)
print(system.digest(), system.energy())
"""
LIBRARIES = """import decimal, json, sqlite3, numpy as np
print(np.linalg.det(2 * np.eye(2)), np.polynomial.Polynomial([1, 2])(3), decimal.Decimal(1) / 4, "<b>")
for thing in (np.linspace, np.ndarray.cumsum, json.dumps):
    help(thing)
"""


@pytest.fixture(scope="module")
def first(shared_visit, shared_site):
    """The first visit's tab, with the addresses that it asked for in `requests`."""
    tab = shared_visit(offline=True, wait=False, reduced_motion="reduce")
    tab.requests = []
    tab.page.context.on("request", listener := lambda request: tab.requests.append(request.url))
    expect(tab.page.get_by_text("it works offline")).to_be_visible()
    tab.page.context.remove_listener("request", listener)
    shared_site.stop()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    return tab


@pytest.fixture
def offline(first, shared_visit):
    tabs = []
    yield lambda address: tabs.append(shared_visit(address, beside=first)) or tabs[-1]
    for tab in tabs:
        tab.errors[:] = [error for error in tab.errors if "ERR_" not in error]
        tab.page.close()


def test_nothing_is_downloaded_twice_or_from_elsewhere(first, shared_site):
    twice = [name for name, count in Counter(name for name, _ in shared_site.served).items() if count > 1]
    assert set(twice) <= {"index.html"}
    assert all(url.startswith((shared_site.url, "blob:")) for url in first.requests)
    names = "async () => [...await caches.keys(), ...(await indexedDB.databases()).map(each => each.name)]"
    assert set(first.page.evaluate(names)) == {"chromatic-orbits:/some-repo/"}


def test_the_downloads_are_within_their_limits(first, shared_site):
    names, sizes = zip(*shared_site.served, strict=True)
    assert sum(sizes[: names.index("service-worker.js")]) < 5.6e6
    assert sum(sizes) < 13e6


def test_the_studio_exports_and_has_the_whole_libraries(offline):
    tab = offline("")
    assert inked(pixels(tab.download("Export poster", unseen=True)[1])).sum() > 50_000
    assert tab.python("import fractions, numpy.random; str(fractions.Fraction(2, 4))") == "1/2"
    assert tab.page.evaluate("document.fonts.load('italic 1em \"Fraunces Variable\"').then(found => found.length)")


def test_every_other_room_opens(offline):
    for room in {page.parent.name for page in DIST.glob("*/index.html")} - {"lab", "sandbox", "embed"}:
        tab = offline(f"{room}?from=test#top")
        assert f"/{room}/?from=test#" in tab.page.url
        tab.page.close()


def test_the_lab_paints_at_once_and_runs_everything(offline):
    tab = offline("lab/")
    tab.until(lambda: inked(pixels(tab.page.locator("#sky").screenshot())).sum() > 20_000)
    tab.page.set_viewport_size({"width": 400, "height": 300})  # The stage is not the point now, and costs time.
    for key in EXAMPLES:
        tab.page.get_by_label("Example", exact=True).select_option(key)
        expect(tab.page.locator("h1")).to_have_text(EXAMPLES[key].script.title)
        expect(tab.page.locator(".state")).to_contain_text("Ran in")
    assert "0.50-year planet" in output(tab).text_content()
    assert inked(pixels(tab.page.locator("#charts canvas").first.screenshot())).sum() > 1000
    assert run(tab, NUMBERS) == Lab().run(NUMBERS)
    printed = run(tab, LIBRARIES)
    assert printed.startswith("4.0 7.0 0.25 <b>\n")
    assert all(words in printed for words in ("evenly spaced numbers", "cumulative sum", "JSON formatted"))


def test_a_teacher_types_a_system_measures_it_and_hands_it_out(offline):
    tab = offline("sandbox?from=test#top")
    assert tab.page.url.endswith("/sandbox/?from=test#top")
    field(tab, "Scene").select_option(label="Empty sky")
    for count, (name, mass, primary, a) in enumerate(
        [("Sun", "1000", "", ""), (AWKWARD, "2,5", "Sun", "150"), ("Moon", "1e-3", AWKWARD, "4")], 1
    ):
        field(tab, "Name").fill(name)
        if primary:
            field(tab, "Orbits").select_option(label=primary)
            field(tab, "Orbit radius").fill(a)
        enter(tab, "Mass", mass)
        expect(field(tab, "Selected body").or_(field(tab, "Orbits")).locator("option")).to_have_count(count + 1)
    tab.press("Inspect")
    expect(field(tab, "Name")).to_have_value("Moon")
    enter(tab, "Mass", "-1")
    expect(tab.page.get_by_role("alert")).to_contain_text("Mass is -1")
    tab.press("Dismiss")
    expect(field(tab, "Mass")).to_have_value("0.001")

    tab.press("Measure")
    run_for(tab, 16)
    planet = tab.page.get_by_role("row").filter(has_text=AWKWARD).first.get_by_role("cell")
    expect(planet.first).to_have_text("150")
    assert float(planet.last.inner_text()) == pytest.approx(4 * pi * pi / 1002.5, rel=2e-3)
    expect(tab.page.locator(".chart canvas")).to_have_count(4)
    rows = list(csv.DictReader(io.StringIO(tab.download("Trajectories")[1].decode("utf-8-sig"))))
    assert [row["name"] for row in rows[:3]] == ["Sun", AWKWARD, "Moon"]

    tab.press("Setup")
    enter(tab, "Scene title", AWKWARD)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
    digest, link = tab.python("app.digest()"), tab.copied_link()
    tab.settle()
    tab.reload()
    assert tab.python("app.digest()") == digest
    pupil = offline(link)
    pupil.press("Step")
    pupil.until("app.tick > 0")
    pupil.press("Reset")
    pupil.until(f"app.digest() == {digest!r}")
