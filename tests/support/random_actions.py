"""What a restless visitor might do in the sandbox and the lab: each action is a list of the page's events."""

import json
from copy import copy

from chromatic_orbits.drawing import look
from chromatic_orbits.drawing.palettes import PALETTES
from chromatic_orbits.lab import page as lab_page
from chromatic_orbits.lab.script import Script
from chromatic_orbits.physics.collisions import RULES
from chromatic_orbits.printing.sheet import CROP_RANGES, OWN_SIZE, SIZES
from chromatic_orbits.sandbox import page as sandbox_page
from chromatic_orbits.viewer import keyboard, pointer
from chromatic_orbits.viewer.projection import PICTURE
from chromatic_orbits.viewer.settings import OVERLAYS, SPEEDS

USUAL_NUMBERS = ["0", "1", "2,5", " 0.3 ", "1e-3", "0.01", "0.9", "40", "150", "1000", "-7"]
ODD_NUMBERS = ["", "abc", "nan", "inf", "1e999", "2,5,1", "1,234", "-0", "1e61", "1e9", "-1e9", "1e-9"]
ODD_NUMBERS += [
    "1e23",
    "1e60",
    "-1e60",
    "1e-60",
    "1e-320",
    "384400 km",
    "3 days",
    "2 Earth masses",
    "2027-08-02",
    "1-1-1",
]
WORDS = ["", " ", "Sun", "Body 3", "=1+1", '<b>&"', "Éowyn 🪐", "\ud83e", "a\nb", "x" * 300]
WATCHED = ["charts", "poster", "mine", "menu", "about"]
SCRIPTS = [
    "show(SCENES['{scene}'], ink={switch}, trail={digit})",
    "s = System(collisions='{rule}')\ns.add(m={number}, radius=0.1)\ns.add(m=1, x={other}, vy=1)\nshow(s, until=2)",
    "s = System()\ns.add_orbit(s.add(m=1), a={number}, e=0.5)\nshow(s, follow=(0, 1), ink={switch})",
    "s = System()\ns.add(m=1)\ns.add_dust([1, 2], [0, 0], [0, 0], [1, {number}])\nshow(s, pace={other})",
    "s = SCENES['binary-star'].build()\ns.extra_force = lambda t, x, y, *_: (x / {digit}, y)\nshow(s, reach={number})",
    "plot([1, 2, {number}], [{other}, 0, float('nan')], title={word}, log='y' * {switch})",
    "print({word} * {digit})",
    "raise SystemExit({digit})",
    "input(",
]


def event(kind, /, **details):
    return [(kind, details)]


