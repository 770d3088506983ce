"""Most of a start's cost is compiling Python's interpreter. Pages in one process share that work, so the tests share
their profiles, and each test is kept apart by having an origin of its own."""

from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from harness import PATIENCE_S, SMALL, Site, Tab
from sitebuild.browser import launch

ONE_PROCESS_A_PROFILE = ("--process-per-site", "--disable-site-isolation-trials")
NO_SERVICE_WORKER = "if (self === top) navigator.serviceWorker.register = () => new Promise(() => {})"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}

expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, *ONE_PROCESS_A_PROFILE)


class Profiles:
    def __init__(self, browser):
        self.browser, self.site, self.shared = browser, Site(decodes=True), []

    def warm(self, number):
        """An idle page in each keeps the compiled code alive."""
        if number == len(self.shared):
            self.shared.append(context := self.browser.new_context(**SMALL, **CLIPBOARD))
            idle = preparation(NO_SERVICE_WORKER, viewport={"width": 64, "height": 64}, reduced_motion="reduce")
            Tab(context, self.site.url + "sandbox/#scene=paper", prepare=idle)
        return self.shared[number]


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
    tabs, taken = [], []

    def forget(context):
        origin = site.url.rpartition("/")[0].rpartition("/")[0]
        devtools = context.new_cdp_session(context.pages[0])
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
                taken.append(context := profiles.warm(len(taken)))
                closing.callback(forget, context)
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
def shared_visit(profiles):
    """The same, for a module's fixture: a page that several tests use in turn, and that starts Python only once."""
    served = Site(decodes=True)
    with visiting(profiles, served) as open_tab:
        yield open_tab
    served.stop()
