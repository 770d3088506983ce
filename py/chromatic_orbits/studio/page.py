"""The studio page."""

from functools import partial
from itertools import takewhile
from typing import Any, Final

from ..base.errors import InputError
from ..base.language import _
from ..base.rng import Rng
from ..drawing.artwork import Artwork
from ..links.addresses import fragment_in
from ..links.controls import PAINTING_CONTROLS
from ..printing.layout import Layout
from ..ui.autosave import Record
from ..ui.document_page import STAGE, DocumentPage
from ..ui.jobs import in_parts
from ..ui.look_controls import LookControls
from ..ui.share_panel import SharePanel
from ..ui.storage import Entry
from ..ui.undo import Change
from . import link
from .artwork import artwork_of, title_from
from .document import Document, document_in, document_of
from .gallery import OVERTURE
from .load import PIECE, SEED, painting_at, seed_fragment
from .overture import idle_launches, is_overture, overture
from .painting import STYLE_RANGES, TICKS_PER_S, Command, Kind, Painting
from .pointer import Pointer
from .renderer import Renderer
from .repainter import ARRIVAL_S, COMPOSITION_ARRIVAL_S, Repainter
from .seeds import tidy
from .stroke_panel import StrokePanel
from .surprises import surprises
from .timeline import State, Timeline, clock_text

PREVIEW_EVERY_TICKS: Final = 2 * TICKS_PER_S
DRIFT_EVERY_S: Final = 24.0
# While it arrives, and afterwards.
OWN_ARRIVAL: Final = _("Your painting is arriving"), _("Your painting has arrived")
LINKED_ARRIVAL: Final = _("A painting is arriving"), _("A painting has arrived")
MOST_COMMANDS: Final = 100_000  # So that an autosave always fits the reader's limit.


