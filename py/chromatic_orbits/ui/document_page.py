"""What the rooms where things are made share: one stage, a queue of long jobs, storage and a link."""

from typing import Any, Final

from ..drawing.camera import Screen
from ..links.envelope import TooLargeError
from .jobs import JobQueue
from .page import Page
from .storage import Storage

STAGE: Final = "stage"
BELOW: Final = {"about", "menu", "poster", "mine"}  # The sections that a visitor scrolls down to.


class DocumentPage(Page):
    storage: Storage

    def __init__(self) -> None:
        super().__init__()
        self.jobs = JobQueue(self.out)
        self.page_url = ""

    def screen(self) -> Screen:
        return self.screens.get(STAGE, Screen(900, 900))

    def link(self) -> str:
        """The fragment that opens the present work."""
        raise NotImplementedError

    def moving(self) -> bool:
        """Whether the stage would look different at the next frame."""
        raise NotImplementedError

    def resume(self, key: str) -> None:
        """Put an entry from storage on the stage."""
        raise NotImplementedError

    def stop_saving(self) -> None:
        """Stop saving what is on the stage, until it is edited."""

    def go_to_stage(self, fragment: str = "") -> None:
        """Once something else has been opened on it. `fragment` is what a reload should open."""
        self.out.effect("setAddress", fragment)
        if self.in_sight & BELOW:
            self.out.effect("showSection", "top")

    def wants_frames(self) -> bool:
        return STAGE in self.in_sight and STAGE in self.screens and self.moving()

    def has_work(self) -> bool:
        return bool(self.jobs.queued)

    def on_copy_link(self) -> None:
        try:
            self.out.effect("copyLink", f"{self.page_url}#{self.link()}")
        except TooLargeError as error:
            self.out.effect("offer", "too-large", f"{error} Save it as a file, which opens when dropped on this page.")

    def on_open_saved(self, key: str) -> None:
        if key in self.storage.entries:
            self.resume(key)
            self.go_to_stage()

    def on_delete(self, key: str) -> None:
        if key == self.storage.draft:  # Or the next autosave would bring it back.
            self.stop_saving()
            self.storage.leave(forget=True)

    def on_stored(self, stored: dict[str, Any]) -> None:
        self.storage.load(stored)
