"""Drive the embed and the lessons page without a browser."""

from types import SimpleNamespace

from chromatic_orbits.embed.page import EmbedPage
from chromatic_orbits.lessons.page import LessonsPage
from chromatic_orbits.links.lesson import Lesson, Step, encode
from sandbox_driver import Sandbox


class Pupil(Sandbox):
    make_page = LessonsPage

    @property
    def card(self):
        return self.view["card"][0]

    def opened(self):
        """The controls that are open."""
        return {name.removeprefix("open.") for name, value in self.view.items() if name.startswith("open.") and value}

    def watch(self):
        """Until the answer shows."""
        for _ in range(1000):
            if not self.card["awaited"]:
                return
            self.frame(0.25)
        raise AssertionError("The answer never came.")

    def figures(self):
        """The worksheet's, by name."""
        while self.room.has_work():
            self.send("work")
        return {effect[1]: effect[2].decode() for effect in self.effects if effect[0] == "showPicture"}


class Visitor(Pupil):
    make_page = EmbedPage


def tour_lessons(driver=Pupil):
    """To where the page has shown every value, and has an item in every list."""
    pupil = driver(encode(Lesson("", (Step("scene=to-the-moon"),))))
    pupil.paste("lesson=kepler")
    pupil.send("choose", value="0")
    pupil.select("Planet")
    pupil.send("sight", names=["stage", "charts"])
    pupil.run_for(8)
    return pupil


def tour_embed():
    """Its page has the controls of two rooms, so the room that is returned answers for both."""
    visitor, painting = tour_lessons(Visitor), Visitor("seed=rose")
    scene, studio = visitor.room.room, painting.room.room
    visitor.view = painting.view | visitor.view
    visitor.room = SimpleNamespace(
        handlers_of=lambda kind: scene.handlers_of(kind) or studio.handlers_of(kind), parts=[scene, studio]
    )
    return visitor
