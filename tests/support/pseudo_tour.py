"""Tours the translated rooms in the pseudo-language, and prints as JSON every text that was shown, and some links.

Import it in a process of its own, once the language is chosen: rooms take their words as they are imported.
"""

import json
import os
import re
import sys
from functools import cache

from chromatic_orbits.base.rng import Rng
from chromatic_orbits.lessons.catalogue import LESSONS
from chromatic_orbits.sandbox.page import PANELS
from chromatic_orbits.studio.aim import PENS
from chromatic_orbits.viewer.menu import MENU
from chromatic_orbits.viewer.settings import OVERLAYS
from driver import Driver, unpack
from lesson_drivers import Pupil, Visitor
from loops_driver import Loops
from random_actions import SandboxVisitor
from sandbox_driver import Sandbox
from sitebuild.paths import DIST

OWN_WORDS = "Żż"  # Whatever the visitor types.
SHOWN_AS = r"(?:text|aria-label|aria-valuetext|title|placeholder|alt|label)"
TABLES = (
    "m,x,y,vx,vy,?\n2e30,0,0,0,0,1\n6e24,1.5e11,0,0,3e4,2",
    "1 0 0 0 0 0 0\n0.001 1 0 0.1 0 1 0",
    "m;a;e\n1;;\n0,001;1;0,1\n0,001;2;1,5",
    "t,m,x,y,vx,vy\n0,1,0,0,0,0\n1,1,0,0,0,0",
    '{"bodies": [{"m": 1, "x": 0, "y": 0, "vx": 0, "vy": 0}], "dust": {"x": [1], "y": [1, 2], "vx": [], "vy": []}}',
)
seen = {}  # Each text, with where it was first seen.


@cache
def visible_names():
    """Of the values that some page shows as words."""
    html = "".join(page.read_text(encoding="utf-8") for page in DIST.rglob("index.html"))
    fields = " ".join(re.findall(r'<(?:input type="text"|textarea)[^>]*>', html))
    return {*re.findall(rf'[" ]{SHOWN_AS}:([\w.]+)', html), *re.findall(r'[" ]value:([\w.]+)', fields)} - {
        "key",
        "embed.html",
        "sample",  # Of the visitor's own file.
    }


def texts_in(header):
    for name, value in header["view"].items():
        for item in value if isinstance(value, list) else [{name: value}]:
            yield from ((f"{name} {key}", text) for key, text in item.items() if key in visible_names())
    yield from ((kind, header.get(kind)) for kind in ("problem", "news"))
    for drawing in header.get("drawings", []):
        yield from (("canvas", op[1]) for op in drawing["ops"] if op[0] == "fillText")
    for effect, *details in header.get("effects", []):
        if effect in ("offer", "copyLink"):
            yield from ((effect, text) for text in details[1:])
        if effect == "chart":
            yield from (("chart", text) for text in re.findall(r'"([^"]*)"\]', json.dumps(details[1]["ticks"])))


def take(driver, packet, plain=Driver.take):
    for place, text in texts_in(unpack(packet)[0]):
        if isinstance(text, str):
            seen.setdefault(text, f"{type(driver).__name__} {place}")
    plain(driver, packet)


def note_lettering(svg):
    for text in re.findall(r"<text[^>]*>([^<]*)", svg):
        seen.setdefault(text, "SVG")


def use_the_sheets(visitor):
    """Saved work, the print shop and sharing, with a mistake in each."""
    visitor.send("keep", value=OWN_WORDS)
    for card in visitor.cards()[:1]:
        visitor.send("delete", key=card["key"])
    for kind in ("undelete", "copy_link", "embed", "copy_embed", "show_link", "back_up"):
        if visitor.room.handlers_of(kind):
            visitor.send(kind)
    visitor.send("cancel_export")
    visitor.send("own_size", name="width", value="?")
    visitor.send("own_size", name="width", value="99999")
    while visitor.room.has_work():
        visitor.send("work")
    visitor.effects.clear()
    visitor.send("export", value="svg")
    while visitor.room.has_work():
        visitor.send("work")
    note_lettering(b"".join(effect[1] for effect in visitor.effects if effect[0] == "addToFile").decode())
    for fragment in ("p1.A", "s1.A", "p9.A", "c1.A", "l1.A", "loops=?", "date=?", "date=1066-10-14", "scene=?"):
        visitor.paste(fragment)
    for data in (b"", b"\x89PNG", b"{", b"[1]", b"1,2\n3", b"m,x,y,vx,vy\n?,0,0,0,0", b"m,x,y,vx,vy\n-1,0,0,0,0"):
        visitor.send("file", name=OWN_WORDS, data=data)


