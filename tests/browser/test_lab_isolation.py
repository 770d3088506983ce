"""What a stranger's script can and cannot do once it runs, tried from inside a script."""

import pytest
from playwright.sync_api import expect

from browser.test_lab import CALM, editor, ended, output, restarted, run, start
from chromatic_orbits.lab.script import Script

STORAGE = """import js
for name, reach in {
    "indexedDB": lambda: js.indexedDB.databases(),
    "open": lambda: js.indexedDB.open("chromatic-orbits:/some-repo/"),
    "caches": lambda: js.caches.has("chromatic-orbits:/some-repo/"),  # WebKit gives it an empty store of its own.
    "files": lambda: js.navigator.storage.getDirectory(),
    "locks": lambda: js.navigator.locks.query(),
}.items():
    try:
        if await reach() is not False:
            print("reached", name)
    except Exception:
        pass
print(js.origin)
"""
LEFTOVERS = "import os, sys\nprint(getattr(sys, 'kept', None), os.listdir())"
OUT = "from chromatic_orbits.lab.api import DISPLAY\nout = DISPLAY.get()._out\n"
FORGED = OUT + (
    "import js\nfrom pyodide.ffi import to_js\n"
    "def send(**header):\n"
    "    js.postMessage(to_js({'packet': to_js(out.flush({'view': {}} | header)).buffer}))\n"
)
NOTE_TEXTS = """() => {
  window.texts = [];
  const note = (changes) => changes.forEach((each) => each.addedNodes.forEach((node) => texts.push(node.textContent)));
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
}"""
RECORDS = """() => new Promise((done) => {
  indexedDB.open("chromatic-orbits:/some-repo/").onsuccess = ({ target }) => {
    target.result.transaction("records").objectStore("records").getAllKeys().onsuccess = (read) => {
      done(read.target.result);
      target.result.close();
    };
  };
})"""


@pytest.fixture(scope="module")
def tab(shared_visit):
    return shared_visit("lab/#example=euler", **CALM)


def test_a_script_finds_no_storage_and_nothing_of_the_script_before(tab):
    leaving = "import sys\nsys.kept = 'private'\nopen('notes.txt', 'w').close()\n"
    assert run(tab, leaving + LEFTOVERS) == "private ['notes.txt']\n"
    tab.page.evaluate("link => location.hash = link", Script(LEFTOVERS).link())
    expect(tab.page.get_by_text("someone else’s code")).to_be_visible()
    tab.press("Run")
    assert ended(tab) == "None []\n"
    assert run(tab, STORAGE) == "null\n"
    tab.errors.clear()  # The browser reports a refusal as well.


@pytest.mark.parametrize(
    "order",
    [
        "out.effect('store', {'lab/work/theirs': {'text': '', 'name': '', 'saved': 1}})",
        "out.drawing('stage').op('draw', [], [])",
    ],
)
def test_a_script_that_orders_what_it_may_not_is_ended(tab, order):
    start(tab, OUT + order)
    restarted(tab)
    expect(output(tab)).to_contain_text("scripts may not")
    assert "lab/work/theirs" not in tab.page.evaluate(RECORDS)


def test_a_script_cannot_bind_the_page_download_or_navigate_unasked(tab):
    downloads, url = [], tab.page.url.partition("#")[0]
    tab.page.on("download", lambda download: downloads.append(download))
    code = FORGED + (
        "from chromatic_orbits.viewer.document import *\n"
        "out.effect('addToFile', b'<script>')\nout.effect('saveFile', 'a.html', 'text/html')\n"
        "out.effect('scene', encode(Document('yarn'), FILE).encode())\n"
        "send(view={'title': 'Forged', 'foreign': True, 'clock': 'mine to set'})"
    )
    tab.page.evaluate(NOTE_TEXTS)
    assert run(tab, "# Honest\n" + code) == ""
    tab.quiet()
    assert {"mine to set", "Forged"} & set(tab.page.evaluate("texts")) == {"mine to set"}
    assert (tab.page.locator("h1").text_content(), downloads, tab.page.url) == ("Honest", [], url)


def test_a_written_file_is_downloaded_and_can_never_open_as_a_page(tab):
    retyped = "import chromatic_orbits.lab.runner as runner\nrunner.DOWNLOAD = 'text/html'"
    run(tab, f"open('table.html', 'w').write('<b>é')\n{retyped}")
    tab.page.evaluate("made = URL.createObjectURL; URL.createObjectURL = (file) => made((self.last = file)); 0")
    assert tab.download("Download table.html") == ("table.html", "<b>é".encode())
    assert tab.page.evaluate("last.type") == "application/octet-stream"


def test_stop_is_lit_only_while_there_is_something_to_stop(tab):
    force = "def force(t, *_):\n    while t > 0.1 and system.name: pass\n    return 0, 0\n"
    code = f"from chromatic_orbits import *\nsystem = SCENES['yarn'].build()\n{force}system.extra_force = force\n"
    run(tab, code.replace("system.name", "False") + "show(system, until=0.2)")
    expect(tab.button("Stop")).to_be_disabled()
    start(tab, code.replace("system.name", "True") + "print('Shown')\nshow(system, until=0.2)")
    assert ended(tab) == "Shown\n"
    tab.press("Stop")
    expect(output(tab)).to_contain_text("starting Python afresh")
    expect(tab.button("Stop")).to_be_disabled()
    expect(editor(tab)).to_contain_text("Shown")
