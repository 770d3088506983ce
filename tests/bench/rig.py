"""What a benchmark suite is given: the built site, and a studio page that is standing still."""

from functools import cached_property
from pathlib import Path

from harness import DESKTOP, Site, Tab
from sitebuild.browser import launch_options

BASELINES = Path(__file__).with_name("baselines")


class Rig:
    def __init__(self, browser):
        self.browser, self.site, self._contexts = browser, Site(), []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        self.site.stop()

    def context(self, **options):
        self._contexts.append(self.browser.new_context(**{**DESKTOP, **options}))
        return self._contexts[-1]

    def profile(self, folder, **options):
        """A context with its cache on disk."""
        return self.browser.browser_type.launch_persistent_context(folder, **launch_options(), **options)

    @cached_property
    def tab(self):
        tab = Tab(self.context(reduced_motion="reduce", service_workers="block"), self.site.url)
        tab.settle()
        tab.python("import numpy")  # The first import fetches the whole libraries.
        return tab

    @property
    def page(self):
        return self.tab.page

    def python(self, source):
        return self.tab.python(source)

    def load(self, name, source=None):
        """Make a JavaScript module, by default one of the baselines, `window[name]` in the page."""
        source = (BASELINES / f"{name}.mjs").read_text() if source is None else source
        self.site.faults[f"bench/{name}.js"] = lambda _: source.encode()
        url = f"{self.site.url}bench/{name}.js"
        self.page.evaluate("async ([name, url]) => { window[name] = await import(url) }", [name, url])
