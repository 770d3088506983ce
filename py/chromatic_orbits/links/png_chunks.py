"""The chunks of a PNG file, one of which may carry a link."""

import struct
import zlib
from collections.abc import Iterator
from typing import Final

from ..base.errors import InputError
from ..base.file_kinds import PNG_SIGNATURE
from ..base.language import _

LINK_KEYWORD: Final = b"chromatic-orbits\0"


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def chunks_in(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's kind, and the whole of it, up to any that is cut short."""
    at = len(PNG_SIGNATURE)
    while at + 12 <= len(data) and data[at + 4 : at + 8].isalpha():
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if end > len(data):
            return
        yield data[at + 4 : at + 8], data[at:end]
        at = end


def link_chunk(address: str) -> bytes:
    return chunk(b"tEXt", LINK_KEYWORD + address.encode())


def address_in(data: bytes) -> bytes:
    kind = b""
    for kind, whole in chunks_in(data):
        if kind == b"tEXt" and whole[8:].startswith(LINK_KEYWORD):
            return whole[8 + len(LINK_KEYWORD) : -4]
    if kind != b"IEND":
        raise InputError(_("This picture is cut short or damaged, and no link is left in it. Try a whole copy."))
    raise InputError(
        _("This picture carries no painting. It was exported without its link, or an app has since removed it.")
    )
