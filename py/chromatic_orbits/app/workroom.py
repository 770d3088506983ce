"""What the rooms where things are made share: one stage, a press for long jobs, a shelf and a link."""

from typing import Any

from ..drawing.camera import Screen
from ..replay.envelope import TooLargeError
from .press import Press
from .room import Room
from .shelf import Shelf
from .stage import STAGE


class Workroom(Room):
    shelf: Shelf

    def __init__(self) -> None:
        super().__init__()
        self.press = Press(self.out)
        self.page_url = ""

    def screen(self) -> Screen:
        return self.screens.get(STAGE, Screen(900, 900))

    def link(self) -> str:
        """The fragment that opens the present work."""
        raise NotImplementedError

    def moving(self) -> bool:
        """Whether the stage would look different at the next frame."""
        raise NotImplementedError

    def wants_frames(self) -> bool:
        return STAGE in self.in_sight and STAGE in self.screens and self.moving()

    def has_work(self) -> bool:
        return bool(self.press.orders)

    def on_copy_link(self) -> None:
        try:
            self.out.effect("copyLink", f"{self.page_url}#{self.link()}")
        except TooLargeError as error:
            self.out.effect("offer", "too-large", f"{error} Save it as a file, which opens when dropped on this page.")

    def on_stored(self, stored: dict[str, Any]) -> None:
        self.shelf.load(stored)
