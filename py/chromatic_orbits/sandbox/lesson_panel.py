"""The Lesson panel, in which a teacher turns scenes into the steps of a lesson."""

from dataclasses import replace
from typing import Any, Protocol
from urllib.parse import urljoin

from ..base.errors import InputError
from ..base.language import _
from ..base.numerals import typed_number
from ..links.controls import SCENE_CONTROLS, switched
from ..links.lesson import LONGEST, Lesson, Step, check, decode, encode
from ..ui.page import Outbox
from ..ui.undo import Change, UndoHistory
from .lesson_drafts import ROOM, LessonDraft, LessonDrafts


class Room(Protocol):
    page_url: str
    panel: str
    history: UndoHistory

    def link(self) -> str: ...
    def open_address(self, fragment: str) -> None: ...
    def opened(self) -> None: ...


class LessonPanel:
    def __init__(self, out: Outbox, room: Room) -> None:
        self._out, self._room, self._drafts = out, room, LessonDrafts(out)
        self._place = 0  # Of the step that is open.
        self._deleted: list[tuple[LessonDraft, int, Step]] = []  # They outlast Undo, which a new scene empties.
        self._linked = (Lesson(), "")
        self._arriving: Lesson | None = None  # From a link, while the drafts are read to see if it is one of them.

    @property
    def lesson(self) -> Lesson:
        return self._drafts.open.lesson

    def open_copy(self, fragment: str) -> str:
        """Go on with the lesson of a link. Return its first scene."""
        self._arriving = lesson = decode(fragment)
        self.on_panel("lesson")
        return lesson.steps[0].scene if lesson.steps else self._room.link()

    def on_panel(self, value: str) -> None:
        """Each time, since another tab may have saved."""
        if value == "lesson":
            self._out.effect("readStore", "lessons_stored", f"{ROOM}/")

    def on_lessons_stored(self, stored: dict[str, Any]) -> None:
        self._drafts.load(stored)
        self._place = max(0, min(self._place, len(self.lesson.steps) - 1))
        if lesson := self._arriving:
            self._arriving = None
            self._show(self._drafts.holding(lesson), lesson, 0)

    def on_lesson_draft(self, value: str) -> None:
        draft = self._drafts.chosen(value)
        self._show(draft, draft.lesson, 0)

    def on_lesson_title(self, value: str) -> None:
        self._change(replace(self.lesson, title=value), self._place, "lesson title")

    def on_delete_lesson(self) -> None:
        self._change(Lesson(), 0)
        self._out.news = _("Deleted. The menu of lessons keeps it for 30 days.")

    def on_add_step(self) -> None:
        steps = self.lesson.steps
        step = Step(self._room.link(), controls=(steps[self._place] if steps else Step()).controls)
        self._insert(self._place + 1 if steps else 0, step)

    def on_open_step(self, key: str) -> None:
        self._place = min(int(key), len(self.lesson.steps) - 1)

    def on_step_text(self, name: str, value: str) -> None:
        self._revise({name: value}, (name, self._place))

    def on_step_seconds(self, value: str) -> None:
        self._revise({"seconds": round(typed_number(value, _("Seconds to run")))})

    def on_step_control(self, name: str, value: bool) -> None:
        self._revise({"controls": switched(self._step().controls, name, value, SCENE_CONTROLS)})

    def on_retake_step(self) -> None:
        self._revise({"scene": self._room.link()})
        self._out.news = _("This step now has the scene on the stage.")

    def on_show_step(self) -> None:
        self._room.open_address(self._step().scene)
        self._room.opened()

    def on_move_step(self, value: str) -> None:
        steps, here, there = list(self.lesson.steps), self._place, self._place + int(value)
        if 0 <= there < len(steps):
            steps[here], steps[there] = steps[there], steps[here]
            self._change(replace(self.lesson, steps=tuple(steps)), there)

    def on_delete_step(self) -> None:
        steps, place = self.lesson.steps, self._place
        self._deleted.append((self._drafts.open, place, self._step()))
        self._change(replace(self.lesson, steps=steps[:place] + steps[place + 1 :]), min(place, len(steps) - 2))

    def on_restore_step(self) -> None:
        if restorable := self._restorable():
            self._insert(*restorable[-1])

    def on_copy_lesson(self) -> None:
        self._step()
        self._out.effect("copyLink", self._link())

    def view(self) -> dict[str, Any]:
        steps = self.lesson.steps
        step = steps[self._place] if steps else Step()
        return self._drafts.view() | {
            "lesson.title": self.lesson.title,
            "lesson.link": self._link(),
            "lesson.begun": self.lesson != Lesson(),
            "lesson.anySteps": bool(steps),
            "lesson.restorable": bool(self._restorable()),
            "steps": [
                {"key": at, "label": f"{at + 1}. {_summary_of(each)}", "current": at == self._place}
                for at, each in enumerate(steps)
            ],
            **{f"step.{name}": getattr(step, name) for name in (*LONGEST, "seconds", "asks")},
            **{f"step.{name}": name in step.controls for name in SCENE_CONTROLS},
            "step.first": self._place == 0,
            "step.last": self._place >= len(steps) - 1,
        }

    def _step(self) -> Step:
        if not self.lesson.steps:
            raise InputError(_("This lesson has no steps yet. Set up a scene, and press Add step."))
        return self.lesson.steps[self._place]

    def _link(self) -> str:
        if self._linked[0] is not self.lesson:
            self._linked = self.lesson, encode(self.lesson)
        return f"{urljoin(self._room.page_url, '../lessons/')}#{self._linked[1]}"

    def _restorable(self) -> list[tuple[int, Step]]:
        here = [(place, step) for draft, place, step in self._deleted if draft is self._drafts.open]
        return [(place, step) for place, step in here if not any(step is each for each in self.lesson.steps)]

    def _insert(self, place: int, step: Step) -> None:
        steps = self.lesson.steps
        self._change(replace(self.lesson, steps=(*steps[:place], step, *steps[place:])), min(place, len(steps)))

    def _revise(self, changes: dict[str, Any], gesture: object = None) -> None:
        step, steps, place = self._step(), self.lesson.steps, self._place
        self._deleted = [each for each in self._deleted if each[2] is not step]  # It is back for good.
        revised = (*steps[:place], replace(step, **changes), *steps[place + 1 :])
        self._change(replace(self.lesson, steps=revised), place, gesture)

    def _change(self, lesson: Lesson, place: int, gesture: object = None) -> None:
        """Changes in a row with one `gesture`, such as typing in a field, are one step of Undo."""
        check(lesson)
        if lesson != self.lesson:
            self._room.history.record(self._show(self._drafts.open, lesson, place), gesture)

    def _show(self, draft: LessonDraft, lesson: Lesson, place: int) -> Change:
        before, was_at = draft.lesson, self._place
        self._drafts.set(draft, lesson)
        self._place = max(0, min(place, len(lesson.steps) - 1))
        self._room.panel = "lesson"  # Or Undo could change it unseen.
        return Change(lambda: self._show(draft, before, was_at))


def _summary_of(step: Step) -> str:
    return " ".join((step.question.strip() or step.text).split())[:60] or _("No text yet")
