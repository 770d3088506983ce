"""The sandbox, small and large: the engine worker's time for each action, and the longest task on the page's thread."""

import json

from bench.report import Row
from harness import Tab

ROUNDS = 5
SCENES = {
    "5 bodies": 'app.receive("scene", value="inner-planets"); app.session.advance(8000)',
    "the real sky": 'app.receive("date", value="2027-08-02")',
    "50,000 bodies": 'app.receive("file", name="disc.json", data=DISC); app.session.advance(2)',
    "200,000 grains": 'app.receive("scene", value="galaxies"); app.session.advance(80); '
    'app.session.do("ring", primary=0, radius=1.5, width=1, count=138_000)',
}
SETUP = """
from time import perf_counter
from chromatic_orbits import System
from chromatic_orbits.scenes.files import write_scene
from chromatic_orbits.scenes.sprays import spray_ring

disc = System(softening=0.01, dt=0.01)
disc.add(1.0, radius=0.02, name="Star")
spray_ring(disc, "Star", 1.0, 1.2, 49_990, mass=0.05)
DISC = write_scene(disc).encode()

def send(kind, **details):
    return len(app.receive(kind, **details))

def frame():
    app.stale = True
    send("frame", now_ms=0)

def press(phase, x, y):
    send("pointer", phase=phase, id=1, device="mouse", x=x, y=y, button=0)

def finish():
    while app.has_work():
        send("work")

def timed(prepare, action):
    exec(prepare, globals())
    started = perf_counter()
    exec(action, globals())
    return 1000 * (perf_counter() - started)
"""
# Each is what comes before, untimed, and then what is timed.
ACTIONS = {
    "draw a frame": ("", "frame()"),
    "select": ('send("select", value="-1")', 'send("key", key="n"); frame()'),
    "trails in a turning frame": ('send("select", value="1"); send("follow", value="pair")', "frame()"),
    "charts": (
        'send("follow", value="off")',
        "app.measure_panel.chart(False); app.measure_panel.view(); app.out.effects.clear()",
    ),
    "drag a velocity": ('send("key", key="v")', 'send("key", key="ArrowUp"); frame(); send("key", key="Escape")'),
    "aim preview": ('send("tool", value="add"); press("down", 500, 300)', 'press("move", 500, 400); frame()'),
    "launch, with its autosave": ('press("down", 500, 300)', 'press("up", 500, 400); frame()'),
    "undo": ("", 'send("undo"); frame()'),
    "autosave while playing": (
        "app.session.change(paused=False); app.session.advance(1)",
        "send('save')",
    ),
    "pause, with its autosave": ("app.session.change(paused=False); app.session.advance(1)", 'send("pause"); frame()'),
    "resize": ("", 'send("resize", surface="stage", width=1440, height=900, ratio=1); frame()'),
    "copy link": ("", 'send("copy_link")'),
    "save scene": ("", 'send("save_file"); finish()'),
    "export trajectories": ("app.session.advance(1)", 'send("table", value="trajectories"); finish()'),
}
OPENINGS = {
    "open a link, 5 bodies": (SCENES["5 bodies"] + "; link = app.link()", 'send("address", fragment=link)'),
    "open a date": ("", 'send("date", value="2027-07-02"); frame()'),
    "open a link, 62,000 grains": ("", 'send("address", fragment="scene=galaxies"); frame()'),
    "import, 5 bodies": (
        SCENES["5 bodies"] + "; data = write_scene(app.system).encode()",
        'send("file", name="a.json", data=data); frame()',
    ),
    "import, 50,000 bodies": ("", 'send("file", name="a.json", data=DISC); frame()'),
}
PAUSE = """async () => {
  const button = document.querySelector(".transport .pause");
  const press = () => new Promise((done) => {
    new MutationObserver(done).observe(button, { attributeFilter: ["data-playing"] });
    button.click();
  });
  await press();
  await new Promise((done) => setTimeout(done, 700));
  const started = performance.now();
  await press();
  return performance.now() - started;
}"""


def measure(rig):
    tab = Tab(rig.context(reduced_motion="reduce", service_workers="block"), f"{rig.site.url}sandbox/")
    tab.python(SETUP)
    for scene, opening in SCENES.items():
        tab.python(f"{opening}; None")
        for name, steps in ACTIONS.items():
            yield timing(tab, f"Sandbox, {scene}: {name}", steps)
    for name, steps in OPENINGS.items():
        yield timing(tab, f"Sandbox: {name}", steps)
    for scene, opening in SCENES.items():
        tab.python(f"{opening}; send('tool', value='add')")
        tasks = [longest_task(rig.browser, tab) for _ in range(3)]
        yield Row(f"Sandbox, {scene}: longest page task", "", tasks, floor=50, unit=" ms")
        waits = [tab.page.evaluate(PAUSE) for _ in range(ROUNDS)]
        yield Row(f"Sandbox, {scene}: Pause answers", "", waits, unit=" ms")


def timing(tab, work, steps):
    return Row(work, "", [tab.python(f"timed(*{steps!r})") for _ in range(ROUNDS)], unit=" ms")


def longest_task(browser, tab):
    """Through the page itself, with the scene playing. In processor time, which other programs do not stretch."""
    browser.start_tracing(page=tab.page, categories=["toplevel"])
    for name in ("Play", "Measure", "Zoom in", "Zoom out", "Setup"):
        tab.press(name)
    tab.page.mouse.click(500, 200)
    tab.press("Undo")
    tab.download("Save scene")
    tab.press("Pause")
    tab.press("Setup")
    tab.settle()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    mains = {(each["pid"], each["tid"]) for each in events if each.get("args", {}).get("name") == "CrRendererMain"}
    return max(each.get("tdur", 0) for each in events if (each["pid"], each["tid"]) in mains) / 1000
