"""PNG files that state their resolution and colour space, and carry the link that reopens them."""

import struct
import zlib
from typing import Final

import numpy as np

from ..base.file_kinds import PNG_SIGNATURE
from ..drawing.display_list import DisplayList
from ..links.png_chunks import chunk, chunks_in, link_chunk
from .layout import Box, Layout
from .raster import OFFSCREEN, TILE_PX, Job, Step, fonts, paint_band, picture
from .record import GENERATOR, record_of
from .sheet import MM_PER_INCH

LARGEST_CANVAS: Final = 4096 * 4096  # Older iPhones refuse more.
ROWS_PER_STEP: Final = 96
UP_FILTER: Final = 2


def export(layout: Layout, address: str) -> Job[None]:
    """`address` is the URL that the file should carry, or empty."""
    notes = _notes(layout, address)
    if layout.width * layout.height > LARGEST_CANVAS:
        yield from _export_by_bands(layout, notes)
        return
    encoded = yield from picture(layout)
    kept = [whole for kind, whole in chunks_in(encoded) if kind in (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")]
    yield Step(1.0, part=b"".join([PNG_SIGNATURE, kept[0], notes, *kept[1:]]))


def _export_by_bands(layout: Layout, notes: bytes) -> Job[None]:
    """Too large for one canvas, so the browser cannot encode it: read it back in bands and deflate those here."""
    width, height, channels = layout.width, layout.height, 4 if layout.sheet.transparent else 3
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6 if channels == 4 else 2, 0, 0, 0))
    yield fonts()._replace(part=PNG_SIGNATURE + header + notes)
    deflater, above = zlib.compressobj(3), np.zeros((1, width * channels), np.uint8)
    band_height = min(TILE_PX, LARGEST_CANVAS // width)
    for top in range(0, height, band_height):
        band = Box(0, top, width, min(band_height, height - top))
        painted = (top + 0.6 * band.height) / height
        yield from paint_band(layout, band, top / height, painted)
        for row in range(0, band.height, ROWS_PER_STEP):
            drawing = DisplayList(OFFSCREEN)
            drawing.op("readRows", row, min(ROWS_PER_STEP, band.height - row))
            progress = painted + 0.4 * row / height
            pixels = np.frombuffer((yield Step(progress, drawing)), np.uint8)
            rows = pixels.reshape(-1, width, 4)[:, :, :channels].reshape(-1, width * channels)
            filtered = np.full((len(rows), 1 + width * channels), UP_FILTER, np.uint8)
            filtered[:, 1:] = rows - np.concatenate([above, rows[:-1]])
            above = rows[-1:]
            yield Step(progress, part=chunk(b"IDAT", deflater.compress(filtered.tobytes())))
    yield Step(1.0, part=chunk(b"IDAT", deflater.flush()) + chunk(b"IEND", b""))


def _notes(layout: Layout, address: str) -> bytes:
    per_metre = round(layout.sheet.size.dpi / MM_PER_INCH * 1000)
    notes = chunk(b"sRGB", b"\0") + chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    notes += chunk(b"tEXt", b"Software\0" + GENERATOR.encode())
    notes += chunk(b"tEXt", b"Comment\0" + record_of(layout, with_link=False).encode())
    return notes + (link_chunk(address) if address else b"")
