"""Drives the lab without a browser."""

from chromatic_orbits.lab.page import LabPage
from driver import Driver


class Lab(Driver):
    make_page = LabPage

    def __init__(self, *arguments, **options):
        self.runs = 0
        super().__init__(*arguments, **options)

    def send(self, kind, **details):
        """As the page does, it lets a script run once the reply has asked for that."""
        first = len(self.effects)
        super().send(kind, **details)
        if ("perform",) in [effect[:1] for effect in self.effects[first:]]:
            self.runs += 1
            assert list(self.room.perform(self.take).__await__()) == []  # These scripts never wait.

    @property
    def code(self):
        """What the editor shows."""
        return self.asked("setCode")[-1][0]

    @property
    def output(self):
        cleared = max(at for at, effect in enumerate(self.effects) if effect == ("clearOutput",))
        return "".join(effect[1] for effect in self.effects[cleared:] if effect[0] == "say")

    @property
    def session(self):
        return self.room.viewer.session

    def asked(self, name):
        return [arguments for effect, *arguments in self.effects if effect == name]

    def type(self, code):
        self.effects.append(("setCode", code))
        self.send("edit", text=code, journal="lab/typed/1")

    def run(self, code=None):
        if code is not None:
            self.type(code)
        self.send("run", text=self.code)
        return self.output

    def fragment(self):
        return self.link().partition("#")[2]

    def run_for(self, seconds):
        while self.session.arriving:
            self.frame()
        self.session.advance(round(seconds * self.session.run.steps_per_s))
        self.frame(0)
