"""The axes of the kernels. Their source is imported twice: for the plane and, under another name, for space."""

from typing import Final

DIMENSIONS: Final = 3 if ".kernels_3d." in __name__ else 2
AXES: Final = tuple(range(DIMENSIONS))
