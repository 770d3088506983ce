"""A lesson on paper: the questions, and then a page of answers. The page prints it in place of itself."""

from functools import partial
from typing import Any, Final

from ..links.lesson import Lesson
from ..ui.jobs import JobQueue
from ..ui.page import Outbox
from .figure import figure_of

PICTURES_LOAD_MS: Final = 300


class Worksheet:
    def __init__(self, out: Outbox, jobs: JobQueue) -> None:
        self._out, self._jobs = out, jobs
        self._questions: list[dict[str, Any]] = []
        self._answers: list[dict[str, Any]] = []
        self._awaited: set[str] = set()  # The figures that are still being drawn.
        self._wanted = False

    def write(self, lesson: Lesson) -> None:
        for name in self._awaited:
            self._jobs.cancel(name)
        self._questions, self._answers, self._awaited, self._wanted = [], [], set(), False
        for number, step in enumerate(lesson.steps, 1):
            words = {"number": number, "question": step.question.strip()}
            choices = "\n".join(f"○  {option}" for option in step.options if step.asks)
            self._questions.append(
                words | {"key": self._draw(step.scene, 0), "text": step.text.strip(), "choices": choices}
            )
            if step.asks or step.answer.strip():
                key = self._draw(step.scene, step.seconds)
                self._answers.append(words | {"key": key, "answer": step.answer.strip()})

    def on_print(self) -> None:
        self._wanted = bool(self._awaited)
        if not self._awaited:
            self._out.effect("print")

    def view(self) -> dict[str, Any]:
        return {"questions": self._questions, "answers": self._answers, "anyAnswers": bool(self._answers)}

    def _draw(self, scene: str, seconds: int) -> str:
        """Return the figure's name. It is new for a new scene, so that the page drops the last lesson's picture."""
        name = f"figure{len(self._awaited)}-{hash((scene, seconds))}"
        self._awaited.add(name)
        self._jobs.add(name, partial(figure_of, scene, seconds), partial(self._show, name))
        return name

    def _show(self, name: str, svg: str) -> None:
        self._awaited.discard(name)
        if svg:
            self._out.effect("showPicture", name, svg.encode(), "image/svg+xml")
        if self._wanted and not self._awaited:
            self._out.effect("sendLater", "print", PICTURES_LOAD_MS)
