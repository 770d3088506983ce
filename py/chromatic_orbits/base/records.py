"""Comparing states."""

import zlib
from collections.abc import Iterable
from typing import Any


def differences(record: Any) -> dict[str, Any]:
    """The fields of a dataclass that are not at their defaults."""
    usual = vars(type(record)())
    return {name: value for name, value in vars(record).items() if value != usual[name]}


def fingerprint(parts: Iterable[bytes]) -> str:
    """Quick for megabytes, and no defence against a forger."""
    whole = b"".join(parts)
    return f"{zlib.crc32(whole):08x}{zlib.adler32(whole):08x}"
