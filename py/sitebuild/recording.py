"""Records the overture by running the studio, so that it can play before Python has loaded."""

import gzip
from pathlib import Path

import numpy as np

from chromatic_orbits.app.stage import STAGE
from chromatic_orbits.app.studio_room import StudioRoom
from chromatic_orbits.base.packet import pack
from chromatic_orbits.drawing.camera import Screen
from chromatic_orbits.replay.painting import TICKS_PER_S

from .cache import cached
from .paths import PACKAGE

RECORDED_S = 11  # A first visit at 10 Mbit/s has its engine in about seven.
KEPT_BITS = np.uint32(0xFFFFFF00)  # Of each float32: a hundredth of a world unit, and a third fewer bytes.


def recordings() -> Path:
    """A folder with moving.pack, and still.pack for reduced motion."""

    def make(folder: Path) -> None:
        for name, calm in (("moving", False), ("still", True)):
            (folder / f"{name}.pack").write_bytes(gzip.compress(record(calm), mtime=0))

    return cached("Recording the overture", [Path(__file__), *sorted(PACKAGE.rglob("*.py"))], make)


def record(calm: bool) -> bytes:
    room = StudioRoom()
    room.calm, room.screens[STAGE] = calm, Screen(900, 900)
    room.on_start(url="", fragment="", stored={}, entropy=0)
    room.stage.starlight = -np.inf  # Where stars go depends on the window.
    packets: list[bytes] = []
    while not packets or room.easel.busy or (not calm and len(packets) < RECORDED_S * TICKS_PER_S):
        room.frame(1 / TICKS_PER_S)
        drawing = room.out.drawings.pop()
        drawings = [{"surface": STAGE, "ops": drawing.ops, "firstBuffer": 0}]
        header = {"tick": room.tick, "ms": 0 if calm else len(packets) * 1000 // TICKS_PER_S, "drawings": drawings}
        packets.append(
            pack(header, [(np.frombuffer(data, np.uint32) & KEPT_BITS).tobytes() for data in drawing.buffers])
        )
    return b"".join(packets)
