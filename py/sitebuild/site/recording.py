"""Records the studio's overture and the sandbox's still by running them, to show before Python has loaded."""

from pathlib import Path

import numpy as np

from chromatic_orbits.base.packet import pack
from chromatic_orbits.drawing.camera import Screen
from chromatic_orbits.drawing.display_list import DisplayList
from chromatic_orbits.sandbox.page import SandboxPage
from chromatic_orbits.studio.page import StudioPage
from chromatic_orbits.studio.painting import TICKS_PER_S
from chromatic_orbits.ui.document_page import STAGE

from ..cache import cached
from ..paths import PACKAGE

RECORDED_S = 10  # A first visit at 10 Mbit/s has its engine in about five.
# The bits kept of each float32, so that it compresses: places to a sixteenth of a world unit, the rest to 1%.
PLACE, ROUGH = 0xFFFFF800, 0xFFFF0000
SEGMENT_BITS = np.array([PLACE, PLACE, ROUGH, ROUGH] * 2 + [ROUGH, ROUGH, ROUGH, 0], np.uint32)


def recordings() -> Path:
    """A folder with moving.pack, still.pack for reduced motion, and sandbox.pack."""

    def make(folder: Path) -> None:
        for name, calm in (("moving", False), ("still", True)):
            (folder / f"{name}.pack").write_bytes(record(calm))
        (folder / "sandbox.pack").write_bytes(sandbox_still())

    return cached("Recording the overture", [Path(__file__), *sorted(PACKAGE.rglob("*.py"))], make)


def record(calm: bool) -> bytes:
    room = StudioPage()
    room.calm, room.screens[STAGE] = calm, Screen(900, 900)
    room.on_start(url="", fragment="", stored={}, entropy=0)
    room.renderer.starlight = -np.inf  # Where stars go depends on the window.
    packets: list[bytes] = []
    while not packets or room.repainter.busy or (not calm and len(packets) < RECORDED_S * TICKS_PER_S):
        room.frame(1 / TICKS_PER_S)
        ms = 0 if calm else len(packets) * 1000 // TICKS_PER_S
        packets.append(packet_of(room.out.drawings.pop(), room.tick, ms))
    return b"".join(packets)


def sandbox_still() -> bytes:
    """The Sun and the orbits, which are the same on any day."""
    room, drawing = SandboxPage(), DisplayList(STAGE)
    room.on_start(url="", fragment="date=2000-01-01", stored={}, entropy=0)
    room.renderer.draw(drawing, Screen(900, 900), 0.0, calm=True, lettered=False)
    return packet_of(drawing, room.tick, 0)


def packet_of(drawing: DisplayList, tick: int, ms: int) -> bytes:
    header = {"tick": tick, "ms": ms, "drawings": [{"surface": STAGE, "ops": drawing.ops, "firstBuffer": 0}]}
    inks = {details[0] for name, *details in drawing.ops if name == "ink"}
    masks = [SEGMENT_BITS if index in inks else np.array([PLACE], np.uint32) for index in range(len(drawing.buffers))]
    rows = [
        np.frombuffer(data, np.uint32).reshape(-1, len(mask)) & mask
        for data, mask in zip(drawing.buffers, masks, strict=True)
    ]
    return pack(header, [each.tobytes() for each in rows])
