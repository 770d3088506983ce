"""Formats, paper sizes and lengths as a script or the command line gives them."""

import re
from math import ceil, floor, sqrt
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..physics.validation import number, whole_number
from .sheet import FINEST_DPI, MM_PER_INCH, MOST_PIXELS, SIDES_PX, SIZES, Size, own_size

FORMATS: Final = ("svg", "png", "mp4")
USUAL_DPI: Final = 300
SIDES_MM: Final = (10, 5000)
MM_PER: Final = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH}
PAPERS: Final = {
    "a0": "841x1189mm",
    "a1": "594x841mm",
    "a2": "420x594mm",
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
    "18x24": "18x24in",
}
NAMES: Final = [*(name for name in SIZES if name not in PAPERS), *PAPERS]
_NUMBER: Final = r"(\d{1,9}(?:\.\d+)?|\.\d+)"


def size_for(given: Any, dpi: Any, landscape: bool, in_pixels: bool) -> Size:
    """From a name, text such as "297x210mm", or a pair of pixels. A file that is not `in_pixels` may be any size."""
    dpi = None if dpi is None else whole_number("dpi", dpi, 10, FINEST_DPI)
    text = ("x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)).strip().lower()
    if text in SIZES and not (dpi and text in PAPERS):
        size = SIZES[text]._replace(dpi=dpi or SIZES[text].dpi)
    elif found := re.fullmatch(
        rf"{_NUMBER}\s*(mm|cm|in|px)?\s*[x×]\s*{_NUMBER}\s*(mm|cm|in|px)?", PAPERS.get(text, text)
    ):
        width, height, units = (
            float(found[1]),
            float(found[3]),
            (found[2] or found[4] or "px", found[4] or found[2] or "px"),
        )
        if units == ("px", "px"):
            size = _of_pixels(width, height, dpi or USUAL_DPI, in_pixels)
        elif "px" in units:
            raise InputError(f"size is {quoted(given)}; give both sides in pixels, or neither.")
        else:
            size = _of_paper(width * MM_PER[units[0]], height * MM_PER[units[1]], dpi, in_pixels)
    else:
        raise InputError(
            f"size is {quoted(given)}; give sides such as 297x210mm, 8.5x11in or 1920x1080px, "
            f"or one of {', '.join(NAMES)}."
        )
    return size._replace(width=size.height, height=size.width) if landscape and size.height > size.width else size


def millimetres(name: str, given: Any) -> float:
    """From a number of them, or text such as "0.5in"."""
    if isinstance(given, str):
        if found := re.fullmatch(rf"{_NUMBER}\s*(mm|cm|in)?", given.strip().lower()):
            return float(found[1]) * MM_PER[found[2] or "mm"]
    elif (length := number(name, given)) >= 0:
        return length
    raise InputError(f"{name} is {quoted(given)}; give a length such as 15mm, 2cm or 0.5in.")


def _of_pixels(width: float, height: float, dpi: int, in_pixels: bool) -> Size:
    if not (width.is_integer() and height.is_integer()) or min(width, height) < SIDES_PX[0]:
        raise InputError(
            f"The size is {width:g} × {height:g} pixels; each side must be a whole number, at least {SIDES_PX[0]}. "
            "For paper, add mm, cm or in."
        )
    if in_pixels:
        return own_size(int(width), int(height))._replace(dpi=dpi)
    return _of_paper(width / dpi * MM_PER_INCH, height / dpi * MM_PER_INCH, dpi, in_pixels)


def _of_paper(width: float, height: float, dpi: int | None, in_pixels: bool) -> Size:
    if not SIDES_MM[0] <= min(width, height) <= max(width, height) <= SIDES_MM[1]:
        raise InputError(
            f"The size is {width:g} × {height:g} mm; each side must be from {SIDES_MM[0]} to {SIDES_MM[1]}."
        )
    across, down = width / MM_PER_INCH, height / MM_PER_INCH
    if not in_pixels:
        dpi = dpi or FINEST_DPI
        return Size("", round(across * dpi), round(down * dpi), dpi)
    finest = floor(min(SIDES_PX[1] / max(across, down), 0.999 * sqrt(MOST_PIXELS / (across * down))))
    dpi = dpi or min(finest, max(USUAL_DPI, ceil(SIDES_PX[0] / min(across, down))))
    return own_size(round(across * dpi), round(down * dpi))._replace(dpi=dpi)
