"""The controls that the author of an embed or of a lesson's step may open. Their names travel in links."""

from collections.abc import Iterable
from typing import Final
from urllib.parse import unquote

PANELS: Final = ("bodies", "view", "measure", "flight")
SCENE_CONTROLS: Final = ("pause", "restart", "speed", "zoom", "clock", "drag", "launch", *PANELS)
PAINTING_CONTROLS: Final = ("pause", "restart", "paint", "palette")
USUAL_CONTROLS: Final = ("pause", "restart")
CONTROLS: Final = "&controls="


def with_controls(fragment: str, controls: Iterable[str]) -> str:
    return fragment + CONTROLS + ",".join(controls)


def split_controls(fragment: str) -> tuple[str, tuple[str, ...]]:
    """The fragment of the work, and the controls named after it. HTML that was escaped twice has `&amp;` there."""
    work, named, controls = fragment.replace("&amp;", "&").partition(CONTROLS)
    return work, tuple(map(str.strip, unquote(controls).lower().split(","))) if named else USUAL_CONTROLS


def switched(controls: Iterable[str], name: str, wanted: bool, offered: Iterable[str]) -> tuple[str, ...]:
    """In the order in which they are offered."""
    chosen = set(controls)
    return tuple(each for each in offered if (wanted if each == name else each in chosen))
