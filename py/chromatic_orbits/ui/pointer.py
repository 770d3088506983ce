"""What a press or a key means on any stage."""

from typing import Final

ARROWS: Final = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_TAP_SLOP_PX: Final = {"pen": 10.0, "touch": 14.0}  # A finger rolls as it lifts.


def tap_slop_px(device: str) -> float:
    """A press that moves less than this many CSS pixels is a tap."""
    return _TAP_SLOP_PX.get(device, 8.0)
