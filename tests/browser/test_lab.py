import io
import re
import threading
import zipfile
from functools import partial
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from browser.studio_steps import inked
from browser.test_access import NARROW, ZOOMED, overflows, violations
from chromatic_orbits.hosts.server import QuietHandler
from chromatic_orbits.lab.catalogue import EXAMPLES
from chromatic_orbits.lab.script import Script
from harness import held_timers, pixels
from sitebuild.paths import DIST

CALM = {"reduced_motion": "reduce"}
LAST_RESORT_HELD = held_timers(550, 1000)  # Stop restarts Python if it has not answered in under a second.
ENDED = re.compile("Ran in|Failed|Stopped")
# The worker answers each `perform` only once the next has come. WebKit can be that slow.
LATE_ANSWER = b"""{
  const post = postMessage.bind(self);
  let awaited, held;
  addEventListener("message", ({ data }) => data.name === "perform" && ((awaited = data.id), held && post(held)));
  self.postMessage = (data, how) => (data.id && data.id === awaited && !held ? (held = data) : post(data, how));
}"""
DROP = """(target, [name, text]) => {
  const [dataTransfer, { x, y }] = [new DataTransfer(), target.getBoundingClientRect()];
  dataTransfer.items.add(new File([text], name));
  const at = { clientX: x + 20, clientY: y + 20 };
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, composed: true, cancelable: true, ...at }));
}"""


def editor(tab):
    return tab.page.get_by_role("textbox", name="Python code")


def code_in(tab):
    return "\n".join(tab.page.locator(".cm-line").all_text_contents())


def output(tab):
    return tab.page.get_by_role("log", include_hidden=True)


def start(tab, code):
    tab.page.evaluate("document.querySelector('.state').lastChild.replaceChildren()")
    editor(tab).fill(code)
    tab.page.keyboard.press("Control+Enter")


def ended(tab):
    expect(tab.page.locator(".state")).to_contain_text(ENDED)
    return output(tab).text_content()


def run(tab, code):
    start(tab, code)
    return ended(tab)


def restarted(tab):
    tab.page.wait_for_selector("html[data-engine=loading]", state="attached")
    tab.ready()


