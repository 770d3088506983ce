"""The embed page. The address decides which room answers it."""

from typing import Any, Final

from ..lessons.page import LessonsPage
from ..links.addresses import room_of
from ..links.lesson import is_lesson
from ..sandbox.exhibit import SceneExhibit
from ..ui.exhibit import Exhibit
from .painting import PaintingExhibit

SURROUNDINGS: Final = ("resize", "sight", "calm")


class LessonExhibit(LessonsPage):
    prints = False


class EmbedPage:
    """It stands for the room that it shows, so `app.tick` and `app.system` are that room's."""

    def __init__(self) -> None:
        self.room: Exhibit = SceneExhibit()
        self._surroundings: dict[str, dict[str, Any]] = {}  # The latest of each, for the next room.
        self._url = ""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.room, name)

    def receive(self, kind: str, **details: Any) -> bytes:
        if kind in SURROUNDINGS:
            self._surroundings[kind] = details
        self._url = details["url"] if kind == "start" else self._url
        if kind in ("start", "address") and type(self.room) is not (wanted := exhibit_for(details["fragment"])):
            self.room = wanted()
            for topic, latest in self._surroundings.items():
                self.room.handle(topic, latest, live=False)
            kind, details = "start", details | {"url": self._url}
        return self.room.receive(kind, **details)


def exhibit_for(fragment: str) -> type[PaintingExhibit | SceneExhibit]:
    """With no work named, it shows the studio's opening."""
    if is_lesson(fragment):
        return LessonExhibit
    return PaintingExhibit if room_of(fragment) == "Studio" or fragment[:1] in ("", "&") else SceneExhibit