class Visitor:
    """Looks at the room only for what its page would offer: the bodies in a menu, the cards of saved work."""

    def __init__(self, driver, rng, scenes):
        self.driver, self.rng, self.scenes = driver, rng, scenes
        self.now_ms, self.fragments = 0.0, ["", "seed=dahlia", "scene=nowhere", Script("print(1)").link()]
        self._actions = [action for weight, action in self.habits() for _ in range(weight)]

    def act(self):
        return self.rng.choice(self._actions)()

    def habits(self):
        """Each with its weight."""
        pick, switch = self.pick, self.switch
        return [
            (25, self.frame),
            (6, lambda: event("work") if self.driver.room.has_work() else self.frame()),
            (8, self.tap),
            (4, self.drag),
            (6, lambda: self.pointer(pick("down", "move", "up", "up", "cancel"), *self.point(), id=pick(1, 1, 2))),
            (4, lambda: event("wheel", delta=pick(-4e4, -90, 3, 120, 4e4), pinch=switch(), x=300, y=200)),
            (6, lambda: event(pick("pause", "pause", "copy_link", "blur"))),
            (2, lambda: event("speed", value=str(pick(*SPEEDS)))),
            (2, lambda: event("zoom", value=pick("in", "out"))),
            (2, self.resize),
            (1, lambda: event("lost", surface="stage")),
            (1, lambda: event("calm", value=not self.rng.below(4))),
            (2, lambda: event("sight", names=pick([], *[["stage"]] * 12, *(["stage", name] for name in WATCHED)))),
            (2, self.export_panel),
            (2, self.storage),
            (1, lambda: event("address", fragment=self.damaged(pick(*self.fragments, f"scene={self.scene()}")))),
            (1, self.file),
        ]

    def pick(self, *choices):
        return self.rng.choice(choices)

    def switch(self):
        return self.pick(True, False)

    def number(self):
        return self.rng.choice(USUAL_NUMBERS if self.rng.below(5) else ODD_NUMBERS)

    def word(self):
        return self.rng.choice(WORDS)

    def scene(self):
        return self.rng.choice(self.scenes)

    def damaged(self, text):
        return text if self.rng.below(4) else text[: self.rng.below(len(text) + 1)]

    def frame(self):
        self.now_ms += self.pick(0, 7, 16.7, 16.7, 16.7, 33, 100, 60_000)
        return event("frame", now_ms=self.now_ms)

    def resize(self):
        width, height = self.pick((390, 844), (844, 390), (900, 900), (3840, 2160), (320, 1))
        return event("resize", surface="stage", width=width, height=height, ratio=self.pick(1, 1.25, 3))

    def point(self):
        """The very middle is often a body."""
        screen = self.driver.room.screen()
        return (
            [side * self.rng.uniform() for side in screen[:2]]
            if self.rng.below(6)
            else [side / 2 for side in screen[:2]]
        )

    def pointer(self, phase, x, y, id=1, button=0):
        return event("pointer", phase=phase, id=id, device=self.pick("mouse", "touch", "pen"), button=button, x=x, y=y)

    def tap(self):
        at = self.point()
        return self.pointer("down", *at) + self.pointer("up", *at)

    def drag(self):
        press, end = self.pointer("down", *self.point(), button=self.pick(0, 0, 0, 2)), self.point()
        return press + self.pointer("move", *end) + self.frame() * (not self.rng.below(4)) + self.pointer("up", *end)

    def export_panel(self):
        return self.pick(
            event("size", value=self.pick(*SIZES, OWN_SIZE)),
            event("own_size", name=self.pick("width", "height"), value=self.number()),
            event("sheet", name="title", value=self.word()),
            event("sheet", name=self.pick(*CROP_RANGES), value=str(self.pick(-100, 50, 100))),
            event("sheet", name=self.pick("caption", "bleed", "transparent", "linked"), value=self.switch()),
            event("export", value=self.pick("png", "svg", "mp4")),
            event("cancel_export"),
        )

    def storage(self):
        key = self.pick("gone", *self.driver.room.storage.entries)
        return self.pick(
            event("keep", value=self.word()),
            event("open_saved", key=key),
            event("rename", key=key, value=self.word()),
            event("delete", key=key),
            event(self.pick("undelete", "show_more")),
            event("stored", stored=dict(self.driver.stored)),
        )

    def file(self):
        bodies = [
            {"name": self.word(), "m": self.number(), "x": self.number(), "y": str(row), "vx": "0", "vy": self.number()}
            for row in range(1 + self.rng.below(3))
        ]
        table = "\n".join(";".join(row) for row in [bodies[0], *(body.values() for body in bodies)])
        name, text = self.pick(
            ("bodies.csv", table),
            ("scene.json", json.dumps({"G": self.number(), "bodies": bodies})),
            ("link.txt", "#" + self.pick(*self.fragments)),
            ("script.py", self.script()),
        )
        return event("file", name=name, data=self.damaged(text.encode(errors="replace")))

    def script(self):
        blanks = {"scene": self.scene(), "rule": self.pick(*RULES), "word": ascii(self.word()), "switch": self.switch()}
        blanks |= {"number": self.number(), "other": self.number(), "digit": self.rng.below(10)}
        return "from chromatic_orbits import *\n" + self.pick(*SCRIPTS).format(**blanks)


