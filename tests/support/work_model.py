"""A model of what a user may expect of saved work, and a seeded user who holds a room to it.

The model knows nothing of drafts or keys. It remembers what each tab showed: Undo must bring back what was there before
a change, a reload what was there before the reload, and whatever was left behind must still open from a card.
"""

from chromatic_orbits.base.rng import Rng


class Room:
    """What the model needs to know of one room."""

    driver = None

    def change(self, tab, rng):
        """Make one change that Undo should take back."""
        raise NotImplementedError

    def look_on(self, tab, rng):
        """Do what is no change of content, such as playing or zooming, and leave the stage still."""

    def open_other(self, tab, rng):
        """Open something from the menu."""
        raise NotImplementedError

    def content(self, tab):
        """What the user made, as the page shows it."""
        raise NotImplementedError

    def moment(self, tab):
        """What else a reload must bring back."""

    def seen(self, tab):
        tab.settle()
        return self.content(tab), self.moment(tab), tab.view["sheet.title"]


class User:
    def __init__(self, room, seed):
        self.room, self.rng, self.stored = room, Rng(seed), {}
        self.tabs = [room.driver(stored=self.stored, calm=True) for _ in range(2)]
        self.undoable = {tab: [] for tab in self.tabs}
        self.own = dict.fromkeys(self.tabs, False)  # Whether the tab has work that is its own.
        self.left, self.named, self.names = [], {}, 0

    def act(self):
        tab = self.rng.choice(self.tabs)
        habits = [self.change] * 6 + [self.undo, self.reload] * 2
        habits += [self.retitle, self.look_on, self.open_other, self.reload_twice, self.new_tab, self.keep, self.delete]
        self.rng.choice(habits)(tab)
        assert not tab.problems

    def check(self):
        """Everything that was made and not deleted opens as it was last seen, and opening it changes no record."""
        expected = [*self.left, *self.named.values(), *(self.room.seen(tab) for tab in self.tabs if self.own[tab])]
        for tab in self.tabs:
            tab.close()
        reader, found = self.room.driver(stored=self.stored, calm=True), []
        records = reader.works()
        reader.room.saved_panel._shown = len(records)
        for card in reader.cards():
            reader.send("open_saved", key=card["key"])
            found.append(self.room.seen(reader))
        assert [each for each in expected if each not in found] == []
        assert reader.works() == records
        return len(expected)

    def change(self, tab, make=None):
        before = self._content(tab)
        make() if make else self.room.change(tab, self.rng)
        if self._content(tab) != before:
            self.undoable[tab].append(before)
            self.own[tab] = True
        else:  # It may have been a step all the same.
            self.undoable[tab].clear()

    def retitle(self, tab):
        def type_title():
            for letters in (1, 2, 3):
                tab.send("sheet", name="title", value=f"{self.rng.below(999):03}"[:letters], live=True)
            tab.send("commit")

        self.change(tab, type_title)

    def undo(self, tab):
        if self.undoable[tab]:
            after, before = self._content(tab), self.undoable[tab].pop()
            for event, expected in (("undo", before), ("redo", after), ("undo", before)):
                tab.send(event)
                assert self._content(tab) == expected

    def look_on(self, tab):
        self.room.look_on(tab, self.rng)
        self.undoable[tab].clear()  # Time has moved on, and content may include it.

    def open_other(self, tab):
        seen, own = self.room.seen(tab), self.own[tab]
        self.room.open_other(tab, self.rng)
        self.undoable[tab].clear()
        if own and self.rng.below(2):
            tab.go(-1)
            assert self.room.seen(tab) == seen
        else:
            self._leave(tab, seen)

    def reload(self, tab, times=1):
        seen = self.room.seen(tab)
        for _ in range(times):
            tab.reload().frame()
        self.undoable[tab].clear()
        assert self.room.seen(tab) == seen or not self.own[tab]
        self._take_over(tab)

    def reload_twice(self, tab):
        """The second time while it is still being replayed."""
        self.reload(tab, 2)

    def new_tab(self, tab):
        """In place of one that is closed."""
        seen = self.room.seen(tab)
        self.room.open_other(tab, self.rng)
        self._leave(tab, seen)
        tab.close()
        self.tabs[self.tabs.index(tab)] = new = self.room.driver(stored=self.stored, calm=True)
        self.undoable[new], self.own[new] = [], False
        self._take_over(new)

    def keep(self, tab):
        self.names += 1
        tab.settle()
        tab.send("keep", value=f"Kept {self.names}")
        self.named[f"Kept {self.names}"], self.own[tab] = self.room.seen(tab), False
        self.own |= dict.fromkeys(self._showing(self.room.seen(tab), tab), False)
        self.undoable[tab].clear()

    def delete(self, tab):
        """A named one, and half of the time it is brought back after a reload."""
        if card := next((card for card in tab.cards() if card["name"]), None):
            tab.send("delete", key=card["key"])
            self.undoable[tab].clear()
            if self.rng.below(2):
                self.reload(tab)
                tab.cards()
                tab.send("undelete")
            else:
                del self.named[card["name"]]

    def _content(self, tab):
        content, _, title = self.room.seen(tab)
        return content, title

    def _take_over(self, tab):
        """A tab with no work of its own opens the latest, and goes on with that."""
        if not self.own[tab] and (taken := self.room.seen(tab)) in self.left:
            self.left.remove(taken)
            self.own[tab] = True

    def _showing(self, seen, but):
        return [tab for tab in self.tabs if tab is not but and self.room.seen(tab) == seen]

    def _leave(self, tab, seen):
        """Another tab that shows the same work goes on with it."""
        if self.own[tab] and not (heirs := self._showing(seen, tab)):
            self.left.append(seen)
        elif self.own[tab]:
            self.own[heirs[0]] = True
        self.own[tab] = False


def hold_to_the_model(room, seed, actions=60):
    user = User(room, seed)
    for _ in range(actions):
        user.act()
    assert user.check() > 0
