"""Every built-in scene by its key, in the order of a menu."""

from typing import Final

from .classroom import CLASSROOM
from .crowds import CROWDS
from .missions import MISSIONS
from .published import PUBLISHED
from .real_sky import REAL_SKY
from .scene import Scene

SCENES: Final[dict[str, Scene]] = {**REAL_SKY, **MISSIONS, **CLASSROOM, **PUBLISHED, **CROWDS}