def tour_files():
    sandbox = Sandbox(calm=True)
    for table in TABLES:
        sandbox.send("file", name=OWN_WORDS, data=table.encode())


def tour_studio():
    studio = Driver.empty_sky()
    for at, pen in enumerate(PENS):
        studio.send("pen", value=pen)
        studio.drag(100 + 40 * at, 0, 30, 60)
        studio.play(0.1)
    studio.send("pause")
    studio.reload().settle()
    studio.paste(studio.link().partition("#")[2])
    studio.settle()
    use_the_sheets(studio)
    for fragment in ("seed=dahlia", "piece=halo", f"seed={OWN_WORDS}", "seed=" + "?" * 300):
        studio.paste(fragment)
    studio.send("seed", value="")


def tour_sandbox():
    sandbox = Sandbox()
    for key, scene in MENU.items():
        if scene.group == MENU["star-cluster"].group and key != "star-cluster":
            continue  # Crowds are slow to build, and have few words.
        sandbox.send("scene", value=key)
        sandbox.send("sight", names=["stage", "charts"])
        for body in sandbox.system.ids[:3].tolist():
            sandbox.send("select", value=str(body))
        for panel in PANELS:
            sandbox.send("panel", value=panel)
        sandbox.frame()
    sandbox.send("scene", value="inner-planets")
    sandbox.select("Earth")
    for overlay in OVERLAYS:
        sandbox.send("overlay", name=overlay, value=True)
    sandbox.send("panel", value="measure")
    sandbox.run_for(8)
    use_the_sheets(sandbox)


class Wanderer(SandboxVisitor):
    """Types no English."""

    def word(self):
        return OWN_WORDS

    def number(self):
        return re.sub("[a-df-z]+", "?", super().number()).replace(".", ",")

    def file(self):
        return self.frame()

    export_panel = file  # There is no painter here.


def wander():
    sandbox = Sandbox.on("sun-earth-moon")
    visitor = Wanderer(sandbox, Rng(18), ["sun-earth-moon", "empty", "sky", "to-the-moon"])
    visitor.fragments = [""]
    for _ in range(int(os.environ.get("FUZZ_EXAMPLES", 200))):
        for kind, details in visitor.act():
            sandbox.send(kind, **details)


def tour_lessons():
    for key in LESSONS:
        pupil = Pupil(f"lesson={key}")
        for _ in pupil.room.lesson.steps:
            pupil.frame()
            pupil.send("choose", value="0")
            pupil.send("predict", value=OWN_WORDS)
            pupil.room.progress.reveal()
            pupil.frame()
            pupil.send("turn_step", value="1")
    teacher = Sandbox.on("binary-star")
    teacher.send("panel", value="lesson")
    for kind in ("copy_lesson", "add_step", "retake_step", "copy_lesson", "delete_lesson"):
        teacher.send(kind)


def tour_others():
    use_the_sheets(Loops("loops=2026-01-04..2026-03-04", calm=True))
    for fragment in ("", "seed=dahlia", "scene=binary-star", "lesson=kepler", "c1.A"):
        Visitor(fragment, calm=True).frame()


def made_to_share():
    made = [Driver("piece=halo").link()]
    for key in ("sun-earth-moon", "eclipse-2027", "trappist-1", "to-mars", "empty"):
        sandbox = Sandbox.on(key)
        sandbox.send("tool", value="add")
        sandbox.drag(300, 300, 20, 0)
        made += [sandbox.link(), sandbox.file_from("save_file").decode()]
        made.append(sandbox.file_from("table", value="trajectories").decode())
    return made


def main():
    Driver.take = take
    for tour in (tour_studio, tour_sandbox, tour_files, wander, tour_lessons, tour_others):
        tour()
    json.dump({"seen": seen, "shared": made_to_share()}, sys.stdout)
