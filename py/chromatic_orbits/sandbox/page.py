"""The sandbox page."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from ..base.wording import counted
from ..drawing.artwork import Artwork
from ..links.envelope import TooLargeError
from ..physics.system import System
from ..ui.document_page import STAGE, Workroom
from ..ui.export_panel import PrintShop
from ..ui.look_controls import ArtDirection
from ..ui.saved_panel import MyWork
from ..viewer.artwork import artwork_of
from ..viewer.camera_controls import Tripod
from ..viewer.clock import Clock
from ..viewer.document import LINK, encode
from ..viewer.keyboard import Keyboard
from ..viewer.load import at_address, built_in, in_file
from ..viewer.menu import EMPTY, OPENING
from ..viewer.pointer import Hand
from ..viewer.renderer import Stage
from ..viewer.run import Run
from ..viewer.session import Desk
from .autosave import Keeper, thumbnail_of
from .bodies_panel import Inspector
from .measure_panel import Meters
from .setup_panel import Office

PANELS: Final = ("bodies", "view", "measure", "scene")
PANEL_EVERY_S: Final = 0.12
SLOW_CHORES_EVERY_S: Final = 2.0
WORTH_KEEPING_S: Final = 5.0  # An exposure this long goes to the shelf when it is closed.


class SandboxRoom(Workroom):
    def __init__(self) -> None:
        super().__init__()
        self.desk = desk = Desk(built_in(EMPTY))
        self.keeper = Keeper(self.out, desk)
        self.shelf = self.keeper.shelf
        self.clock = Clock(desk)
        self.tripod = Tripod(desk)
        self.hand = Hand(desk, self.tripod, self.screen, self._inspect)
        self.inspector = Inspector(self.out, desk, self.tripod)
        self.stage = Stage(desk, self.tripod, self.hand)
        self.meters = Meters(self.out, desk)
        self.office = Office(self.press, desk)
        self.print_shop = PrintShop(self.out, self.press, self._artwork, lambda: self.page_url)
        self.my_scenes = MyWork(
            self.out, self.press, self.shelf, lambda: (self.keeper.text(), self.office.title), thumbnail_of
        )
        self.parts = [self.press, self.clock, self.tripod, self.hand, self.stage, self.meters, self.office]
        self.parts += [self.inspector, self.print_shop, self.my_scenes]
        self.parts += [
            ArtDirection(lambda: desk.settings.look, lambda look: desk.change(look=look)),
            Keyboard(self, self.tripod),
        ]
        desk.edited, desk.parting = partial(self.keeper.start_saving, True), self._shelve_exposure
        self.panel = ""
        self._untouched: object = None  # The settings of a first visit, until they change.
        self._since_panel_s = self._since_chores_s = 0.0

    @property
    def system(self) -> System:
        return self.desk.run.system

    @property
    def tick(self) -> int:
        return self.desk.run.tick

    def digest(self) -> str:
        return self.desk.run.digest()

    def on_start(self, url: str, fragment: str, stored: dict[str, Any], entropy: int, shown: int = 0) -> None:
        """`shown` is the tick of the still that was on show meanwhile."""
        self.page_url = url
        self.out.drawing(STAGE).op("fonts")
        self.shelf.load(stored)
        if fragment:
            self.on_address(fragment)
        elif self.shelf.current and not shown:
            self.resume(self.shelf.current)
        else:
            self._open(built_in(OPENING))
            self.desk.advance(shown)
            self._untouched = self.desk.settings

    def on_address(self, fragment: str) -> None:
        self._open(at_address(fragment))

    def on_scene(self, value: str) -> None:
        self._choose(built_in(value))
        self.panel = "bodies" if not len(self.system) else self.panel

    def on_file(self, data: bytes, name: str = "") -> None:
        self._choose(in_file(data, name, "" if len(self.system) else self.desk.run.start.key), own=True)
        self.out.news = f"Opened {counted(len(self.system), 'body', 'bodies')}, with G = {self.system.G:g}."

    def on_reset(self) -> None:
        if self.desk.run.done > len(self.desk.origin.deeds) or (self.keeper.own and self.desk.origin.key):
            self.out.news = "Reset. Undo brings your edits back, and Rewind restarts with them."
        self.keeper.part()
        self.keeper.own = False
        self.desk.reset()
        self._opened()
        self.keeper.save()

    def on_rewind(self) -> None:
        self.desk.rewind()
        self._opened()

    def on_undo(self) -> None:
        self.desk.undo()

    def on_redo(self) -> None:
        self.desk.redo()

    def on_expose(self) -> None:
        self.desk.expose(not self.desk.darkroom)
        self.keeper.start_saving(self.keeper.own)

    def on_panel(self, value: str) -> None:
        self.panel = "" if value == self.panel else value

    def on_inspect_next(self) -> None:
        self.tripod.select_next()
        self._inspect()

    def on_help(self) -> None:
        self.out.effect("offer", "help", "")

    def on_tap_middle(self) -> None:
        self.hand.tap(0.0, 0.0)

    def on_let_go(self) -> None:
        self.hand.let_go()
        self.hand.ruler, self.panel = [], ""
        self.tripod.select(-1)

    def link(self) -> str:
        return self.keeper.link()

    def on_open_in_lab(self) -> None:
        run = self.desk.run
        self.keeper.save()
        try:
            link = encode(run.moment(self.desk.settings), LINK) if run.small else self.keeper.link()
            self.out.effect("go", f"../lab/#{link}")
        except TooLargeError as error:
            self.out.effect("offer", "too-large", f"{error} Save it as a file, and drop that on the Lab page.")

    def on_calm(self, value: bool) -> None:
        super().on_calm(value)
        if value:
            self.desk.change(paused=True)

    def on_sight(self, names: list[str]) -> None:
        super().on_sight(names)
        self.meters.in_sight = "charts" in names
        self.keeper.save()

    def resume(self, key: str) -> None:
        self.keeper.resume(key)
        self._opened()

    def disown(self) -> None:
        self.keeper.saving = self.keeper.own = False

    def repaint(self, surface: str) -> None:
        if self.desk.darkroom:
            self.desk.darkroom.repaint()

    def moving(self) -> bool:
        return self.stale or self.clock.running or self.stage.busy

    def frame(self, elapsed_s: float) -> None:
        with self.stage.timing(elapsed_s):
            try:
                self.clock.tick(elapsed_s)
            finally:
                self.meters.read()
                self.stage.draw(self.out.drawing(STAGE), self.screen(), elapsed_s, self.calm)
                self._do_chores(elapsed_s, at_rest=not self.clock.running)

    def settle(self) -> None:
        desk = self.desk
        self.meters.read()
        if self._untouched not in (None, desk.settings):
            self._untouched = None
            self.keeper.start_saving(self.keeper.own)
        if "poster" in self.in_sight and not desk.arriving:
            moment = None if self.wants_frames() and self.clock.running else desk.run.tick
            self.print_shop.refresh_preview((desk.run, desk.darkroom, desk.settings, moment))
        if "mine" in self.in_sight:
            self.my_scenes.refresh()

    def view(self) -> dict[str, Any]:
        desk = self.desk
        return {
            **{f"panel.{name}": name == self.panel for name in PANELS},
            "panel": bool(self.panel),
            "exposing": desk.darkroom is not None,
            "canUndo": desk.can_undo,
            "canRedo": desk.can_redo,
            "summary": self._summary(),
        }

    def _summary(self) -> str:
        """For a screen reader. A crowd's count is rounded, or every merge would be announced."""
        desk, count = self.desk, len(self.system)
        bodies = counted(count, "body", "bodies") if count < 100 else f"about {int(float(f'{count:.0e}')):,} bodies"
        selected = "" if desk.selected is None else f" {desk.run.name_of(desk.selected)} is selected."
        return f"{self.office.title}: {bodies}.{selected} {'Paused' if desk.settings.paused else 'Playing'}."

    def _inspect(self) -> None:
        """Measure and View show the selected body too, so they stay."""
        self.inspector.on_adding("")
        self.panel = self.panel if self.panel in ("measure", "view") else "bodies"

    def _do_chores(self, elapsed_s: float, at_rest: bool) -> None:
        self._since_panel_s += elapsed_s
        self._since_chores_s += elapsed_s
        if self._since_panel_s >= PANEL_EVERY_S or at_rest:
            self._since_panel_s, self.parts_changed = 0.0, True
            if self.meters.in_sight:
                self.meters.chart()
        if due := self._since_chores_s >= SLOW_CHORES_EVERY_S:
            self._since_chores_s = 0.0
            self.desk.pair_up()
        if (due or at_rest) and not self.hand.busy:
            self.keeper.save(unless_heavy=True)

    def _open(self, run: Run) -> None:
        self._shelve_exposure()
        self.keeper.part()
        self.disown()
        self.desk.open(run)
        self._opened()

    def _choose(self, run: Run, own: bool = False) -> None:
        self._open(run)
        self.keeper.start_saving(own)
        self.go_to_stage()

    def _opened(self) -> None:
        self._untouched, self.hand.ruler = None, []
        self.hand.let_go()
        self.clock.restart()
        if self.calm:
            self.desk.change(paused=True)

    def _shelve_exposure(self) -> None:
        if self.desk.darkroom and self.desk.darkroom.plate.seconds >= WORTH_KEEPING_S and self.keeper.saving:
            self.keeper.save()
            self.shelf.leave()

    def _artwork(self) -> Artwork:
        """A small scene is painted from its link, so that the command line paints just the same."""
        desk = self.desk
        start = desk.darkroom.start if desk.darkroom else None if desk.run.small else desk.run
        setup = desk.setup()
        return artwork_of(replace(setup, own=False, settings=replace(setup.settings, paused=True)), start)
