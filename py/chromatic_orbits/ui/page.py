"""What every room shares: it takes one event from the page and answers with one packet."""

from collections.abc import Callable
from typing import Any, Final

from ..base.errors import InputError
from ..base.packet import pack
from ..drawing.camera import Screen
from ..drawing.display_list import DisplayList

LONGEST_FRAME_S: Final = 0.25  # A longer gap was a pause, not a slow frame, and is not caught up.


class Outbox:
    """What the page is asked to do, gathered while an event is handled."""

    def __init__(self) -> None:
        self.effects: list[tuple[Any, ...]] = []
        self.drawings: list[DisplayList] = []
        self.buffers: list[bytes] = []
        self.problem = ""  # Shown as an alert, until it is dismissed or cleared.
        self.news = ""  # Shown quietly, for a moment.

    def effect(self, name: str, *arguments: Any) -> None:
        """Call a function of js_shim/page/effects.js. Bytes arrive there as bytes."""
        self.effects.append((name, *(self._attach(each) if isinstance(each, bytes) else each for each in arguments)))

    def drawing(self, surface: str) -> DisplayList:
        self.drawings.append(DisplayList(surface))
        return self.drawings[-1]

    def _attach(self, data: bytes) -> dict[str, int]:
        self.buffers.append(data)
        return {"buffer": len(self.buffers) - 1}

    def flush(self, header: dict[str, Any]) -> bytes:
        drawings = []
        for drawing in self.drawings:
            drawings.append({"surface": drawing.surface, "ops": drawing.ops, "firstBuffer": len(self.buffers)})
            self.buffers += drawing.buffers
        said = {"problem": self.problem, "news": self.news, "effects": self.effects, "drawings": drawings}
        packet = pack(header | {name: value for name, value in said.items() if value}, self.buffers)
        self.effects, self.drawings, self.buffers, self.problem, self.news = [], [], [], "", ""
        return packet


class Page:
    """An event `{"kind": "fade", "value": true}` calls `on_fade(value=True)`, on the room and on each of its parts."""

    def __init__(self) -> None:
        self.out = Outbox()
        self.parts: list[Any] = []  # Each may have `on_…` methods and a `view()`.
        self.screens: dict[str, Screen] = {}
        self.in_sight: set[str] = set()  # The surfaces and watched sections that are on screen in a visible tab.
        self.calm = False  # prefers-reduced-motion
        self.stale = True  # Something changed that the next frame should show.
        self.parts_changed = True  # Set it when a frame changes a part's view; otherwise frames skip them, for speed.
        self._handlers: dict[str, list[Callable[..., None]]] = {}
        self._shown: dict[str, Any] = {}
        self._last_frame_ms: float | None = None
        self._problem_from: object = None  # The event and control whose problem is on show.

    def receive(self, kind: str, live: bool = False, **details: Any) -> bytes:
        """`live` says that its control is still being dragged, or typed in."""
        if not self.handlers_of(kind):
            raise LookupError(f"{type(self).__name__} has no handler for {kind!r}.")
        try:
            self.handle(kind, details, live)
            if self._problem_from == (kind, details.get("name")) and kind not in ("frame", "work", "pointer"):
                self.clear_problem()
        except InputError as error:
            self.out.problem, self._problem_from = str(error), (kind, details.get("name"))
        if kind not in ("frame", "work"):
            self.stale = True
        self.parts_changed |= kind != "frame"
        self.settle()
        return self.reply()

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        for handler in self.handlers_of(kind):
            handler(**details)

    def clear_problem(self) -> None:
        """Its cause has gone: the same control has worked, or the work has moved on."""
        if self._problem_from:
            self._problem_from = None
            self.out.effect("clearProblem")

    def on_commit(self) -> None:
        """A live control was let go."""

    def handlers_of(self, kind: str) -> list[Callable[..., None]]:
        if kind not in self._handlers:
            found = (getattr(part, f"on_{kind}", None) for part in (self, *self.parts))
            self._handlers[kind] = list(filter(None, found))
        return self._handlers[kind]

    def reply(self) -> bytes:
        """All that the page has yet to hear."""
        awake = self.wants_frames()
        if not awake:
            self._last_frame_ms = None
        return self.out.flush({"view": self._view_changes(), "awake": awake, "working": self.has_work()})

    def on_frame(self, now_ms: float) -> None:
        elapsed_s = 0.0 if self._last_frame_ms is None else (now_ms - self._last_frame_ms) / 1000
        self._last_frame_ms = now_ms
        if self.wants_frames():
            self.frame(elapsed_s := min(max(elapsed_s, 0.0), LONGEST_FRAME_S))
            self.stale = False
            self.after_frame(elapsed_s)

    def on_resize(self, surface: str, width: float, height: float, ratio: float) -> None:
        self.screens[surface] = Screen(width, height, ratio)
        self.repaint(surface)

    def on_lost(self, surface: str) -> None:
        """The painter no longer has this surface's ink."""
        self.repaint(surface)

    def on_sight(self, names: list[str]) -> None:
        self.in_sight = set(names)

    def on_calm(self, value: bool) -> None:
        self.calm = value

    def frame(self, elapsed_s: float) -> None:
        """Move on by this much wall time, and draw."""
        raise NotImplementedError

    def after_frame(self, elapsed_s: float) -> None:
        pass

    def wants_frames(self) -> bool:
        raise NotImplementedError

    def repaint(self, surface: str) -> None:
        """Rooms that use ink paint it again."""

    def settle(self) -> None:
        """Called after every event, for what follows from the room's state rather than from any one event."""

    def has_work(self) -> bool:
        """While this holds, the page sends `work` events, each once the painter has finished the one before."""
        return False

    async def perform(self, send: Callable[[bytes], None]) -> None:
        """Work that may wait, or never end, after a `perform` effect. `send` takes the page a packet at any time."""
        raise NotImplementedError

    def view(self) -> dict[str, Any]:
        """The values that the page's `data-bind` attributes name."""
        return {}

    def whole_view(self) -> dict[str, Any]:
        view = self.view()
        for part in self.parts:
            view |= part.view() if hasattr(part, "view") else {}
        return view

    def _view_changes(self) -> dict[str, Any]:
        view = self.whole_view() if self.parts_changed else self.view()
        self.parts_changed = False
        changes = {name: value for name, value in view.items() if name not in self._shown or self._shown[name] != value}
        self._shown |= changes
        return changes
