"""What the export panel needs of a picture, whichever room made it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from .display_list import DisplayList
from .look import Look
from .segments import Batch


class Replay(Protocol):
    """One replay of an artwork, from its start."""

    @property
    def load(self) -> float: ...

    def run_to(self, part: float) -> Iterator[tuple[Batch, float]]:
        """Paint on to this part of the whole, in slices. Each comes with the part reached."""

    def draw_bodies(self, drawing: DisplayList) -> None:
        """Draw the bodies where they are now, in world units."""


@dataclass(frozen=True)
class Artwork:
    """Its world is the studio's in size: the picture is some 900 units across, and turns about the origin."""

    look: Look
    details: list[str]  # Short facts for the caption, such as "12 launches".
    centre: tuple[float, float]
    reach: float  # The radius to frame.
    seconds: float
    link: str  # What opens it again, as a fragment.
    replay: Callable[[float], Replay]  # Given how far a segment may stray from the true curve.
    title: str = ""  # Empty takes the palette's name.
    moving: "Artwork | None" = None  # What to film instead, if this is only an instant.
    cut_short: list[str] = field(default_factory=list)  # Why, once a replay has had to stop before the end.
    dated: bool = True  # Whether the caption ends with the day of printing.
