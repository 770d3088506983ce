"""Drives the lab without a browser: its page, and the runner that the page starts."""

from pathlib import Path
from tempfile import TemporaryDirectory

from chromatic_orbits.base.clock import using
from chromatic_orbits.lab.page import LabPage
from chromatic_orbits.lab.runner import RunnerPage
from driver import Driver, unpack


class Lab(Driver):
    make_page = LabPage

    def __init__(self, *arguments, **options):
        self.runs, self.runner = 0, None
        self.heard = []  # All that the present runner has been told.
        super().__init__(*arguments, **options)

    def send(self, kind, **details):
        if kind == "frame" or (kind == "work" and not self.room.has_work()):
            self._tell(kind=kind, **details)
        else:
            super().send(kind, **details)

    def take(self, packet):
        """As js_shim/lab does, it carries what each engine has for the other."""
        super().take(packet)
        header, buffers = unpack(packet)
        for name, *arguments in header.get("effects", []):
            if name == "startRunner":
                self._folder = TemporaryDirectory()
                self.runner, self.heard = RunnerPage(Path(self._folder.name)), []
            elif name == "tellRunner":
                self._tell(**arguments[0], **({"data": buffers[arguments[1]["buffer"]]} if arguments[1:] else {}))
            elif name == "perform":
                self.runs += 1
                assert list(self.runner.perform(self.take).__await__()) == []  # These scripts never wait.
            elif name == "ended":
                self.send(name, status=arguments[0])
            elif name == "scene":
                self.send(name, data=buffers[arguments[0]["buffer"]])

    def _tell(self, **event):
        self.heard.append(event)
        with using(self.clock):
            self.take(self.runner.receive(**event))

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
        return self.runner.viewer.session

    def asked(self, name):
        return [arguments for effect, *arguments in self.effects if effect == name]

    def type(self, code):
        self.effects.append(("setCode", code))
        self.stored |= (typed := self.journal(code))
        self.send("edit", live=True, text=code, journal=next(iter(typed)))

    def journal(self, code):
        """What the page stores at each keystroke."""
        typed = {"text": code, "foreign": self.view["foreign"], "key": self.addresses[self.place][1]}
        return {f"lab/typed/{id(self)}": typed}

    def run(self, code=None):
        if code is not None:
            self.type(code)
        self.send("run", text=self.code)
        return self.output

    def download(self, kind, **details):
        """The name and bytes of the file that an event saves."""
        first = len(self.effects)
        self.send(kind, **details)
        while self.room.has_work() or self.runner.has_work():
            self.send("work")
        data = b"".join(effect[1] for effect in self.effects[first:] if effect[0] == "addToFile")
        return next(effect[1] for effect in self.effects[first:] if effect[0] == "saveFile"), data

    def fragment(self):
        return self.link().partition("#")[2]

    def drop(self, name, data):
        self.send("file", name=name, data=data)

    def settle(self):
        """Nothing that is saved is ever on its way."""

    def run_for(self, seconds):
        while self.session.arriving:
            self.frame()
        self.session.advance(round(seconds * self.session.run.steps_per_s))
        self.frame(0)
