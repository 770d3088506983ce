"""The lessons page, on which a pupil works through a lesson: read, predict, watch, compare."""

from typing import Any, ClassVar, Final

from ..base.errors import InputError
from ..base.language import _
from ..links.controls import split_controls
from ..links.lesson import MOST_CHOICES, Lesson, Step, encode
from ..sandbox.exhibit import SceneExhibit
from ..viewer.load import at_address
from .catalogue import FIRST, lesson_at, lesson_fragment
from .progress import LONGEST_PREDICTION, Progress
from .worksheet import Worksheet

BEFORE_PREDICTING: Final = ("zoom", "clock")  # Any other control could give the answer away.


class LessonsPage(SceneExhibit):
    shows = "lesson"
    room_path = "../lessons/"
    prints: ClassVar[bool] = True

    def __init__(self) -> None:
        super().__init__()
        self.lesson, self.progress = Lesson(), Progress()
        self.worksheet = Worksheet(self.out, self.jobs)
        self.parts.append(self.worksheet)
        self.share_panel.offered = ()  # Each step opens its own controls.
        self._editor_link = "../sandbox/"
        self._answer_t: float | None = None  # While the scene runs on to its answer.
        self._remembered, self._push = ("", ""), False
        self._resuming = ""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.progress.step] if self.lesson.steps else Step()

    @property
    def asking(self) -> bool:
        return self.step.asks and not self.progress.prediction

    def on_start(self, *arguments: Any, key: str = "", **details: Any) -> None:
        """`key` is the progress that this entry of the browser's history holds."""
        self._resuming = key
        super().on_start(*arguments, **details)

    def on_address(self, fragment: str, key: str = "", stored: dict[str, Any] | None = None) -> None:
        self._resuming = key
        super().on_address(fragment)

    def open_first_visit(self, shown: int) -> None:
        self.open_address(lesson_fragment(FIRST))

    def open_address(self, fragment: str, *limits: Any) -> None:
        fragment = split_controls(fragment)[0]
        self.lesson, self.fragment = lesson_at(fragment), fragment
        self.progress, self._resuming = Progress.read(self._resuming, len(self.lesson.steps)), ""
        self._editor_link = f"../sandbox/#{encode(self.lesson)}"
        if self.prints:
            self.worksheet.write(self.lesson)
        self._show_step()

    def edited(self) -> None:
        """A lesson's link stays the lesson's, whatever is done to its scene."""

    def link(self) -> str:
        return self.fragment

    def title(self) -> str:
        return self.lesson.title.strip() or _("A lesson")

    def on_lesson(self, value: str) -> None:
        self.open_address(lesson_fragment(value))
        self._push = True

    def on_turn_step(self, value: str) -> None:
        if 0 <= (step := self.progress.step + int(value)) < len(self.lesson.steps):
            self.progress.step = step
            self._show_step()

    def on_choose(self, value: str, key: str = "") -> None:
        if self.asking and int(value) < len(self.step.options):
            self.on_predict(self.step.options[int(value)])

    def on_predict(self, value: str, key: str = "") -> None:
        if not value.strip():
            raise InputError(_("Type your prediction first. A guess is fine."))
        if self.asking:
            self.progress.predict(value.strip()[:LONGEST_PREDICTION])
            self._run_to_answer()

    def on_reveal(self, key: str = "") -> None:
        """Without waiting for the scene to get there."""
        if self._answer_t is not None and not self.session.arriving:
            system = self.system
            self.session.head_for(self.tick + max(0, round((self._answer_t - system.t) / system.dt)))
        self._reveal()

    def on_restart(self) -> None:
        self._show_step()
        if self.progress.prediction:
            self._run_to_answer()

    def frame(self, elapsed_s: float) -> None:
        left_s = self._seconds_to_answer()
        super().frame(min(elapsed_s, left_s))
        if self._answer_t is not None and self._answer_t - self.system.t < self.system.dt / 2:
            self._reveal()

    def remember(self) -> None:
        """In the browser's history, which a reload keeps and which needs no storage."""
        place = self.fragment, self.progress.text()
        if self.lesson.steps and (self._push or place != self._remembered):
            self.out.effect("setAddress", *place, self._push)
            if self._push:
                self.out.effect("showSection", "top")
            self._remembered, self._push = place, False

    def view(self) -> dict[str, Any]:
        place, count = self.progress.step, len(self.lesson.steps)
        return super().view() | {
            "lessonTitle": self.title(),
            "card": [self._card()] if count else [],
            "stepCount": _("Step {step} of {count}").format(step=place + 1, count=count) if count else "",
            "firstStep": place == 0,
            "lastStep": place + 1 >= count,
            "mayGoOn": not self.step.asks or self.progress.answered,
            "editorLink": self._editor_link,
        }

    def _card(self) -> dict[str, Any]:
        """Its key changes with the step and the prediction, so that the page starts it afresh, scrolled to the top."""
        step, progress, asking = self.step, self.progress, self.asking
        options = step.options if asking else []
        return {
            "key": f"{hash(self.fragment)} {progress.step} {asking}",
            "text": step.text.strip(),
            "question": step.question.strip(),
            **{f"choice.{at}": options[at] if at < len(options) else "" for at in range(MOST_CHOICES)},
            "typed": asking and not options,
            "prediction": progress.prediction,
            "recap": step.text.strip() if progress.prediction else "",
            "awaited": bool(progress.prediction) and not progress.answered,
            "answer": step.answer.strip() if progress.answered or not step.asks else "",
        }

    def _show_step(self) -> None:
        step, panel, self._answer_t = self.step, self.panel, None
        self.controls = tuple(name for name in step.controls if not self.asking or name in BEFORE_PREDICTING)
        self._open(at_address(step.scene))
        self.panel = panel  # A mission would open its own, which in a small frame hides the step's words.
        if step.asks:
            self.session.change(paused=True)
        if self.progress.prediction and not self.progress.answered:
            self._run_to_answer()

    def _run_to_answer(self) -> None:
        session, seek = self.session, self.session.simulation.seek
        arrival_t = self.system.t + (seek.tick - self.tick if seek else 0) * self.system.dt
        self._answer_t = arrival_t + self.step.seconds * session.run.scene.pace * 2.0**session.run.start.settings.speed
        self.controls = self.step.controls
        session.change(paused=False)

    def _seconds_to_answer(self) -> float:
        if self._answer_t is None:
            return float("inf")
        session = self.session
        return max(0.0, self._answer_t - self.system.t) / (session.run.scene.pace * 2.0**session.settings.speed)

    def _reveal(self) -> None:
        self._answer_t, self.parts_changed = None, True
        self.progress.reveal()
        self.session.change(paused=True)
