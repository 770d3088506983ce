from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from harness import PATIENCE_S, SMALL, Site, Tab
from sitebuild.browser import launch

# Half of a start's processor time goes on optimising Python's interpreter, which a test is over too soon to repay.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=2000000000"
NO_SERVICE_WORKER = "if (self === top) navigator.serviceWorker.register = () => new Promise(() => {})"

expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, OPTIMISE_LATE)


@pytest.fixture
def site():
    served = Site()
    yield served
    served.stop()


@contextmanager
def visiting(browser, site):
    contexts, tabs = [], []

    def open_tab(address="", beside=None, wait=True, script=None, offline=False, **options):
        if not beside:
            options = {**SMALL, "permissions": ["clipboard-read", "clipboard-write"], **options}
            contexts.append(browser.new_context(**options))
            if not offline:  # Caching the whole site would only slow the other tests down.
                contexts[-1].add_init_script(NO_SERVICE_WORKER)
            if script:
                contexts[-1].add_init_script(script)
        url = address if address.startswith("http") else site.url + address
        tabs.append(Tab(beside.page.context if beside else contexts[-1], url, wait))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(browser, site):
    """Opens a page in a fresh profile, or `beside` another tab in its profile. Any console error fails the test."""
    with visiting(browser, site) as open_tab:
        yield open_tab


@pytest.fixture(scope="module")
def shared_visit(browser):
    """The same, for a module's fixture: a page that several tests use in turn, and that starts Python only once."""
    served = Site()
    with visiting(browser, served) as open_tab:
        yield open_tab
    served.stop()
