"""Users' text inside HTML or SVG that we write."""

import re
from typing import Final

_ENTITIES: Final = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def escaped(words: str) -> str:
    """For an element or a quoted attribute. Not `html.escape`, whose module would add to every first visit."""
    writable = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", words)  # XML has no way to write these.
    return writable.translate(_ENTITIES)
