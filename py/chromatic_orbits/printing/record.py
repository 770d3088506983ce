"""What a file records of how it was made. docs/notebooks.md describes it."""

import json
import re
from typing import Any, Final

from .. import __version__
from .layout import Layout
from .sheet import FINEST_DPI, OWN_SIZE

GENERATOR: Final = f"Chromatic Orbits {__version__}"


def record_of(layout: Layout, with_link: bool = True) -> str:
    """JSON in plain ASCII that XML need not escape. Given its link and options, `export` makes the same file."""
    sheet, size = layout.sheet, layout.sheet.size
    options = {name: value for name, value in sheet.differences().items() if name not in ("dated", "linked")}
    options["caption"] = sheet.caption
    if sheet.size_name == OWN_SIZE:
        exact = f"{size.width / 100:g}x{size.height / 100:g}mm" if size.dpi == FINEST_DPI else ""
        options |= {"size": exact or f"{size.width}x{size.height}px", "dpi": size.dpi}
    record: dict[str, Any] = {"generator": GENERATOR, "options": options, "palette": layout.artwork.look.palette}
    if sheet.linked and with_link:
        record["link"] = layout.artwork.link
    return re.sub("[<>&]", lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(record, sort_keys=True))
