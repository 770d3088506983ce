"""Small pieces of text that every room writes the same way."""

from typing import Final

from .language import _, ngettext

LONGEST_TITLE: Final = 80


def tidy_title(title: str) -> str:
    return " ".join(title.split())[:LONGEST_TITLE]


def counted(count: int, one: str, many: str) -> str:
    """For the rooms that stay in English. Others use `ngettext`."""
    return f"{count:,} {one if count == 1 else many}"


def listed(items: list[str]) -> str:
    """Such as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def byte_count(size: int) -> str:
    if size < 1000:
        return ngettext("{count} byte", "{count} bytes", size).format(count=size)
    if size < 999_500:
        return _("{size:.0f} kB").format(size=size / 1000)
    return _("{size:,g} MB").format(size=round(size / 1e6, 1))