class StudioPage(DocumentPage[Document]):
    def __init__(self) -> None:
        super().__init__("studio")
        self.repainter = repainter = Repainter()
        self.timeline = Timeline(repainter)
        self.pointer = Pointer(self._paint, self.screen, self._threaded_strokes)
        self.stroke_panel = StrokePanel(lambda: repainter.document.whole, self._revise)
        self._surprises = surprises(self.pointer.rng)
        self.renderer = Renderer(repainter, self.pointer, self.export_panel, self.stroke_panel)
        self.parts += [self.timeline, self.pointer, self.stroke_panel, self.renderer]
        self.parts.append(LookControls(lambda: repainter.look, repainter.restyle))
        self.parts.append(SharePanel(self.out, self, PAINTING_CONTROLS, root="./"))
        self._arrival: tuple[str, str] | None = None  # Of a painting that is arriving, or has arrived and waits.
        self._drift: tuple[Change, State] | None = None  # The way back to the visitor's own painting.
        self._drifted_s = 0.0

    @property
    def tick(self) -> int:
        return self.repainter.live.tick

    def digest(self) -> str:
        return self.repainter.live.studio.digest()

    def document(self) -> Document:
        return self.repainter.document

    def revert(self, document: Document) -> None:
        self.pointer.cancel_gestures()
        self.repainter.revert(document)
        self.edited()

    def handle(self, kind: str, details: dict[str, Any], live: bool) -> None:
        """A brush stroke is many events, and one step of Undo."""
        brushing = kind == "pointer" and self.pointer.pen == "brush"
        if brushing and not self.pointer.brushing:
            self.history.on_commit()
        if kind in ("scrub", "replay", "fast_forward"):
            self.pointer.cancel_gestures()
        super().handle(kind, details, live or brushing)

    def edited(self) -> None:
        self.timeline.endless, self._arrival = False, None

    def discarded(self, before: Document, after: Document) -> Document | None:
        """Painting on from an earlier moment drops what came later. A link or a named painting still has that."""
        dropped = self.autosave.draft.saving and before.moment == after.length < before.length
        return before._replace(moment=before.length) if dropped else None

    def encode(self, document: Document) -> Record:
        return document.record()

    def open_entry(self, entry: Entry) -> None:
        document = document_in(entry)
        self.leave()
        self._show(document, OWN_ARRIVAL)

    def open_address(self, fragment: str, limits: link.Limits = link.LINK) -> None:
        document = document_of(painting_at(fragment, limits))
        self.leave(fragment)
        self._show(document, None if fragment.lower().startswith((SEED, PIECE)) else LINKED_ARRIVAL)

    def open_file(self, data: bytes, name: str) -> None:
        if not (fragment := fragment_in(data)):
            raise InputError(
                _("This file holds no painting. Choose a PNG or a painting file that Chromatic Orbits made.")
            )
        self.open_address(fragment, link.FILE)

    def open_first_visit(self, shown: int) -> None:
        self.leave()
        self._show(document_of(overture(shown, self.calm)), shown=shown)
        self.timeline.endless = True

    def title(self) -> str:
        return Layout(self.artwork(), self.export_panel.sheet).title

    def thumbnail(self, entry: Entry) -> Artwork:
        return artwork_of(document_in(entry).painting)

    def artwork(self) -> Artwork:
        return artwork_of(self.repainter.painting)

    def on_start(self, *arguments: Any, entropy: int = 0, **details: Any) -> None:
        self.pointer.rng.state = Rng(entropy).state
        self.renderer.starlight = 0.0 if details.get("shown") and not self.calm else 1.0
        super().on_start(*arguments, **details)

    def on_seed(self, value: str) -> None:
        if not (seed := tidy(value)):
            raise InputError(_("Type a word or two first: a name, a place, anything."))
        self.open_address(seed_fragment(seed))
        self.opened()

    def on_surprise(self) -> None:
        document = document_of(painting_at(fragment := next(self._surprises)))
        self.leave(fragment)
        self._show(document)
        self.opened()

    def on_piece(self, value: str) -> None:
        self.open_address(PIECE + value)
        self.opened()

    def on_watch(self, value: str) -> None:
        self.on_piece(value)
        self.timeline.on_replay()

    def on_symmetry(self, value: str) -> None:
        """The pen's setting is no part of the painting, yet Undo takes it back."""

        def change_to(symmetries: dict[bool, int]) -> Change:
            before, self.pointer.symmetries = self.pointer.symmetries, symmetries
            return Change(lambda: change_to(before))

        low, high = STYLE_RANGES["symmetry"]
        chosen = {self.pointer.threaded: max(low, min(high, int(value)))}
        self.history.record(change_to(self.pointer.symmetries | chosen))

    def on_reset(self) -> None:
        paused = self.timeline.state == "paused"
        if self.autosave.draft.key:
            self.out.news = _("A new sky. The last painting is in My paintings.")
        self.start_afresh()
        self.storage.point_at(None)
        self._show(document_of(Painting(look=self.repainter.look.differences())))
        self.timeline.state = "paused" if paused else "playing"

    def on_pause(self) -> None:
        if self.timeline.state == "waiting" and self.repainter.finished and not self.timeline.endless:
            self.repainter.rewind()  # There is nothing more to play, so Play shows how it was painted.
        self.timeline.state = "paused" if self.timeline.state == "playing" else "playing"
        self._arrival = None
        self.repainter.finish_arrival()

    def on_fade(self) -> None:
        # From the log, since a painting that is still arriving has not reached its last switch.
        switches = [
            each.kind for each in self.repainter.painting.commands if each.kind in (Kind.FADE_ON, Kind.FADE_OFF)
        ]
        self._switch(Kind.FADE_OFF if switches[-1:] == [Kind.FADE_ON] else Kind.FADE_ON)

    def on_collisions(self, value: bool) -> None:
        self._switch(Kind.COLLISIONS_ON if value else Kind.COLLISIONS_OFF)

    def on_clear(self) -> None:
        self.repainter.lift_composition()
        self._switch(Kind.CLEAR)

    def link(self) -> str:
        return link.encode(self.repainter.painting, link.LINK)

    def on_save_file(self) -> None:
        address = f"{self.page_url}#{link.encode(self.repainter.painting, link.FILE)}\n"
        self.jobs.add_file("chromatic-orbits-painting.txt", "text/plain", partial(in_parts, address.encode()))

    def on_ambient(self, value: str) -> None:
        """Drift through surprises, and then come back to the visitor's own painting."""
        if value and not self._drift:
            self._drift, self._drifted_s = (self.bookmark(), self.timeline.state), DRIFT_EVERY_S
            self.timeline.state = "playing"
        elif self._drift and not value:
            (bookmark, self.timeline.state), self._drift = self._drift, None
            self.return_to(bookmark)
        self.out.effect("fullScreen", bool(value))

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if self.timeline.endless and self.timeline.state != "paused":
            self.open_first_visit(0 if value else self.tick)

    def repaint(self, surface: str) -> None:
        self.repainter.repaint()

    def moving(self) -> bool:
        if self.stale or self.repainter.busy or self.renderer.animated:
            return True
        restless = self.timeline.endless or self._drift is not None or (self.renderer.warp and not self.calm)
        return self.timeline.state == "playing" and (restless or not self.repainter.finished)

    def frame(self, elapsed_s: float) -> None:
        repainter, ticks = self.repainter, self.timeline.ticks_in(elapsed_s)
        if self._drift and self.timeline.state == "playing":
            self._drift_on(elapsed_s)
        if self.timeline.endless and not self.calm and not repainter.busy and repainter.target == repainter.length:
            repainter.live.commands += idle_launches(repainter.target, repainter.target + ticks)
        self.renderer.draw(self.out.drawing(STAGE), self.screen(), elapsed_s, ticks, self.calm)

    def settle(self) -> None:
        if "poster" in self.in_sight:
            painting = self.repainter.painting
            # While the stage is in sight too, the preview follows it every two seconds.
            moment = painting.end // PREVIEW_EVERY_TICKS if self.wants_frames() else painting.end
            self.export_panel.refresh_preview((painting.seed, painting.commands, painting.look, moment))
        super().settle()

    def view(self) -> dict[str, Any]:
        repainter, playing = self.repainter, self.timeline.state == "playing"
        arriving, running = bool(self._arrival) and repainter.busy, playing and not repainter.finished
        title = title_from(repainter.name, repainter.seed)
        as_typed = not repainter.name and title.casefold() == repainter.seed
        return {
            "playing": playing,
            "pauseLabel": _("Pause") if playing else _("Play"),
            "fading": repainter.live.studio.fading,
            "collisions": repainter.live.studio.collisions,
            "untouched": self.timeline.endless or not (repainter.seed or repainter.live.commands),
            "ambient": self._drift is not None,
            "seed": "" if repainter.seed == OVERTURE else repainter.seed if as_typed else title,
            "title": title or _(repainter.look.scheme.name),
            "arrival": self._arrival[not arriving] if self._arrival else "",
            "arrived": bool(self._arrival) and not arriving,
            # To the quarter second while playing, to spare the page.
            "length": repainter.length - repainter.length % 15 * running,
            "moment": repainter.target - repainter.target % 15 * running,
            "clock": clock_text(repainter.target),
            "summary": self.renderer.summary(playing),
        }

    def _show(self, document: Document, arrival: tuple[str, str] | None = None, shown: int = 0) -> None:
        self.pointer.cancel_gestures()
        self.stroke_panel.choose_last()
        self.repainter.open(
            document, document.moment if self.calm else shown, ARRIVAL_S if arrival else COMPOSITION_ARRIVAL_S
        )
        self.timeline.state = "waiting" if arrival or self.calm else "playing"
        self.timeline.endless, self._arrival = False, arrival

    def _drift_on(self, elapsed_s: float) -> None:
        self._drifted_s += elapsed_s
        if self._drifted_s >= DRIFT_EVERY_S:
            self.start_afresh()
            self._show(document_of(painting_at(next(self._surprises))))
            self._drifted_s, self.timeline.state, self.parts_changed = 0.0, "playing", True

    def _threaded_strokes(self) -> int:
        """Since the last Clear."""
        kinds = (each.kind for each in reversed(self.repainter.painting.commands))
        return sum(kind in (Kind.RIBBON, Kind.BRUSH) for kind in takewhile(lambda kind: kind != Kind.CLEAR, kinds))

    def _paint(self, commands: list[Command]) -> None:
        if is_overture(painting := self.repainter.painting):
            switches = (each for each in painting.commands if Kind.FADE_ON <= each.kind <= Kind.COLLISIONS_OFF)
            self.repainter.dissolve(tuple(each._replace(tick=0) for each in switches), at_once=self.calm)
        self._give(*commands)
        self.stroke_panel.choose_last()
        self.timeline.state = "playing"

    def _revise(self, painting: Painting) -> None:
        self.pointer.cancel_gestures()
        self.repainter.revise(painting)

    def _switch(self, kind: Kind) -> None:
        self._give(Command(0, kind))

    def _give(self, *commands: Command) -> None:
        if len(self.repainter.live.commands) >= MOST_COMMANDS:
            raise InputError(
                _(
                    "This painting has {most_commands:,} commands, the most there can be. Press Reset for a new sky."
                ).format(most_commands=MOST_COMMANDS)
            )
        self.repainter.give(*commands)
