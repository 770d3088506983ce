"""The named compositions. Links store the name, so a released one never changes."""

from typing import Final

from .composition import Composition, Row, around

OVERTURE: Final = "overture"

GALLERY: Final = {
    OVERTURE: Composition(
        "vespers",
        around(5, [Row(1.46, -0.25, 1, 0.66, 3)]) + around(5, [Row(0.98, -0.15, 1, 0.6, 1)]),
        seconds=24,
        pen=1.7,
        collisions=True,
        note="",
    ),
}
