"""Drives a room without a browser, through the same events and packets that the page uses."""

import gc
import itertools
import json
import struct
import sys
from types import FunctionType, ModuleType

import numpy as np

from chromatic_orbits.base.clock import using
from chromatic_orbits.kernels.drawing.strokes import SEGMENT_FLOATS
from chromatic_orbits.studio.page import StudioPage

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
    """`stored` stands for the browser's storage; give two drivers the same one to make them two tabs."""

    make_page = StudioPage

    def __init__(self, fragment="", stored=None, size=(900, 900), calm=False, shown=0, clock=None):
        self.clock = clock or ticking()
        self.room, self.stored = self.make_page(), {} if stored is None else stored
        self.view, self.problems, self.effects, self.ops = {}, [], [], []
        self.now_ms, self.light, self.size = 0.0, 0.0, size
        self.last_op = {}  # By surface.
        self.send("resize", surface="stage", width=size[0], height=size[1], ratio=1)
        self.send("calm", value=calm)
        self.send("sight", names=["stage"])
        self.send("start", url=URL, fragment=fragment, stored=dict(self.stored), entropy=7, shown=shown)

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
        for name, *arguments in header.get("effects", []):
            self.effects.append((name, *(buffers[a["buffer"]] if a == {"buffer": _index(a)} else a for a in arguments)))
            if name == "store" and len(arguments) > 1:
                arguments[0][arguments[1]]["text"] = self.effects[-1][3].decode()
            for key, value in arguments[0].items() if name == "store" else ():
                self.stored.pop(key, None) if value is None else self.stored.update({key: value})
        for drawing in header.get("drawings", []):
            self.ops = drawing["ops"]
            self.last_op[drawing["surface"]] = self.ops[-1][0] if self.ops else None
            self._paint(drawing["ops"], buffers[drawing["firstBuffer"] :])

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
        self.send("copy_link")
        name, url = self.effects[-1]
        assert name == "copyLink"
        return url

    def works(self):
        return {key: value for key, value in self.stored.items() if "/work/" in key}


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
