"""What the lower layers know of notebooks."""

import sys
from collections.abc import Callable
from typing import Any, ClassVar


def notebook_shell() -> Any:
    """IPython's shell if this is a notebook's kernel, and else None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


class Displayed:
    """A notebook shows it as a picture. The package's `__init__` says what draws that, so imports still run one way."""

    __slots__ = ()
    bundle_of: ClassVar[Callable[[Any], dict[str, str]]]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return Displayed.bundle_of(self)
