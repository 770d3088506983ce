"""Drives the poster of a date without a browser."""

from chromatic_orbits.loops.page import LoopsPage
from driver import Driver


class Loops(Driver):
    make_page = LoopsPage

    def choose(self, first, last):
        self.send("days", value={"first": first, "last": last})
        self.frame()

    @property
    def days(self):
        return self.view["firstDay"], self.view["lastDay"]

    def svg(self):
        self.effects.clear()
        self.send("export", value="svg")
        while self.room.has_work():
            self.send("work")
        return b"".join(effect[1] for effect in self.effects if effect[0] == "addToFile").decode()
