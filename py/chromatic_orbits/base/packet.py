"""A JSON header and binary buffers in one block, so that they cross to js_shim/packet.js in one copy."""

import json
import struct
from collections.abc import Sequence
from typing import Any


def pack(header: dict[str, Any], buffers: Sequence[bytes] = ()) -> bytes:
    """Little-endian uint32s (whole length, parts, each part's length), then the parts, each padded to 4 bytes."""
    parts = [json.dumps(header, separators=(",", ":"), allow_nan=False).encode(), *buffers]
    body = b"".join([part + bytes(-len(part) % 4) for part in parts])
    return struct.pack(f"<{len(parts) + 2}I", 4 * len(parts) + 8 + len(body), len(parts), *map(len, parts)) + body