class SandboxVisitor(Visitor):
    def habits(self):
        pick, switch, number = self.pick, self.switch, self.number
        return [
            *super().habits(),
            (10, lambda: event("key", key=pick(*keyboard.TAKEN_KEYS), shift=switch())),
            (10, lambda: event(pick("undo", "undo", "redo", "step", "fit", "fit", "remove", "rewind", "sweep"))),
            (2, lambda: event(pick("reset", "expose", "help", "save_file", "open_in_lab"))),
            (6, lambda: event("scene", value=self.scene())),
            (4, lambda: event("tool", value=pick("add", *pointer.TOOLS))),
            (2, lambda: event("brush", name=pick("shape", "stuff"), value=pick("", "yes"))),
            (2, lambda: event("mass", value=pick(number(), *pointer.MASSES))),
            (1, lambda: event("circular", value=switch())),
            (4, lambda: event("select", value=self.body("bodies"))),
            (
                8,
                lambda: event(
                    "edit",
                    name=pick("m", "radius", "a", "e", "x", "y", "vx", "vy", "z", "inclination_deg"),
                    value=number(),
                ),
            ),
            (1, lambda: event("edit", name="name", value=self.word())),
            (4, self.add_by_numbers),
            (3, lambda: event(pick("follow", "toggle_follow"), value=pick("off", "body", "centre", "pair"))),
            (4, lambda: event("overlay", name=pick(*OVERLAYS), value=pick(True, True, False))),
            (3, self.law),
            (1, lambda: event("go_to", value=number())),
            (3, self.furnish),
            (3, self.drag_selected),
            (2, self.fly),
            (1, lambda: self.file() + event(pick("import_open", "import_open", "import_cancel"))),
            (2, lambda: event("weigh", value=str(pick(-60, -7, 0, 18, 60)), live=True) + event("commit") * switch()),
            (2, lambda: event("angle", name=pick("tilt", "turn"), value=str(pick(0, 35, 90, 180)))),
        ]

    def fly(self):
        if not self.driver.view["flight.mission"]:
            return self.frame()
        name = self.pick("wait", "forward", "forward", "outward")
        return self.pick(
            event("type_plan", name=name, value=self.number()), event("nudge", name=name, value="1"), event("burn")
        )

    def drag_selected(self):
        """The body or its arrow's tip."""
        room, end = self.driver.room, self.point()
        handles = copy(room.pointer.handles)
        handles.arrows = copy(handles.arrows)  # Asking sets their scale, and a replay does not ask.
        tips, screen = handles.tips(room.pointer._marks(), room.pointer.px), room.screen()
        if not tips:
            return self.frame()
        taken = self.pick(tips[0][0][1:3], tips[0][2])
        at = [side / 2 + part / screen.world_per_px(PICTURE) for side, part in zip(screen[:2], taken, strict=True)]
        return self.pointer("down", *at) + self.pointer("move", *end) + self.frame() + self.pointer("up", *end)

    def body(self, menu):
        return str(self.rng.choice(self.driver.view[menu])["key"])

    def add_by_numbers(self):
        typed = {"name": self.word(), "m": self.number(), "a": self.number(), "e": self.pick("", self.number())}
        return event("add_body", value={**typed, "primary": self.body("primaries")})

    def law(self):
        return self.pick(
            event("law", name="collisions", value=self.pick(*RULES)),
            event("law", name="integrator", value=self.pick("auto", "leapfrog", "precise")),
            event("law", name=self.pick("G", "dt", "softening"), value=self.number()),
        )

    def furnish(self):
        slider = self.pick(*look.RANGES)
        return self.pick(
            event("panel", value=self.pick(*sandbox_page.PANELS)),
            event("adding", value=self.pick("", "yes")),
            event("title", value=self.word()),
            event("trail", name="seconds", value=self.pick("0", "1", "60")),
            event("look", name="palette", value=self.pick(*PALETTES)),
            event("look", name=slider, value=str(self.pick(*look.RANGES[slider]))),
            event("colour", name=str(self.rng.below(7)), value="#FF8800"),
            event(self.pick("projector", "grid"), value=self.switch()),
            event("power", name=self.pick("period", "axis"), value=self.pick("1", "3")),
            event("table", value=self.pick("trajectories", "energy")),
        )


class LabVisitor(Visitor):
    def habits(self):
        pick = self.pick
        return [
            *super().habits(),
            (6, lambda: event("key", key=pick(*lab_page.TAKEN_KEYS), shift=False)),
            (4, lambda: event(pick("replay", "ink", "open_in_sandbox", "save_file"))),
            (2, lambda: self.typed(self.damaged(self.script()) + self.word())),
            (5, lambda: self.typed(code := self.script()) + event("run", text=code)),
            (2, lambda: event("run", text=self.driver.room.editor.script.code)),
            (1, lambda: event("example", value=pick("first_light", "nothing"))),
        ]

    def typed(self, code):
        return event("edit", text=code, journal="lab/typed/1")
