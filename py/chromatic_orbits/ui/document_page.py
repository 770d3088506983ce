"""A page on which something is made. It gives every room the same undo, autosave, links and Back button.

A room only says what its document is. After each event this page compares the document with the one before: a change
of content is a step of Undo, and any change is saved.
"""

from dataclasses import replace
from typing import Any, Final, Generic, NamedTuple, Protocol, TypeVar

from ..base.errors import InputError
from ..base.language import _
from ..drawing.artwork import Artwork
from ..drawing.camera import Screen
from ..links.envelope import TooLargeError
from ..printing.sheet import Sheet
from .autosave import Autosave, Draft, Record
from .backup import Backup, is_backup
from .export_panel import ExportPanel
from .jobs import JobQueue
from .page import Page
from .saved_panel import SavedPanel
from .storage import Entry, Storage
from .undo import Change, UndoHistory

STAGE: Final = "stage"
BELOW: Final = {"about", "menu", "poster", "sharing", "mine"}  # The sections that a visitor scrolls down to.
NEVER_EDITS: Final = {"start", "undo", "redo", "calm"}
AFTER_A_GESTURE_MS: Final = 400
UNFINISHED: Final = {"wheel", "resize", "down", "move"}  # Events, or phases of a pointer, that more will follow.


class Document(Protocol):
    """An immutable value: everything that the user would call their work."""

    @property
    def content(self) -> object:
        """What Undo watches. It leaves out what only passes or is only a way of looking, such as time and zoom."""

    @property
    def size(self) -> int:
        """About how many bytes it holds on to."""


RoomDocument = TypeVar("RoomDocument", bound=Document)


class Work(NamedTuple, Generic[RoomDocument]):
    document: RoomDocument
    sheet: Sheet


