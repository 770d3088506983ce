"""The studio page."""

from functools import partial
from typing import Any, Final

from ..base.errors import InputError
from ..base.rng import Rng
from ..drawing.look import Look
from ..links.addresses import fragment_in
from ..ui.document_page import STAGE, DocumentPage
from ..ui.export_panel import ExportPanel
from ..ui.jobs import in_parts
from ..ui.look_controls import LookControls, needs_repaint
from ..ui.saved_panel import SavedPanel
from ..ui.storage import Storage
from . import link
from .artwork import artwork_of
from .gallery import OVERTURE
from .load import SEED, painting_at, seed_fragment
from .overture import idle_launches, overture
from .painting import TICKS_PER_S, Flight, Kind, Painting
from .pointer import Pointer
from .renderer import Renderer
from .repainter import ARRIVAL_S, COMPOSITION_ARRIVAL_S, Repainter
from .seeds import surprise, tidy
from .timeline import Timeline, clock_text

AUTOSAVE_EVERY_TICKS: Final = 2 * TICKS_PER_S
AMBIENT_EVERY_S: Final = 24.0
MOST_COMMANDS: Final = 100_000  # So that an autosave always fits the reader's limit.


class StudioPage(DocumentPage):
    def __init__(self) -> None:
        super().__init__()
        self.repainter = Repainter()
        self.storage = Storage(self.out, "studio")
        self.timeline = Timeline(self.repainter, self._edited)
        self.pointer = Pointer(self._give, self.screen)
        self.export_panel = ExportPanel(
            self.out, self.jobs, lambda: artwork_of(self.repainter.painting), lambda: self.page_url
        )
        self.saved_panel = SavedPanel(
            self.out,
            self.jobs,
            self.storage,
            lambda: (link.encode(self.repainter.painting, link.FILE), self.repainter.look.scheme.name),
            lambda text: artwork_of(link.decode(text, link.FILE)),
        )
        self.renderer = Renderer(self.repainter, self.pointer, self.export_panel)
        look_controls = LookControls(lambda: self.repainter.look, self._restyle)
        self.parts = [
            self.jobs,
            self.timeline,
            self.pointer,
            self.export_panel,
            self.saved_panel,
            self.renderer,
            look_controls,
        ]
        self._idle = False  # The overture is playing, untouched.
        self._own = False  # The painting has work in it that no link or gallery holds.
        self._arrival = ""  # Whose painting is arriving, or has arrived and waits.
        self._ambient_s: float | None = None
        self._saved_tick = 0

    @property
    def tick(self) -> int:
        return self.repainter.live.tick

    def digest(self) -> str:
        return self.repainter.live.studio.digest()

    def on_start(self, url: str, fragment: str, stored: dict[str, Any], entropy: int, shown: int = 0) -> None:
        """`shown` is the tick that the recorded overture has reached."""
        self.page_url, self.pointer.rng = url, Rng(entropy)
        self.storage.load(stored)
        self.renderer.starlight = 0.0 if shown and not self.calm else 1.0
        if fragment:
            self.on_address(fragment)
        elif self.storage.current and not shown:
            self.resume(self.storage.current)
        else:
            self._open_overture(shown)

    def on_address(self, fragment: str, limits: link.Limits = link.LINK) -> None:
        self._open(painting_at(fragment, limits), "" if fragment.lower().startswith(SEED) else "A painting")

    def on_seed(self, value: str) -> None:
        if not (seed := tidy(value)):
            raise InputError("Type a word or two first: a name, a place, anything.")
        self.on_address(seed_fragment(seed))
        self.go_to_stage(seed_fragment(seed))

    def on_surprise(self) -> None:
        self.on_seed(surprise(self.pointer.rng))

    def on_file(self, data: bytes, **_: Any) -> None:
        if not (fragment := fragment_in(data)):
            raise InputError("This file holds no painting. Choose a PNG or a painting file that Chromatic Orbits made.")
        self.on_address(fragment, link.FILE)
        self.go_to_stage()

    def on_reset(self) -> None:
        paused = self.timeline.state == "paused"
        if self.storage.draft:
            self.out.news = "A new sky. The last painting is in My paintings."
        self._open(Painting(look=self.repainter.look.differences()))
        self.timeline.state = "paused" if paused else "playing"
        self.storage.leave(forget=True)
        self.out.effect("setAddress", "")

    def on_pause(self) -> None:
        self.timeline.state = "paused" if self.timeline.state == "playing" else "playing"
        self._arrival = ""
        self.repainter.finish_arrival()
        self._save()

    def on_fade(self) -> None:
        # From the log, since a painting that is still arriving has not reached its last switch.
        switches = [
            each.kind for each in self.repainter.painting.commands if each.kind in (Kind.FADE_ON, Kind.FADE_OFF)
        ]
        self._give(Kind.FADE_OFF if switches[-1:] == [Kind.FADE_ON] else Kind.FADE_ON)

    def on_collisions(self, value: bool) -> None:
        self._give(Kind.COLLISIONS_ON if value else Kind.COLLISIONS_OFF)

    def on_clear(self) -> None:
        self._give(Kind.CLEAR)

    def link(self) -> str:
        return link.encode(self.repainter.painting, link.LINK)

    def on_save_file(self) -> None:
        address = f"{self.page_url}#{link.encode(self.repainter.painting, link.FILE)}\n"
        self.jobs.add_file("chromatic-orbits-painting.txt", "text/plain", partial(in_parts, address.encode()))

    def on_ambient(self, value: str) -> None:
        """Drift through seeds. The visitor's own painting stays in storage meanwhile."""
        if bool(value) != (self._ambient_s is not None):
            self._ambient_s = AMBIENT_EVERY_S if value else None
            self.out.effect("fullScreen", bool(value))
            if value:
                self.timeline.state = "playing"

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if self._idle and self.timeline.state != "paused":
            self._open_overture(0 if value else self.tick)

    def on_sight(self, names: list[str]) -> None:
        super().on_sight(names)
        self._save()

    def resume(self, key: str) -> None:
        entry = self.storage.entries[key]
        self._own = self._own and key != self.storage.draft  # Saving now would move the very entry being opened.
        self._open(painting_at(entry.text, link.FILE), "Your painting")
        self.storage.resume(key)
        self._own = not entry.name

    def stop_saving(self) -> None:
        self._own = False

    def repaint(self, surface: str) -> None:
        self.repainter.repaint()

    def moving(self) -> bool:
        return self.stale or self.repainter.busy or self.timeline.state == "playing"

    def frame(self, elapsed_s: float) -> None:
        repainter, ticks = self.repainter, self.timeline.ticks_in(elapsed_s)
        if self._ambient_s is not None and self.timeline.state == "playing":
            self._drift(elapsed_s)
        if self._idle and not self.calm and not repainter.busy and repainter.target == repainter.length:
            repainter.live.commands += idle_launches(repainter.target, repainter.target + ticks)
        self.renderer.draw(self.out.drawing(STAGE), self.screen(), elapsed_s, ticks, self.calm)
        if repainter.length - self._saved_tick >= AUTOSAVE_EVERY_TICKS:
            self._save()

    def settle(self) -> None:
        if "poster" in self.in_sight:
            painting = self.repainter.painting
            # While the stage is in sight too, the preview follows it every two seconds.
            moment = painting.end // AUTOSAVE_EVERY_TICKS if self.wants_frames() else painting.end
            self.export_panel.refresh_preview((painting.seed, painting.commands, painting.look, moment))
        if "mine" in self.in_sight:
            self.saved_panel.refresh()

    def view(self) -> dict[str, Any]:
        repainter, playing = self.repainter, self.timeline.state == "playing"
        arriving = bool(self._arrival) and repainter.busy
        return {
            "playing": playing,
            "pauseLabel": "Pause" if playing else "Play",
            "fading": repainter.live.studio.fading,
            "collisions": repainter.live.studio.collisions,
            "untouched": self._idle or not (repainter.seed or repainter.live.commands),
            "ambient": self._ambient_s is not None,
            "seed": "" if repainter.seed == OVERTURE else repainter.seed,
            "arrival": self._arrival and f"{self._arrival} {'is arriving' if arriving else 'has arrived'}",
            "arrived": bool(self._arrival) and not arriving,
            # To the quarter second while playing, to spare the page.
            "length": repainter.length - repainter.length % 15 * playing,
            "moment": repainter.target - repainter.target % 15 * playing,
            "clock": clock_text(repainter.target),
            "summary": self.renderer.summary(playing),
        }

    def _open(self, painting: Painting, arrival: str = "", shown: int = 0) -> None:
        self._save()
        self.storage.leave()
        self.pointer.cancel_gestures()
        self.repainter.open(
            painting, painting.end if self.calm else shown, ARRIVAL_S if arrival else COMPOSITION_ARRIVAL_S
        )
        self.timeline.restart("waiting" if arrival or self.calm else "playing")
        self._idle, self._own, self._arrival, self._saved_tick = False, False, arrival, painting.end

    def _open_overture(self, shown: int) -> None:
        self._open(overture(shown, self.calm), shown=shown)
        self._idle = True

    def _drift(self, elapsed_s: float) -> None:
        self._ambient_s = (self._ambient_s or 0.0) + elapsed_s
        if self._ambient_s >= AMBIENT_EVERY_S:
            self._ambient_s, seed = 0.0, surprise(self.pointer.rng)
            self._open(painting_at(seed_fragment(seed)))
            self.timeline.state = "playing"
            self.parts_changed = True

    def _give(self, kind: Kind, flight: Flight | None = None) -> None:
        commands = self.repainter.live.commands
        if len(commands) >= MOST_COMMANDS:
            raise InputError(
                f"This painting has {MOST_COMMANDS:,} commands, the most there can be. Press Reset for a new sky."
            )
        if commands and commands[-1].tick > self.repainter.target:
            self.storage.leave()  # Painting on from a scrub: the old ending stays in storage.
        self.timeline.remember()
        self.repainter.give(kind, flight)
        if self.timeline.state == "waiting" and kind.flies:
            self.timeline.state = "playing"
        self._edited()

    def _restyle(self, look: Look) -> None:
        before, self.repainter.look = self.repainter.look, look
        if needs_repaint(before, look):
            self.repainter.repaint()
        self._edited()

    def _edited(self) -> None:
        if not self._own:
            self.out.effect("setAddress", "")  # A reload should now bring back this work, not the link it began from.
        self._idle, self._own, self._arrival = False, True, ""
        self._save()

    def _save(self) -> None:
        painting = self.repainter.whole_painting if self._own else None
        self._saved_tick = self.repainter.length
        if painting and (painting.seed or painting.commands or self.storage.draft):
            self.storage.autosave(link.encode(painting, link.FILE))
