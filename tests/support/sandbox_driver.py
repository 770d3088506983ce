"""Drives the sandbox without a browser."""

import re

from chromatic_orbits.sandbox.page import SandboxPage
from chromatic_orbits.scenes.files import write_scene
from chromatic_orbits.viewer.projection import PICTURE, position_of
from driver import Driver


def require_released_view(view, released):
    """The same words and numbers. 0.1.0 wrote L and T where a scene has no units, and d for days."""

    def bare(shown):
        return re.sub(r"^t = | ([LTM]|d|days)$", "", shown) if isinstance(shown, str) else shown

    assert {name: bare(view[name]) for name in released} == {name: bare(shown) for name, shown in released.items()}


class Sandbox(Driver):
    """Its window is as large as the picture, so a pixel from the middle is one of the picture's units."""

    make_page = SandboxPage

    @classmethod
    def on(cls, scene, paused=True, **options):
        sandbox = cls(calm=paused, **options)
        sandbox.send("scene", value=scene)
        sandbox.frame()
        return sandbox

    @classmethod
    def with_file(cls, system):
        sandbox = cls.on("empty")
        sandbox.send("file", name="sky.json", data=write_scene(system).encode())
        sandbox.frame()
        return sandbox

    @property
    def session(self):
        return self.room.session

    @property
    def system(self):
        return self.room.system

    def run_for(self, seconds):
        """So many seconds of the scene at normal speed, however slow this computer is."""
        self.session.advance(round(seconds * self.session.run.steps_per_s))
        self.redraw()

    def redraw(self):
        self.send("save")
        self.frame(0)

    def settle(self):
        while self.session.arriving:
            self.frame()
        self.redraw()

    def place_of(self, body):
        place = self.session.projection.place(*position_of(self.system, self.system.body(body).id))
        return [part * min(self.size) / PICTURE.span for part in place]

    def select(self, body):
        self.send("select", value=str(self.system.body(body).id))

    def add(self, name, mass, primary=None, a="", e=""):
        primary = "none" if primary is None else str(self.system.body(primary).id)
        self.send("add_body", value={"name": name, "m": mass, "primary": primary, "a": a, "e": e})

    def fragment(self):
        return self.link().partition("#")[2]

    def file_from(self, kind, **details):
        """The bytes of the file that an event makes."""
        self.effects.clear()
        self.send(kind, **details)
        while self.room.has_work():
            self.send("work")
        assert self.effects[-1][0] == "saveFile"
        return b"".join(effect[1] for effect in self.effects if effect[0] == "addToFile")

    def drawn(self, name):
        """The arguments of each such op in the last frame."""
        return [arguments for op, *arguments in self.ops if op == name]
