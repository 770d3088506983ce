"""The sliders that change one stroke after it is drawn, or remix a gallery piece or a seed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from ..base.language import _
from .artwork import title_of
from .painting import STYLE_RANGES, Command, Kind, Painting, Style
from .remix import AS_COMPOSED, composition_of, remix_of
from .strokes import Stroke, strokes_in

COMPOSITION: Final = -1  # In place of a stroke's index in the log.
NAMES: Final = {Kind.RIBBON: _("Ribbon"), Kind.BRUSH: _("Brush"), Kind.COMET: _("Comet"), Kind.COMETS: _("Comet")}
OUTLINED_S: Final = 1.5


def restyled(painting: Painting, index: int, style: Style) -> Painting:
    if index != COMPOSITION:
        commands = painting.commands
        return replace(painting, commands=(*commands[:index], commands[index].styled(style), *commands[index + 1 :]))
    remix = () if style == AS_COMPOSED else (Command(0, Kind.REMIX, tuple(style)),)
    before, after = composition_of(painting).ticks, composition_of(replace(painting, commands=remix)).ticks

    def moved(tick: int) -> int:
        """What came after the composition still does, however many laps it now runs."""
        return tick + after - before if tick >= before else min(tick, after)

    rest = (each._replace(tick=moved(each.tick)) for each in painting.commands if each.kind != Kind.REMIX)
    return replace(painting, commands=(*remix, *rest), end=moved(painting.end))


def without(painting: Painting, index: int) -> Painting:
    kept, dropping = list(painting.commands[:index]), painting.commands[index].kind == Kind.BRUSH
    for command in painting.commands[index + 1 :]:
        dropping &= command.kind != Kind.BRUSH
        if not (dropping and command.kind == Kind.BRUSH_STEP):
            kept.append(command)
    return replace(painting, commands=tuple(kept))


class StrokePanel:
    def __init__(self, painting: Callable[[], Painting], revise: Callable[[Painting], None]) -> None:
        self._painting, self._revise = painting, revise
        self._back = 0  # How many strokes before the last the chosen one is.
        self._listed: tuple[object, dict[int, Stroke | None]] = (None, {})
        self.outlined_s = 0.0  # For this much longer the stage points out the chosen stroke.

    @property
    def chosen(self) -> Stroke | None:
        return self._strokes().get(self._index())

    def choose_last(self) -> None:
        self._back, self.outlined_s = 0, 0.0

    def on_choose_stroke(self, value: str) -> None:
        self._back = max(0, min(len(self._strokes()) - 1, self._back - int(value)))
        self.outlined_s = OUTLINED_S

    def on_stroke(self, name: str, value: str | bool) -> None:
        low, high = STYLE_RANGES[name]
        style = self._style()._replace(**{name: max(low, min(high, int(value)))})
        if self._strokes() and style != self._style():
            self._revise(restyled(self._painting(), self._index(), style))

    def on_remove_stroke(self) -> None:
        if self.chosen:
            self._revise(without(self._painting(), self._index()))
            self._back = max(0, self._back - 1)

    def view(self) -> dict[str, Any]:
        count, stroke = len(self._strokes()), self.chosen
        place = count - min(self._back, count - 1)
        name = NAMES.get(stroke.head.kind, _("Planet")) if stroke else title_of(self._painting())
        numbered = _("{name}, {place} of {count}").format(name=name, place=place, count=count)
        return {
            **{f"stroke.{field}": value for field, value in self._style()._asdict().items()},
            "stroke.any": bool(count),
            "stroke.name": numbered if count > 1 else name,
            "stroke.first": place == 1,
            "stroke.last": place == count,
            "stroke.threaded": not stroke or stroke.head.threaded,
            "stroke.drawn": bool(stroke),
            "stroke.veils": bool(stroke and stroke.head.threaded),
        }

    def _strokes(self) -> dict[int, Stroke | None]:
        """Those since the last Clear, after the composition if there is one."""
        painting = self._painting()
        if self._listed[0] != (painting.seed, painting.commands):
            cleared = max((at for at, each in enumerate(painting.commands) if each.kind == Kind.CLEAR), default=-2)
            strokes: dict[int, Stroke | None] = {COMPOSITION: None} if painting.seed else {}
            strokes |= strokes_in(painting.commands)
            kept = {at: each for at, each in strokes.items() if at > cleared or (each and not each.head.threaded)}
            self._listed = (painting.seed, painting.commands), kept
        return self._listed[1]

    def _index(self) -> int:
        indices = list(self._strokes()) or [COMPOSITION]
        return indices[max(0, len(indices) - 1 - self._back)]

    def _style(self) -> Style:
        return stroke.head.style if (stroke := self.chosen) else remix_of(self._painting())
