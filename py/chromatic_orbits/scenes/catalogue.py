"""Every built-in scene by its key, in the order of a menu."""

from typing import Final

from .classroom import CLASSROOM
from .crowds import CROWDS
from .published import PUBLISHED
from .scene import Scene

SCENES: Final[dict[str, Scene]] = {**CLASSROOM, **PUBLISHED, **CROWDS}