class Index(QuietHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.server.asked.append(self.path)
        super().end_headers()


@pytest.fixture
def index(tmp_path):
    """A package index of one wheel, on another origin."""
    (tmp_path / "moonlet").mkdir()
    (tmp_path / "moonlet/index.html").write_text('<a href="/moonlet-1.0-py3-none-any.whl">moonlet</a>')
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("moonlet.py", "MASS = 42")
        archive.writestr("moonlet-1.0.dist-info/METADATA", "Name: moonlet\nVersion: 1.0\nRequires-Dist: numpy\n")
        archive.writestr("moonlet-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    (tmp_path / "moonlet-1.0-py3-none-any.whl").write_bytes(wheel.getvalue())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Index, directory=tmp_path)) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_stop_ends_a_loop_within_a_second_and_nothing_typed_is_lost(visit):
    tab = visit("lab/#example=euler", script=LAST_RESORT_HELD)
    for code, told in [
        ("print('Off')\nwhile True:\n    print('on and on')", "Stopped at line"),
        ("print('Off')\nsum(iter(int, 1))", "starting Python afresh"),  # One call that never returns.
    ]:
        start(tab, code)
        expect(output(tab)).to_contain_text("Off")
        tab.button("Stop").dispatch_event("click")
        if "afresh" in told:
            assert tab.page.evaluate("runHeldTimers()")
        expect(output(tab)).to_contain_text(told)
        assert code_in(tab) == code
    start(tab, "print('Again')\nwhile True: pass")  # Before Python is back.
    expect(output(tab)).to_contain_text("Again")
    tab.page.keyboard.type("  # Typed meanwhile")
    tab.until(lambda: tab.page.evaluate("probe.writing") == 0)
    tab.reload()
    assert code_in(tab) == "print('Again')\nwhile True: pass  # Typed meanwhile"
    expect(tab.button("Stop")).to_be_disabled()
    assert output(tab).text_content() == ""


def test_late_word_that_one_run_has_ended_does_not_spoil_the_next(visit, site):
    site.faults[next(DIST.glob("assets/runner-*.js")).name] = lambda script: LATE_ANSWER + script
    tab = visit("lab/#example=euler", script=LAST_RESORT_HELD, **CALM)
    run(tab, "pass")
    start(tab, "import time\nfor _ in range(30): time.sleep(0.01)\nprint('Off')\nwhile True: pass")
    expect(output(tab)).to_contain_text(re.compile("Off|Stopped"))
    expect(output(tab)).to_have_text("Off")
    tab.press("Stop")
    expect(output(tab)).to_contain_text("Stopped at line 4")


def test_python_comes_back_from_more_crashes_than_an_engine_is_allowed(visit):
    tab = visit("lab/#example=euler")
    greedy = "import numpy; [numpy.empty(10**9, 'u1') for _ in range(9)]"
    for code, told in [(greedy, "out of memory"), *[("import os; os.abort()", "Python crashed")] * 4]:
        start(tab, code)
        restarted(tab)
        assert (told in output(tab).text_content(), code_in(tab)) == (True, code)
    assert run(tab, "print(6 * 7)") == "42\n"
    tab.errors.clear()


def test_a_link_waits_for_run_and_its_result_goes_to_a_poster_the_sandbox_and_back(visit):
    code = "# Mine\nfrom chromatic_orbits import *\nprint('It ran')\nshow(SCENES['figure-eight'])"
    tab = visit("lab/#" + Script(code).link(), **CALM)
    tab.reload()
    expect(tab.page.get_by_text("someone else’s code")).to_be_visible()
    assert (code_in(tab), output(tab).text_content()) == (code, "")
    assert tab.copied_link() == tab.page.url
    tab.press("Run")
    assert ended(tab) == "It ran\n"
    expect(tab.page.get_by_text("someone else’s code")).to_be_hidden()
    tab.page.get_by_label("Poster size").select_option("own")
    for side in ("Width", "Height"):
        tab.page.get_by_label(f"{side} in pixels").fill("500")
    tab.page.keyboard.press("Tab")
    name, poster = tab.download("Export poster")
    assert (name, b"#c1." in poster) == ("chromatic-orbits-mine.png", False)
    assert inked(pixels(poster)).sum() > 3000
    for button, room in (("Open in the sandbox", "sandbox"), ("Open in the lab", "lab")):
        tab.page.locator("button", has_text=button).dispatch_event("click")
        tab.page.wait_for_url(f"**/{room}/#s1.*")
        tab.ready()
        expect(tab.page.locator("h1")).to_have_text("Mine")
    assert code_in(tab).count("system.add(") == 3


def test_micropip_reaches_an_index_only_when_asked_and_no_other_origin_at_all(visit, site, index):
    site.faults["python-whole-numpy"] = lambda _: None
    tab, requests = visit("lab/#example=euler", wait=False), []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.ready()
    start(tab, "print('It ran')")
    expect(tab.page.get_by_role("alert")).to_contain_text("libraries could not be fetched")
    site.faults.clear()
    assert run(tab, "import micropip") == ""
    assert requests and all(url.startswith((site.url, "blob:")) for url in requests)
    install = "import micropip\nawait micropip.install('moonlet', index_urls='http://{}:{}')\nimport moonlet\n"
    run(tab, install.format("elsewhere.localhost", index.server_port))
    expect(tab.page.locator(".cm-blamed")).to_contain_text("await micropip.install")
    assert index.asked == []
    tab.errors.clear()
    assert run(tab, install.format("127.0.0.1", index.server_port) + "print(moonlet.MASS)") == "42\n"
    assert index.asked[0] == "/moonlet/"


def test_it_passes_axe_and_tab_leaves_the_editor(visit):
    code = EXAMPLES["wobble"].script.code + "1 / 0"
    tab = visit("lab/#" + Script(code).link(), **CALM)
    assert tab.errors == []
    assert violations(tab, "#top") == []
    editor(tab).press("Control+Enter")
    ended(tab)
    expect(tab.page.locator(".cm-blamed")).to_have_text("1 / 0")
    expect(tab.page.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    tab.page.keyboard.press("Tab")
    expect(output(tab)).to_be_focused()
    tab.page.locator("#mine").scroll_into_view_if_needed()
    expect(tab.page.locator(".saved .card")).to_have_count(1)
    assert violations(tab) == []
    for screen in (NARROW, ZOOMED):
        tab.page.set_viewport_size(screen["viewport"])
        tab.page.evaluate("scrollTo(0, 0)")
        assert (violations(tab, "#top"), overflows(tab)) == ([], False)
    tab.errors.clear()  # The CSP refuses the copy that axe makes of the editor's stylesheet.


def test_a_file_dropped_on_the_editor_leaves_the_script_alone_and_an_ipad_is_known(visit):
    ipad = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
    tab, code = visit("lab/#example=euler", script=ipad, **CALM), "print(open('rain.csv').read())"
    assert [worker.evaluate("navigator.maxTouchPoints") for worker in tab.page.workers].count(5) == 2
    editor(tab).fill(code)
    editor(tab).evaluate(DROP, ["rain.csv", "month,mm"])
    expect(tab.button("Remove rain.csv")).to_be_visible()
    tab.quiet()
    tab.reload()
    tab.press("Run")
    assert (ended(tab), code_in(tab)) == ("month,mm\n", code)
    editor(tab).evaluate(DROP, ["theirs.py", "theirs = 1"])
    expect(tab.page.get_by_text("someone else’s code")).to_be_visible()
    tab.page.go_back()
    expect(tab.button("Remove rain.csv")).to_be_visible()
    assert code_in(tab) == code
