"""Drives a room without a browser, through the same events and packets that the page uses."""

import gc
import itertools
import json
import struct
import sys
from types import FunctionType, ModuleType
from weakref import WeakSet

import numpy as np

from chromatic_orbits.base.clock import using
from chromatic_orbits.kernels.drawing.strokes import SEGMENT_FLOATS
from chromatic_orbits.studio.page import StudioPage

# The effects that the driver carries out, as the page would. It only notes the others.
KEEPING = {"store": "_store", "readStore": "_read_store", "holdRecord": "_hold", "setAddress": "_set_address"}
KEEPING["sendLater"] = "_send_later"
OPEN_TABS = WeakSet()
URL = "https://example.org/orbits/"


def ticking(step_s=0.001):
    """A clock that moves on by this much whenever it is read."""
    return itertools.count(step=step_s).__next__


def unpack(packet):
    count = struct.unpack_from("<I", packet, 4)[0]
    at, parts = 8 + 4 * count, []
    for length in struct.unpack_from(f"<{count}I", packet, 8):
        parts.append(packet[at : at + length])
        at += length + -length % 4
    return json.loads(parts[0]), parts[1:]


class Driver:
    """One tab. `stored` stands for the browser's storage; give two drivers the same one to make them two tabs."""

    make_page = StudioPage

    def __init__(self, fragment="", stored=None, size=(900, 900), calm=False, shown=0, clock=None):
        self.clock, self.size, self.calm = clock or ticking(), size, calm
        self.stored = {} if stored is None else stored
        self.addresses, self.place = [(fragment, "")], 0  # The tab's history, each entry a fragment and a key.
        OPEN_TABS.add(self)
        self._start(shown)

    def _start(self, shown=0, **more):
        self.room, self.held, self.timers = self.make_page(), "", set()
        self.view, self.problems, self.effects, self.ops = {}, [], [], []
        self.now_ms, self.light, self.news = 0.0, 0.0, []
        self.last_op = {}  # By surface.
        self.send("resize", surface="stage", width=self.size[0], height=self.size[1], ratio=1)
        self.send("calm", value=self.calm)
        self.send("sight", names=["stage"])
        self.send("start", url=URL, entropy=7, shown=shown, **self._address(), **more)

    def _address(self):
        fragment, key = self.addresses[self.place]
        wanted = [record for each, record in self.stored.items() if each.endswith("/current")]
        journals = [record for each, record in self.stored.items() if "/typed/" in each and isinstance(record, dict)]
        starts = tuple(filter(None, [key, *(journal.get("key") for journal in journals)]))
        stored = {
            each: record
            for each, record in self.stored.items()
            if "/work/" not in each or each in wanted or each.startswith(starts)
        }
        return {"fragment": fragment, "key": key, "stored": stored}

    def reload(self, **more):
        """Without warning: no timer fires, and Python hears nothing."""
        self._start(**more)
        return self

    def close(self):
        self.held = ""

    def go(self, entries):
        """Back or Forward."""
        self.place += entries
        assert 0 <= self.place < len(self.addresses)
        self.send("address", **self._address())

    def paste(self, fragment):
        self.addresses[self.place + 1 :] = [(fragment, "")]
        self.go(1)

    def wait(self):
        """Until the page's timers have fired."""
        while self.timers:
            self.send(self.timers.pop())

    def cards(self):
        self.send("sight", names=["stage"])
        self.send("sight", names=["stage", "mine"])
        cards = self.view["saved"]
        self.send("sight", names=["stage"])
        return cards

    @classmethod
    def empty_sky(cls, **options):
        driver = cls(**options)
        driver.send("reset")
        driver.frame()
        return driver

    @property
    def studio(self):
        return self.room.repainter.live.studio

    def send(self, kind, **details):
        with using(self.clock):
            self.take(self.room.receive(kind, **details))

    def take(self, packet):
        header, buffers = unpack(packet)
        self.view |= header["view"]
        self.awake = header["awake"]
        self.problems += filter(None, [header.get("problem")])
        self.news = [*self.news[-5:], *filter(None, [header.get("news")])]
        effects = [
            (name, *(buffers[a["buffer"]] if a == {"buffer": _index(a)} else a for a in arguments))
            for name, *arguments in header.get("effects", [])
        ]
        self.effects += [effect for effect in effects if effect[0] not in KEEPING]
        for drawing in header.get("drawings", []):
            self.ops = drawing["ops"]
            self.last_op[drawing["surface"]] = self.ops[-1][0] if self.ops else None
            self._paint(drawing["ops"], buffers[drawing["firstBuffer"] :])

        for name, *arguments in effects:
            if name in KEEPING:
                getattr(self, KEEPING[name])(*arguments)

    def _store(self, changes, retired, *long_texts):
        for key, text in zip(long_texts[::2], long_texts[1::2], strict=True):
            changes[key]["text"] = text.decode()
        if not any(tab.stored is self.stored and tab is not self and tab.held == retired for tab in OPEN_TABS):
            self.stored.pop(retired, None)
        for key, value in changes.items():
            self.stored.pop(key, None) if value is None else self.stored.update({key: value})

    def _read_store(self, kind, start):
        self.send(kind, stored={key: record for key, record in self.stored.items() if key.startswith(start)})

    def _hold(self, key):
        self.held = key

    def _set_address(self, fragment, key, push):
        self.place += push
        self.addresses[self.place : None if push else self.place + 1] = [(fragment, key)]

    def _send_later(self, kind, ms):
        self.timers.add(kind) if ms else self.send(kind)

    def _paint(self, ops, buffers):
        """Keep `light`, the area × density on the sheet, as a painter would."""
        for name, *arguments in ops:
            if name == "wipe":
                self.light = 0.0
            elif name == "ink":
                rows = np.frombuffer(buffers[arguments[0]], np.float32).reshape(-1, SEGMENT_FLOATS).astype(float)
                width = np.hypot(rows[:, 2], rows[:, 3]) + np.hypot(rows[:, 6], rows[:, 7])
                length = np.hypot(rows[:, 4] - rows[:, 0], rows[:, 5] - rows[:, 1])
                self.light = self.light * arguments[1] + float((width * length * rows[:, 8:10].mean(axis=1)).sum())

    def frame(self, after_s=1 / 60):
        self.now_ms += 1000 * after_s
        self.send("frame", now_ms=self.now_ms)

    def play(self, seconds, hz=60):
        for _ in range(round(seconds * hz)):
            self.frame(1 / hz)

    def settle(self):
        """Return how many frames that took."""
        for frames in range(1, 5000):
            self.frame()
            if not self.room.repainter.busy:
                return frames
        raise AssertionError("The repainter never came to rest.")

    def pointer(self, phase, x, y, device="mouse", id=1):
        """At a point in pixels from the middle of the window."""
        self.send("pointer", phase=phase, id=id, device=device, x=x + self.size[0] / 2, y=y + self.size[1] / 2)

    def tap(self, x, y):
        self.drag(x, y, 0, 0)

    def drag(self, x, y, across, down, device="mouse"):
        self.pointer("down", x, y, device)
        self.pointer("move", x + across, y + down, device)
        self.pointer("up", x + across, y + down, device)

    def link(self):
        first = len(self.effects)
        self.send("copy_link")
        (url,) = [effect[1] for effect in self.effects[first:] if effect[0] == "copyLink"]
        return url

    def works(self):
        records = {key: value for key, value in self.stored.items() if "/work/" in key}
        return {key: value for key, value in records.items() if not value.get("details", {}).get("deleted")}


def held_by(room):
    """The bytes that the room can reach, and the blocks that all of Python holds."""
    gc.collect()
    blocks, sizes, waiting = sys.getallocatedblocks(), {}, [room]
    while waiting:
        each = waiting.pop()
        if id(each) not in sizes and not isinstance(each, type | ModuleType | FunctionType):
            sizes[id(each)] = sys.getsizeof(each)
            waiting += [each.base] if isinstance(each, np.ndarray) else gc.get_referents(each)
    return sum(sizes.values()), blocks


def _index(argument):
    return argument.get("buffer") if isinstance(argument, dict) else None
