"""Tells a file's kind from its first bytes."""

from typing import Final

PNG_SIGNATURE: Final = b"\x89PNG\r\n\x1a\n"


def is_png(data: bytes) -> bool:
    """However early it was cut off."""
    return bool(data) and PNG_SIGNATURE.startswith(data[: len(PNG_SIGNATURE)])


def is_svg(data: bytes) -> bool:
    head = data[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    return head.startswith(b"<") and b"<svg" in head
