"""The pointer on the studio's stage: taps, slingshots, brush strokes and their keyboard and two-tap twins."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from ..base.rng import Rng
from ..drawing.camera import Screen
from ..ui.pointer import ARROWS, Press, Presses
from .aim import PENS, TAP_SPEEDS, Aim, tap
from .gestures import SYMMETRY, Brush, ribbon, style_for, tapped
from .painting import Command, Kind, Style
from .sun import CAMERA, REFERENCE_RADIUS

KEY_STEP: Final = 15.0  # World units.
TAKEN_KEYS: Final = [*ARROWS, "Enter", " ", "Escape"]


class Pointer:
    def __init__(
        self, give: Callable[[list[Command]], None], screen: Callable[[], Screen], strokes: Callable[[], int]
    ) -> None:
        """`strokes` counts the ribbons and brush strokes in the picture."""
        self._give, self._screen, self._strokes = give, screen, strokes
        self.rng = Rng(0)  # Its own stream: what it draws ends up in commands, so a replay never needs it.
        self.pen = "ribbon"
        self.symmetries = {True: SYMMETRY, False: 1}  # For the pens that lay threads, and for the others.
        self._brush: tuple[int, Brush] | None = None  # With its pointer's id. Other fingers meanwhile throw ribbons.
        self.direction = 1
        self.two_taps = False
        self.cursor: Aim | None = None  # Placed by the keyboard, or by the first of two taps.
        self._presses = Presses()

    @property
    def aims(self) -> list[Aim]:
        painting = self._brush[0] if self._brush and self.brushing else None
        held = [self._aim(press) for id, press in self._presses.items() if not press.button and id != painting]
        return [*held, *filter(None, [self.cursor])]

    @property
    def threaded(self) -> bool:
        return self.pen not in TAP_SPEEDS

    @property
    def symmetry(self) -> int:
        return self.symmetries[self.threaded]

    @property
    def brushing(self) -> bool:
        return self._brush is not None and self._brush[1].touched

    def cancel_gestures(self) -> None:
        self._presses.clear()
        self.cursor = self._brush = None

    def on_pointer(self, phase: str, id: int, device: str, x: float, y: float, button: int = 0, **_: Any) -> None:
        press = self._presses.follow(self._screen(), CAMERA, phase, id, device, x, y, button)
        if not press or press.button:
            return
        if phase == "down" and self.pen == "brush" and (not self._brush or self._brush[0] == id):
            self._brush = id, Brush(*press.start, self.direction, self._style())
        brushed = self._brush and self._brush[0] == id and self._follow(self._brush[1], phase, *press.at)
        if brushed or phase != "up":
            return
        aim = self._aim(press)
        if not self.two_taps or aim.drawn:
            self.cursor = None
            self._release(aim)
        elif self.cursor:
            first, self.cursor = self.cursor, None
            self._release(Aim(first.x, first.y, first.x - aim.x, first.y - aim.y))
        else:
            self.cursor = aim

    def on_key(self, key: str, shift: bool = False, **_: Any) -> None:
        cursor = self.cursor or Aim(REFERENCE_RADIUS, 0.0)
        if key in ARROWS:
            across, down = (KEY_STEP * part for part in ARROWS[key])
            if shift:
                self.cursor = replace(cursor, pull_x=cursor.pull_x - across, pull_y=cursor.pull_y - down)
            else:
                left, top = self._screen().to_world(CAMERA, 0, 0)
                self.cursor = replace(
                    cursor, x=min(-left, max(left, cursor.x + across)), y=min(-top, max(top, cursor.y + down))
                )
        elif key in ("Enter", " "):
            self.cursor = cursor
            self._release(cursor)
        elif key == "Escape":
            self.cursor = Aim(cursor.x, cursor.y) if cursor.drawn else None
            self._presses.clear()
            self._brush = None

    def on_blur(self) -> None:
        self.cursor = None

    def on_pen(self, value: str) -> None:
        self.pen = value

    def on_reverse(self) -> None:
        self.direction = -self.direction

    def on_two_taps(self, value: bool) -> None:
        self.two_taps, self.cursor = value, None

    def view(self) -> dict[str, Any]:
        return {f"pen.{pen}": pen == self.pen for pen in PENS} | {
            "symmetry": self.symmetry,
            "reversed": self.direction < 0,
            "twoTaps": self.two_taps,
        }

    def _aim(self, press: Press) -> Aim:
        return Aim(*press.start) if self.pen == "brush" else Aim(*press.start, *press.pull)

    def _style(self) -> Style:
        return style_for(self.symmetry, self._strokes(), self.rng)

    def _follow(self, brush: Brush, phase: str, x: float, y: float) -> bool:
        """Return whether the finger has drawn anything. Until it has, it may still be a tap."""
        if phase != "cancel" and (commands := brush.move(x, y)):
            self.cursor = None
            self._give(commands)
        if phase in ("up", "cancel"):
            self._brush = None
        return brush.touched

    def _release(self, aim: Aim) -> None:
        if not self.threaded:
            flight = aim.flight if aim.drawn else tap(aim.x, aim.y, self.pen, self.direction, self.rng)
            command = Command.fling(0, Kind.COMET if self.pen == "comet" else Kind.LAUNCH, flight)
            self._give([command.styled(Style(symmetry=self.symmetry))])
            return
        style, brushing = self._style(), self.pen == "brush"
        brush = Brush(aim.x, aim.y, self.direction, style)
        if brushing and not self._brush and (line := brush.move(aim.x - aim.pull_x, aim.y - aim.pull_y)):
            self._give(line)
        elif aim.drawn and not brushing:
            self._give([ribbon(aim.flight, style)])
        else:
            self._give([ribbon(tapped(aim.x, aim.y, self.direction, self.rng), style)])
