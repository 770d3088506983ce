"""Small pieces of text that every room writes the same way."""

from typing import Final

LONGEST_TITLE: Final = 80


def tidy_title(title: str) -> str:
    return " ".join(title.split())[:LONGEST_TITLE]


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def byte_count(size: int) -> str:
    if size < 1000:
        return counted(size, "byte", "bytes")
    return f"{size / 1000:.0f} kB" if size < 999_500 else f"{size / 1e6:,.1f} MB".replace(".0 ", " ")
