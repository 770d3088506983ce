"""The lessons that come with the site. Each is written when it is opened, with numbers from the engine."""

from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple
from urllib.parse import unquote

from ..base.errors import InputError, quoted
from ..base.language import _
from ..links.addresses import refuse_unless_for
from ..links.lesson import BUILT_IN, Lesson, Step, decode
from .built_in import chaos, eclipses, falling, kepler, mars, weighing


class Topic(NamedTuple):
    title: str
    summary: str
    steps: Callable[[], list[Step]]


LESSONS: Final = {
    "falling": Topic(
        _("Falling round the Earth"), _("Throw a ball faster and faster, until it misses the ground."), falling.steps
    ),
    "kepler": Topic(_("Kepler’s three laws"), _("The shape of an orbit, its speed, and its year."), kepler.steps),
    "weighing": Topic(
        _("Weighing a star"), _("Time one orbit, and you have the mass of a star or a black hole."), weighing.steps
    ),
    "eclipses": Topic(
        _("Why eclipses are rare"), _("The Moon passes the Sun every month. Why does it mostly miss?"), eclipses.steps
    ),
    "mars": Topic(_("A trip to Mars"), _("Which way to aim, when to leave, and how long it takes."), mars.steps),
    "chaos": Topic(_("Chaos"), _("Exact laws, and still no forecast."), chaos.steps),
}
FIRST: Final = next(iter(LESSONS))


def lesson_fragment(key: str) -> str:
    return BUILT_IN + key


def lesson_at(fragment: str) -> Lesson:
    if fragment[: len(BUILT_IN)].lower() == BUILT_IN:
        return built_in(unquote(fragment[len(BUILT_IN) :]).strip().lower())
    refuse_unless_for("Lessons", fragment)
    lesson = decode(fragment)
    if not lesson.steps:
        raise InputError(_("This lesson has no steps yet. Set up a scene, and press Add step."))
    return lesson


@cache
def built_in(key: str) -> Lesson:
    if key not in LESSONS:
        raise InputError(
            _("There is no lesson called {name}. Choose from {names}.").format(
                name=quoted(key), names=", ".join(LESSONS)
            )
        )
    return Lesson(LESSONS[key].title, tuple(LESSONS[key].steps()))
