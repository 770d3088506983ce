"""Where the built site is."""

from pathlib import Path
from typing import Final

from ..base.errors import InputError

PACKAGE: Final = Path(__file__).parents[1]
PLACES: Final = (PACKAGE / "site", PACKAGE.parent.parent / "dist")  # In a wheel, and a checkout.


def built_site() -> Path:
    if site := next((place for place in PLACES if (place / "index.html").is_file()), None):
        return site
    raise InputError("This is a checkout whose site is not built yet. Run `python3 build.py`.")
