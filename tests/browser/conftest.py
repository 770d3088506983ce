"""Most of a start's cost is compiling Python's interpreter. Pages in one process share that work, so the tests share
their profiles, and each test is kept apart by having an origin of its own."""

from contextlib import ExitStack, contextmanager
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from harness import PATIENCE_S, PREFIX, SMALL, Site, Tab
from sitebuild.browser import launch

# Optimising all of it would take longer than the tests that gain by it.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=2000000000"
ONE_PROCESS_A_PROFILE = ("--process-per-site", "--disable-site-isolation-trials")
NO_SERVICE_WORKER = "if (self === top) navigator.serviceWorker.register = () => new Promise(() => {})"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
STAND_IDLE = "app.wants_frames = app.has_work = lambda: False"
TIDY_PAGE = """async (address) => {
  for (const each of document.querySelectorAll("dialog[open]")) each.close();
  for (const each of document.querySelectorAll("details")) each.open = false;
  document.getElementById("dismiss").click();
  document.activeElement.blur();
  history.replaceState(null, "", address);
  scrollTo({ top: 0, behavior: "instant" });
  await probe.quiet(3);
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("chromatic-orbits:/some-repo/"));
  await done(database.transaction("records", "readwrite").objectStore("records").clear());
  database.close();
  return probe.sight;
}"""
NEW_ROOM = """screens, calm = app.screens, app.calm
vars(app).clear()
app.__init__()
for surface, screen in screens.items():
    app.on_resize(surface, screen.width, screen.height, screen.ratio)
app.on_sight({sight})
app.on_calm(calm)
app.handle("start", dict(url={url!r}, fragment={fragment!r}, stored=dict(), entropy=1), False)"""

expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, OPTIMISE_LATE, *ONE_PROCESS_A_PROFILE)


class Profiles:
    """The shared profiles, and the idle pages in them, which keep the compiled code alive and can be used again."""

    def __init__(self, browser):
        self.browser, self.site = browser, Site(decodes=True)
        self._contexts, self._idle = {}, {}

    def warm(self, number):
        if number not in self._contexts:
            self._contexts[number] = self.browser.new_context(**SMALL, **CLIPBOARD)
            self.idle_tab("", number)
        return self._contexts[number]

    def idle_tab(self, room, number):
        context = self.warm(number)
        if (room, number) not in self._idle or self._idle[room, number].page.is_closed():
            address = self.site.url + room + ("#scene=paper" if room else "#seed=")
            tab = Tab(context, address, prepare=preparation(NO_SERVICE_WORKER, reduced_motion="reduce"))
            tab.python(STAND_IDLE)
            self._idle[room, number] = tab
        return self._idle[room, number]


@pytest.fixture(scope="session")
def profiles(browser):
    made = Profiles(browser)
    yield made
    made.site.stop()


@pytest.fixture
def site():
    served = Site(decodes=True)
    yield served
    served.stop()


def preparation(*scripts, viewport=None, reduced_motion=None):
    def prepare(page):
        for script in filter(None, scripts):
            page.add_init_script(script)
        if viewport:
            page.set_viewport_size(viewport)
        if reduced_motion:
            page.emulate_media(reduced_motion=reduced_motion)

    return prepare


@contextmanager
def visiting(profiles, site):
    tabs, numbers = [], count()

    def forget(number):
        origin, idle = site.url.removesuffix(PREFIX), profiles.idle_tab("", number).page
        devtools = idle.context.new_cdp_session(idle)
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        devtools.detach()

    def open_tab(address="", beside=None, wait=True, script=None, offline=False, **options):
        if beside:
            context, prepare = beside.page.context, beside.prepare
        else:
            site.decodes &= not offline  # The service worker checks each file against its hash.
            own = {name: options.pop(name, None) for name in ("viewport", "reduced_motion")}
            # Caching the whole site would only slow the other tests down.
            prepare = preparation(None if offline else NO_SERVICE_WORKER, script, **own)
            if options:  # Only a profile can have them.
                context = closing.enter_context(profiles.browser.new_context(**{**SMALL, **CLIPBOARD, **options}))
            else:
                context = profiles.warm(number := next(numbers))
                closing.callback(forget, number)
        tabs.append(tab := Tab(context, address if address.startswith("http") else site.url + address, False, prepare))
        closing.callback(tab.page.close)
        if wait:
            tab.ready()
        return tab

    with ExitStack() as closing:
        yield open_tab
        errors = [error for tab in tabs for error in tab.errors]
    assert not errors


@pytest.fixture
def visit(profiles, site):
    """Opens a page with nothing stored, or `beside` another tab and with its storage. Any console error fails the test.

    Options other than `viewport` and `reduced_motion` need a new profile, and cost a second more.
    """
    with visiting(profiles, site) as open_tab:
        yield open_tab


@pytest.fixture(scope="module")
def shared_site():
    served = Site(decodes=True)
    yield served
    served.stop()


@pytest.fixture(scope="module")
def shared_visit(profiles, shared_site):
    """The same, for a module's fixture: a page that several tests use in turn, and that starts Python only once."""
    with visiting(profiles, shared_site) as open_tab:
        yield open_tab


@pytest.fixture
def revisit(profiles, request):
    """Like `visit` for the studio or the sandbox, in a tenth of the time: a new room in a page that has been used.

    It is for a test that changes nothing in the page but through its controls, and needs no `site`.
    """
    tabs, failures = [], request.session.testsfailed

    def open_tab(address="", viewport=SMALL["viewport"], reduced_motion="no-preference"):
        room, _, fragment = address.removeprefix(profiles.site.url).partition("#")
        tabs.append(tab := profiles.idle_tab(room, len(tabs)))
        preparation(viewport=viewport, reduced_motion=reduced_motion)(tab.page)
        url = profiles.site.url + room
        sight = tab.page.evaluate(TIDY_PAGE, url + "#" * bool(fragment) + fragment)
        tab.python(NEW_ROOM.format(url=url, fragment=fragment, sight=sight))
        tab.wake()
        tab.python("None")  # By now the page has heard from the new room.
        return tab

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        if errors or request.session.testsfailed > failures:
            tab.page.close()
        else:
            tab.python(STAND_IDLE)
    assert not errors
