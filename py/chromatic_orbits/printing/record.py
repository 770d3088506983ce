"""What a file records of how it was made. docs/notebooks.md describes it."""

import json
import re
from contextlib import suppress
from typing import Any, Final

from .. import __version__
from ..base.errors import InputError
from ..links.addresses import fragment_in
from .layout import Layout
from .sheet import FINEST_DPI, OWN_SIZE

GENERATOR: Final = f"Chromatic Orbits {__version__}"
ELEMENT: Final = '<metadata id="chromatic-orbits">'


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


def link_in_svg(data: bytes) -> str:
    """Empty for a file that is no SVG."""
    if b"<svg" not in data[:1000] or not data.lstrip().startswith(b"<"):
        return ""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        if link := fragment_in(
            str(json.loads(data.partition(ELEMENT.encode())[2].partition(b"<")[0])["link"]).encode()
        ):
            return link
    raise InputError("This SVG carries no link. It was made without one, or a program has since removed it.")
