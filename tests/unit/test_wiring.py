"""Pages, shim and Python find each other by name, and a misspelt name is silent. So each is checked both ways."""

import ast
import inspect
import re
from collections import defaultdict
from functools import cache
from html.parser import HTMLParser

import pytest

from chromatic_orbits.guide.figures import FIGURES
from chromatic_orbits.lab import relay
from chromatic_orbits.viewer.keyboard import KEYS
from driver import Driver
from guide_driver import Guide
from lab_driver import Lab
from lesson_drivers import tour_embed, tour_lessons
from loops_driver import Loops
from sandbox_driver import Sandbox
from sitebuild.paths import DIST, PACKAGE, SHIM

WHOLE_PAGE = ""  # Any other scope is the name of a list.


class Markup(HTMLParser):
    """A built page's controls, as the events that they send, and the names that it shows, by scope."""

    def __init__(self, room):
        super().__init__()
        self.events, self.bound, self._scope, self._list = [], defaultdict(set), WHOLE_PAGE, None
        self.feed((DIST / ("" if room == "studio" else room) / "index.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        element = dict(attributes)
        if "data-list" in element:
            self._list = element["data-list"]
            self.bound[WHOLE_PAGE].add(self._list)
        if tag == "template":
            self._scope = self._list
        for binding in element.get("data-bind", "").split():
            self.bound[self._scope].add(re.fullmatch(".+:!?(.+)", binding)[1])
        if "data-do" in element:
            sent = {"name": "name" in element, "value": tag != "button" or "value" in element, "key": self._scope}
            self.events.append((element["data-do"], {detail: "" for detail in sent if sent[detail]}))

    def handle_endtag(self, tag):
        if tag == "template":
            self._scope = WHOLE_PAGE


def tour_studio():
    studio = Driver()
    studio.tap(300, 0)
    studio.send("sight", names=["stage", "mine"])
    return studio


def tour_sandbox():
    sandbox = Sandbox.on("to-the-moon")
    sandbox.send("scene", value="inner-planets")
    sandbox.add("Moonlet", "0.001", "Sun", "300")
    sandbox.send("add_step")
    sandbox.send("sight", names=["stage", "charts"])
    sandbox.run_for(1)
    sandbox.send("sight", names=["stage", "charts", "mine"])
    sandbox.send("file", name="a.csv", data=b"t,name,m,x,y,vx,vy\n0,A,1,0,0,0,0\n1,A,1,0,0,0,0")
    return sandbox


def tour_lab():
    lab = Lab()
    lab.run("from chromatic_orbits import *\nshow(SCENES['yarn'])\nplot([1, 2], [3, 4])\nopen('a', 'w').close()")
    lab.drop("table.csv", b"1,2")
    lab.frame()
    lab.send("sight", names=["stage", "mine"])
    return lab


def tour_loops():
    loops = Loops(calm=True)
    loops.choose("2026-01-04", "2027-01-04")
    loops.send("sight", names=["stage", "mine"])
    return loops


def tour_guide():
    guide = Guide()
    for name, figure in FIGURES.items():
        guide.send("figure", name=name, value=figure.start)
    return guide


# Each brings its room to where it has shown every value, and has an item in every list.
TOURS = {"studio": tour_studio, "sandbox": tour_sandbox, "lab": tour_lab, "guide": tour_guide, "loops": tour_loops}
TOURS |= {"embed": tour_embed, "lessons": tour_lessons}


@cache
def toured(room):
    return TOURS[room]()


def shown(room):
    """The names in the room's view, by scope."""
    view = toured(room).view
    lists = {name: value for name, value in view.items() if isinstance(value, list)}
    return {WHOLE_PAGE: set(view)} | {name: {key for item in items for key in item} for name, items in lists.items()}


def shim():
    return "".join(path.read_text(encoding="utf-8") for path in SHIM.rglob("*.js"))


def python_nodes():
    return [node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def effect_calls():
    calls = [node for node in python_nodes() if isinstance(node, ast.Call)]
    return [call for call in calls if getattr(call.func, "attr", "") == "effect"]


def test_every_page_is_toured():
    assert {page.parent.name for page in DIST.glob("*/index.html")} == TOURS.keys() - {"studio"}


@pytest.mark.parametrize("room", TOURS)
def test_every_control_has_a_handler_that_takes_what_it_sends(room):
    for kind, details in Markup(room).events:
        handlers = toured(room).room.handlers_of(kind)
        assert handlers, kind
        for handler in handlers:
            assert inspect.signature(handler).bind(**details)


def test_every_handler_is_reached_by_a_control_a_key_or_the_shim():
    sent = (
        {kind for room in TOURS for kind, _ in Markup(room).events} | {kind for kind, *_ in KEYS.values()} | {"arrow"}
    )
    sent |= set(re.findall(r'kind: "(\w+)"', shim()))
    sent |= {call.args[1].value for call in effect_calls() if call.args[0].value in ("readStore", "sendLater")}
    parts = [part for room in TOURS for part in (toured(room).room, *toured(room).room.parts)]
    assert {name.removeprefix("on_") for part in parts for name in dir(part) if name.startswith("on_")} == sent - {
        "unperformed",  # To the lab's runner.
    }


def test_the_labs_runner_has_a_handler_for_all_that_is_passed_on_to_it():
    kinds = (*relay.SURROUNDINGS, *relay.CONTROLS, *relay.CONTROLS_OF_THE_POSTER, "unperformed")
    assert all(map(toured("lab").runner.handlers_of, kinds))


@pytest.mark.parametrize("room", TOURS)
def test_every_binding_names_a_value_of_the_view(room):
    missing = {(scope, name) for scope, names in Markup(room).bound.items() for name in names}
    assert missing - {(scope, name) for scope, names in shown(room).items() for name in names} == set()


def test_every_value_of_a_view_is_bound():
    """On some page: rooms share parts, and need not show all of each. Nor all of a record, such as `look.…`."""
    bound = {(scope, name) for room in TOURS for scope, names in Markup(room).bound.items() for name in names}
    values = {(scope, name) for room in TOURS for scope, names in shown(room).items() for name in names - {"key"}}
    records = {name.partition(".")[0] for _, name in bound if "." in name}
    assert {(scope, name) for scope, name in values - bound if name.rpartition(".")[0] not in records} == set()


def test_python_asks_for_just_the_effects_that_the_shim_has():
    tables = re.findall(r"(?:effectsFor = .*|\.effects, )\{\n((?s:.*?))\n *\}\);\n(?:\Z|\S|.*return)", shim() + "\n")
    tables += re.findall(r"(?:consoleEffects|engine\.effects) = \{\n((?s:.*?))\n *\};", shim())  # The lab's runner's.
    offered = set()
    for table in tables:
        indent = re.match(" *", table)[0]
        offered |= set(re.findall(rf"^{indent}(?:async )?(\w+)[:(,]", table, re.MULTILINE))
    assert {call.args[0].value for call in effect_calls()} == offered
