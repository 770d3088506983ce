"""Finishes an MP4 file, so that it says how it was made and not when."""

import struct
from collections.abc import Iterator
from typing import Final

CONTAINERS: Final = (b"moov", b"trak", b"mdia")
DATED: Final = (b"mvhd", b"tkhd", b"mdhd")  # After its version and flags, each has two times of 4 or 8 bytes.


def undated(video: bytes, record: str) -> bytes:
    """The record goes in a last box, which players skip, since one further up would move the frames."""
    data = bytearray(video)
    for at in _dated_boxes(video, 0, len(video)):
        length = 16 if data[at + 8] else 8
        data[at + 12 : at + 12 + length] = bytes(length)
    return bytes(data) + struct.pack(">I4s", 8 + len(record), b"free") + record.encode()


def _dated_boxes(data: bytes, at: int, end: int) -> Iterator[int]:
    while at + 8 <= end:
        size, kind = struct.unpack_from(">I4s", data, at)
        size = struct.unpack_from(">Q", data, at + 8)[0] if size == 1 else size or end - at
        if kind in CONTAINERS:
            yield from _dated_boxes(data, at + 8, at + size)
        elif kind in DATED:
            yield at
        at += size
