"""Bytes as text for a URL's fragment: `<tag><version>.<deflated, base64url>.<checksum>`. Every room's links use it."""

import binascii
import re
import zlib
from typing import Final

from ..base.errors import InputError
from ..base.language import _

DAMAGED: Final = _("This link is damaged: part of it is missing or was changed. Ask for it to be sent again.")
NEWER: Final = _(
    "This link was made by a newer version of Chromatic Orbits. Reload the page to update, then open it again."
)
RUN: Final = 200  # Some messengers split a link at a longer run of letters, so dots break it up.

_TO_URL: Final = bytes.maketrans(b"+/", b"-_")
_FROM_URL: Final = bytes.maketrans(b"-_", b"+/")


class TooLargeError(InputError):
    """Past a stated limit."""


def seal(tag: str, version: int, data: bytes, effort: int = 9) -> str:
    deflated = zlib.compress(data, effort, wbits=-15)
    text = binascii.b2a_base64(deflated, newline=False).translate(_TO_URL, b"=").decode()
    body = ".".join([f"{tag}{version}", *(text[at : at + RUN] for at in range(0, len(text), RUN))])
    return f"{body}.{_checksum(body)}"


def unseal(tag: str, newest: int, text: str, max_bytes: int) -> bytes:
    """The bytes inside. White space, and punctuation after the end, are what mail and chat add: they are ignored."""
    too_large = TooLargeError(
        _("This link is too large: it may hold {max_bytes:,} kB at most.").format(max_bytes=max_bytes // 1024)
    )
    if len(text) > 2 * max_bytes:
        raise too_large
    text = re.sub(r"\s", "", text).rstrip(".,;:!?)]>\"'")
    head = re.match(rf"{tag}(\d{{1,6}})\.", text, re.ASCII)
    if head and int(head[1]) > newest:
        raise InputError(NEWER)
    body, _unused, checksum = text.rpartition(".")
    if not head or checksum != _checksum(body):
        raise InputError(DAMAGED)
    inflater = zlib.decompressobj(wbits=-15)
    try:
        deflated = binascii.a2b_base64(body[head.end() :].encode().translate(_FROM_URL, b".") + b"==")
        data = inflater.decompress(deflated, max_bytes + 1)
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if len(data) > max_bytes:
        raise too_large
    if not inflater.eof:
        raise InputError(DAMAGED)
    return data


def _checksum(body: str) -> str:
    """Hexadecimal, because link detectors drop a trailing - or _."""
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
