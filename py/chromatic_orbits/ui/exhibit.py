"""A room as a visitor gets it in an embed or a lesson: only some controls are open, and nothing is stored."""

from contextlib import suppress
from typing import Any, ClassVar, Final

from ..base.errors import InputError
from ..base.language import _
from ..links.controls import PAINTING_CONTROLS, SCENE_CONTROLS, USUAL_CONTROLS, split_controls
from ..links.envelope import TooLargeError
from .document_page import DocumentPage

# Each would touch the visitor's saved work, rewrite the author's address or scroll the host's page.
WITHHELD_EFFECTS: Final = {"store", "readStore", "holdRecord", "keepStorage", "setAddress", "showSection"}
EDITING: Final = {"drag", "launch", "bodies", "view", "flight", "paint", "palette"}  # Each brings Undo with it.


class Exhibit(DocumentPage[Any]):
    """It goes before a room's page among a class's bases."""

    shows: ClassVar[str]  # "painting", "scene" or "lesson".
    room_path: ClassVar[str]  # From this page to the full room.
    controls: tuple[str, ...] = USUAL_CONTROLS
    fragment = ""  # What the full room is to open.

    def open_address(self, fragment: str, *limits: Any) -> None:
        work, controls = split_controls(fragment)
        if work:
            super().open_address(work, *limits)
        else:
            self.open_first_visit(0)
        self.controls, self.fragment = controls, work

    def edited(self) -> None:
        """What the visitor has made goes with them to the full room."""
        super().edited()
        with suppress(TooLargeError):
            self.fragment = self.link()

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        if kind == "file":
            raise InputError(_("Files cannot be opened here. Use the studio or the sandbox."))
        super().handle(kind, details, live)

    def on_save(self) -> None:
        pass

    def reply(self) -> bytes:
        self.out.effects = [effect for effect in self.out.effects if effect[0] not in WITHHELD_EFFECTS]
        self.remember()
        return super().reply()

    def remember(self) -> None:
        """The one chance to ask for an effect that is otherwise withheld."""

    def view(self) -> dict[str, Any]:
        opened = set(self.controls) & set(PAINTING_CONTROLS if self.shows == "painting" else SCENE_CONTROLS)
        return super().view() | {
            **{f"open.{name}": name in opened for name in (*SCENE_CONTROLS, *PAINTING_CONTROLS)},
            **{f"shows.{kind}": kind == self.shows for kind in ("painting", "scene", "lesson")},
            "mayUndo": bool(opened & EDITING) and self.history.view()["canUndo"],
            "roomLink": f"{self.room_path}#{self.fragment}",
        }
