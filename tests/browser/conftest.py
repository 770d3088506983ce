import pytest
from playwright.sync_api import sync_playwright

from harness import SMALL, Site, Tab
from sitebuild.browser import launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def site():
    served = Site()
    yield served
    served.stop()


@pytest.fixture
def visit(browser, site):
    """Opens a page in a fresh profile, or `beside` another tab in its profile. Any console error fails the test."""
    contexts, tabs = [], []

    def open_tab(address="", beside=None, wait=True, script=None, offline=False, **options):
        if not beside:
            options = {**SMALL, "permissions": ["clipboard-read", "clipboard-write"], **options}
            contexts.append(browser.new_context(**options))
            if not offline:  # Caching the whole site would only slow the other tests down.
                contexts[-1].add_init_script("navigator.serviceWorker.register = () => new Promise(() => {})")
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
