"""A lesson, and its link. docs/formats.md describes the format."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, fields
from io import BytesIO
from typing import Any, Final
from urllib.parse import unquote

from ..base.errors import InputError
from ..base.language import _
from ..base.records import differences
from ..base.wording import LONGEST_TITLE
from .controls import SCENE_CONTROLS
from .envelope import DAMAGED, TooLargeError, seal, unseal

TAG: Final = "l"
VERSION: Final = 1
SCENE_FORMAT: Final = ("s", 1)  # The tag and version of the scenes that it holds unpacked.
BUILT_IN: Final = "lesson="
MOST_STEPS: Final = 30
MOST_CHOICES: Final = 6
LONGEST: Final = {"text": 2000, "question": 500, "choices": 900, "answer": 2000}  # Characters.
LONGEST_RUN_S: Final = 120
MOST_SCENE_CHARACTERS: Final = 200_000  # Of all the steps together.
MOST_BYTES: Final = 2**21  # Inflated. More than any lesson within the other limits needs.


@dataclass(frozen=True)
class Step:
    scene: str = ""  # A fragment that the sandbox opens, so it has the camera and the overlays too.
    text: str = ""
    question: str = ""  # With one, the scene waits for a prediction.
    choices: str = ""  # One on each line. With none, the prediction is typed.
    answer: str = ""
    seconds: int = 10  # On the screen, from the prediction to the answer.
    controls: tuple[str, ...] = ("pause", "restart", "zoom", "clock")

    @property
    def options(self) -> list[str]:
        return [line.strip() for line in self.choices.split("\n") if line.strip()]

    @property
    def asks(self) -> bool:
        return bool(self.question.strip())


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    steps: tuple[Step, ...] = ()


def is_lesson(fragment: str) -> bool:
    return bool(re.match(rf"{TAG}\d+\.|{BUILT_IN}", fragment, re.IGNORECASE))


def check(lesson: Lesson) -> None:
    """Refuse one that is past a limit."""
    if len(lesson.steps) > MOST_STEPS:
        raise TooLargeError(_("A lesson can have {count} steps at most.").format(count=MOST_STEPS))
    if sum(len(step.scene) for step in lesson.steps) > MOST_SCENE_CHARACTERS:
        raise TooLargeError(_("These scenes are too large for one lesson. Use fewer bodies, or make two lessons."))
    if len(lesson.title) > LONGEST_TITLE:
        raise TooLargeError(_("This text can have {count:,} characters at most.").format(count=LONGEST_TITLE))
    for step in lesson.steps:
        for name, longest in LONGEST.items():
            if len(getattr(step, name)) > longest:
                raise TooLargeError(_("This text can have {count:,} characters at most.").format(count=longest))
        if len(step.options) > MOST_CHOICES:
            raise TooLargeError(_("A question can have {count} choices at most.").format(count=MOST_CHOICES))
        if not 1 <= step.seconds <= LONGEST_RUN_S:
            raise TooLargeError(_("A step can run for 1 to {count} seconds.").format(count=LONGEST_RUN_S))


def encode(lesson: Lesson) -> str:
    """The scenes go in unpacked, so that what they share is deflated away and a lesson fits a QR code."""
    steps, scenes = list(map(differences, lesson.steps)), []
    for step in steps:
        with suppress(InputError):  # Any other fragment stays as it is.
            scenes.append(unseal(*SCENE_FORMAT, step.get("scene", ""), MOST_BYTES))
            step["scene"] = len(scenes[-1])
    text = json.dumps({"title": lesson.title, "steps": steps}, ensure_ascii=False, separators=(",", ":"))
    return seal(TAG, VERSION, b"".join([text.encode(errors="replace"), b"\n", *scenes]))


def decode(fragment: str) -> Lesson:
    """A step's scene is checked when it is opened."""
    line, _newline, data = unseal(TAG, VERSION, unquote(fragment), MOST_BYTES).partition(b"\n")
    try:
        record, scenes = json.loads(line), BytesIO(data)
        steps = tuple(_step_from(each, scenes) for each in record["steps"][: MOST_STEPS + 1])
        lesson, sound = Lesson(record["title"], steps), type(record["title"]) is str
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        sound = False
    if not sound:
        raise InputError(DAMAGED)
    check(lesson)
    return lesson


def _step_from(record: dict[str, Any], scenes: BytesIO) -> Step:
    """Controls that a later version may add are left out."""
    usual, given = Step(), vars(Step(**record))
    if type(given["scene"]) is int:
        given["scene"] = seal(*SCENE_FORMAT, scenes.read(given["scene"]))
    given["controls"] = tuple(name for name in SCENE_CONTROLS if name in given["controls"])
    if any(type(given[field.name]) is not type(getattr(usual, field.name)) for field in fields(Step)):
        raise TypeError("a field has the wrong type")
    return Step(**given)