class DocumentPage(Page, Generic[RoomDocument]):
    def __init__(self, room: str) -> None:
        super().__init__()
        self.page_url = ""
        self.jobs, self.storage, self.history = JobQueue(self.out), Storage(self.out, room), UndoHistory()
        self.autosave = Autosave(self.out, self.storage, self._encode)
        self.backup = Backup(self.out, self.jobs, self.storage)
        self.export_panel = ExportPanel(self.out, self.jobs, self.artwork, lambda: self.page_url)
        self.saved_panel = SavedPanel(self.out, self.jobs, self.storage, self.autosave, self.history, self)
        self.parts = [self.jobs, self.storage, self.history, self.backup, self.export_panel, self.saved_panel]
        self._openings, self._was_moving = 0, False

    def document(self) -> RoomDocument:
        """What is open now. It is asked for at every event, so it copies nothing."""
        raise NotImplementedError

    def revert(self, document: RoomDocument) -> None:
        """Go back, or on, to the content of a document that was open here."""
        raise NotImplementedError

    def edited(self) -> None:
        """Called after each change of content."""

    def discarded(self, before: RoomDocument, after: RoomDocument) -> RoomDocument | None:
        """If this edit throws away much, the document that should stay in storage beside the new one."""
        return None

    def encode(self, document: RoomDocument) -> Record:
        raise NotImplementedError

    def open_entry(self, entry: Entry) -> None:
        """Show stored work, standing still. Like the three below, it reads first and then calls `leave`."""
        raise NotImplementedError

    def open_address(self, fragment: str) -> None:
        raise NotImplementedError

    def open_file(self, data: bytes, name: str) -> None:
        raise NotImplementedError

    def open_first_visit(self, shown: int) -> None:
        """`shown` is the tick of the recording that was on show while Python loaded."""
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def describe(self, entry: Entry) -> dict[str, Any]:
        """More values for an entry's card."""
        return {}

    def thumbnail(self, entry: Entry) -> Artwork | None:
        return None

    def artwork(self) -> Artwork:
        raise NotImplementedError

    def link(self) -> str:
        """The fragment that opens the present work."""
        raise NotImplementedError

    def moving(self) -> bool:
        """Whether the stage would look different at the next frame."""
        raise NotImplementedError

    def work(self) -> Work[RoomDocument]:
        return Work(self.document(), self.export_panel.sheet)

    def screen(self) -> Screen:
        return self.screens.get(STAGE, Screen(900, 900))

    def wants_frames(self) -> bool:
        return STAGE in self.in_sight and STAGE in self.screens and self.moving()

    def has_work(self) -> bool:
        return bool(self.jobs.queued)

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        if kind in ("frame", "work"):
            return super().handle(kind, details, live)
        before, draft, openings, edited = self.work(), self.autosave.draft, self._openings, False
        try:
            return super().handle(kind, details, live)
        finally:
            if openings == self._openings and kind not in NEVER_EDITS:
                edited = self._note_edit(before, draft, (kind, details.get("name")) if live else None)
            unfinished = live or details.get("phase", kind) in UNFINISHED
            if unfinished and (self.autosave.heavy or not edited):
                self.autosave.save_after(AFTER_A_GESTURE_MS)
            elif self.autosave.heavy and not edited and kind != "save":
                self.autosave.save_after(0)  # So that Pause answers first.
            else:
                self.on_save()

    def after_frame(self, elapsed_s: float) -> None:
        if self.autosave.is_due(elapsed_s) or (self._was_moving and not self.moving()):
            self.on_save()
        self._was_moving = self.moving()

    def settle(self) -> None:
        if "mine" in self.in_sight and self.parts_changed:
            self.saved_panel.refresh()

    def on_save(self) -> None:
        self.autosave.save(self.work())

    def on_start(
        self, url: str, fragment: str, stored: dict[str, Any], key: str = "", shown: int = 0, **_unused: Any
    ) -> None:
        """`key` is what this tab had open before a reload."""
        self.page_url = url
        self.storage.load(stored)
        self._go_to(self.storage.newest(key) or (None if fragment or shown else self.storage.current), fragment, shown)

    def on_address(self, fragment: str, key: str = "", stored: dict[str, Any] | None = None) -> None:
        """Back, Forward, or a link pasted into this tab."""
        self.on_save()
        self.autosave.forget_address()
        self.storage.load(stored or {})
        self._go_to(found := self.storage.newest(key), fragment)
        if key and not (found or fragment):
            self.out.news = _("That was deleted, or went on in another tab. Saved work is at the foot of the page.")
        self._scroll_to_stage()

    def on_file(self, data: bytes, name: str = "") -> None:
        if is_backup(data):
            self.backup.restore(data)
        else:
            self.open_file(data, name)
            self.autosave.claim()
            self.opened()

    def on_open_saved(self, key: str) -> None:
        if found := self.saved_panel.key_of(key):
            if found != self.autosave.draft.key or not self.autosave.draft.saving:
                self._resume(found)
                self.autosave.show_address(push=True)
            self._scroll_to_stage()

    def on_copy_link(self) -> None:
        try:
            self.out.effect("copyLink", f"{self.page_url}#{self.link()}")
        except TooLargeError as error:
            self.out.effect(
                "offer",
                "too-large",
                _("{error} Save it as a file, which opens when dropped on this page.").format(error=error),
            )

    def leave(self, fragment: str = "") -> None:
        """Just before another document is shown. `fragment` opens that one, for as long as it is not edited."""
        self.on_save()
        self.autosave.begin(fragment=fragment)
        self.history.clear()
        self.export_panel.sheet = self.export_panel.sheet.for_another_picture()
        self._openings += 1
        self.clear_problem()

    def opened(self) -> None:
        """After a control on the page has opened something."""
        self.autosave.show_address(push=True)
        self._scroll_to_stage()

    def start_afresh(self) -> None:
        """Just before a reset. It can be undone, and the work so far stays in storage."""
        self.on_save()
        self.autosave.begin()
        self.export_panel.sheet = self.export_panel.sheet.for_another_picture()

    def bookmark(self) -> Change:
        """A way back to the work as it is now."""
        return self._change_from(self.work(), self.autosave.draft)

    def return_to(self, bookmark: Change) -> None:
        """Without a step of Undo."""
        self._openings += 1
        bookmark.revert()

    def _go_to(self, key: str | None, fragment: str, shown: int = 0) -> None:
        if key:
            self._resume(key)
            self.autosave.draft.fragment = fragment
        elif fragment:
            self.open_address(fragment)
        else:
            self.open_first_visit(shown)
        self.autosave.show_address()

    def _resume(self, key: str) -> None:
        entry = self.storage.entries[key]
        sheet = Sheet.from_differences(entry.details.get("sheet", {}), self.export_panel.sheet.linked)
        self.open_entry(entry)
        self.storage.entries.setdefault(key, entry)  # Leaving may have retired it.
        self.export_panel.sheet = sheet
        self.autosave.resume(key, self.work())

    def _note_edit(self, before: Work[RoomDocument], draft: Draft, gesture: object) -> bool:
        after, afresh = self.work(), draft is not self.autosave.draft
        if (before.document.content, before.sheet) == (after.document.content, after.sheet):
            return False
        self.history.record(self._change_from(before, draft), gesture)
        self.clear_problem()
        self.edited()
        if not afresh and (discarded := self.discarded(before.document, after.document)):
            self.autosave.save(before._replace(document=discarded))
            self.autosave.begin()
        # Choosing a paper size for a gallery piece does not make it one's own.
        framing = [replace(work.sheet, size=before.sheet.size, caption=True) for work in (before, after)]
        if not afresh and (before.document.content != after.document.content or framing[0] != framing[1]):
            self.autosave.claim()
        self.autosave.show_address()
        return True

    def _change_from(self, work: Work[RoomDocument], draft: Draft) -> Change:
        def revert() -> Change:
            redo = self.bookmark()
            if draft is not self.autosave.draft:
                self.on_save()
                self.autosave.switch_to(draft)
            self.revert(work.document)
            self.export_panel.sheet = work.sheet
            if draft.key or draft.own:
                self.autosave.claim()
            self.autosave.show_address()
            self.clear_problem()
            return redo

        return Change(revert, work.document.size)

    def _encode(self, work: Work[RoomDocument]) -> Record:
        try:
            text, details = self.encode(work.document)
        except TooLargeError as error:
            self.autosave.draft.saving = False
            raise InputError(_("This is too large to be saved on this device. {error}").format(error=error)) from None
        return text, details | {"sheet": work.sheet.differences()}

    def _scroll_to_stage(self) -> None:
        if self.in_sight & BELOW:
            self.out.effect("showSection", "top")
