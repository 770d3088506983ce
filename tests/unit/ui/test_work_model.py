"""Random edits, undo, reloads and two tabs, in each room. FUZZ_EXAMPLES=20000 tries 200 more users."""

import os

import pytest

from chromatic_orbits.drawing.palettes import PALETTES
from driver import OPEN_TABS, Driver
from lab_driver import Lab
from sandbox_driver import Sandbox
from work_model import Room, hold_to_the_model

SEEDS = range(4 + int(os.environ.get("FUZZ_EXAMPLES", "0")) // 100)


def restyle(tab, rng):
    match rng.below(3):
        case 0:
            tab.send("look", name="palette", value=rng.choice(list(PALETTES)))
        case 1:
            tab.send("colour", name=str(rng.below(7)), value=f"#{rng.below(2**24):06x}")
        case 2:
            for _ in range(3):
                tab.send("look", name="glow", value=str(rng.below(30)), live=True)
            tab.send("commit")


def look_of(tab):
    return {name: value for name, value in tab.view.items() if name.startswith(("look.", "colour.", "overlay."))}


class Studio(Room):
    driver = Driver

    def change(self, tab, rng):
        match rng.below(9):
            case 0 | 1:
                restyle(tab, rng)
            case 4:
                for _ in range(2):
                    tab.send("stroke", name="symmetry", value=str(1 + rng.below(12)), live=True)
                tab.send("commit")
            case 5:
                tab.send("remove_stroke")
            case 2:
                tab.send("scrub", value=str(rng.below(tab.view["length"] + 1)))
            case 3:
                tab.send(rng.choice(["clear", "fade"]))
            case _:
                tab.send("pen", value=rng.choice(["ring", "ribbon", "brush"]))
                tab.drag(rng.uniform(100, 400), rng.uniform(-300, 300), *rng.choice([(0, 0), (-90, 60)]))
        if tab.view["playing"]:
            tab.send("pause")

    def look_on(self, tab, rng):
        tab.send("pause")
        tab.play(1, hz=5)
        if tab.view["playing"]:
            tab.send("pause")

    def open_other(self, tab, rng):
        tab.send("seed", value=rng.choice(["lotus", "compass"]))

    def content(self, tab):
        return tab.room.digest(), tab.room.repainter.painting.commands, look_of(tab)

    def moment(self, tab):
        return tab.view["length"]


class Scenes(Room):
    driver = Sandbox

    def change(self, tab, rng):
        match rng.below(8):
            case 0 | 1:
                restyle(tab, rng)
            case 2:
                tab.send(rng.choice(["expose", "expose", "rewind"]))
            case 3:
                tab.send("title", value=f"Sky {rng.below(99)}")
            case 4:
                tab.send("overlay", name=rng.choice(["centre", "force"]), value=bool(rng.below(2)))
            case 5:
                tab.send("go_to", value=str(tab.system.t + rng.uniform(0.1, 1) * tab.session.run.scene.pace))
            case _:
                tab.drag(rng.uniform(200, 400), rng.uniform(-400, 400), 0, rng.uniform(20, 90))

    def look_on(self, tab, rng):
        tab.send("zoom", value=rng.choice(["in", "out"]))
        tab.send("pause")
        tab.play(0.6, hz=5)
        tab.send("pause")

    def open_other(self, tab, rng):
        tab.send("scene", value=rng.choice(["yarn", "binary-star"]))

    def content(self, tab):
        return tab.room.digest(), tab.view["exposing"], tab.view["title"], look_of(tab)

    def moment(self, tab):
        return tab.session.settings.span, tab.session.mark.digest()


class SlowLab(Lab):
    held = ""

    def _start(self, *arguments, **details):
        """Python takes longer to start than any other open tab waits before it saves."""
        for tab in list(OPEN_TABS):
            if tab is not self and tab.stored is self.stored and tab.held:
                tab.wait()
        super()._start(*arguments, **details)


class Scripts(Room):
    driver = SlowLab

    def change(self, tab, rng):
        match rng.below(6):
            case 0 | 1:  # A large file delays every save.
                tab.drop(rng.choice(["a.bin", "b.bin"]), bytes([rng.below(256)]) * rng.choice([9, 200_000]))
            case 2:
                tab.send("detach", key=rng.choice(["a.bin", "b.bin"]))
            case _:
                tab.send("commit")
                for _ in range(3):  # Whatever comes next may come before the save.
                    tab.type(f"print({rng.below(10**6)})")

    def look_on(self, tab, rng):
        if tab.code.startswith("print"):
            tab.run()
        tab.send("runner_lost", cause="stopped")

    def open_other(self, tab, rng):
        tab.paste(rng.choice(["example=euler", "example=venus"]))

    def content(self, tab):
        return tab.code, tab.room.editor.script.files


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("room", [Studio, Scenes, Scripts])
def test_whatever_was_made_and_not_deleted_reopens_as_it_was_last_seen(room, seed):
    hold_to_the_model(room(), seed)
