"""Numbers as the panel shows them. Any of them can be typed back in."""

from math import floor, isfinite, log10

from ..base.language import local_number, ngettext


def figure(value: float, digits: int = 4) -> str:
    return local_number(_in_english(value, digits))


def _in_english(value: float, digits: int) -> str:
    if not isfinite(value):
        return "∞"
    mantissa, _, exponent = f"{value + 0.0:.{digits - 1}e}".partition("e")
    if -4 <= int(exponent) < 6:
        text = f"{value + 0.0:.{max(0, digits - 1 - int(exponent))}f}"
        return text.rstrip("0").rstrip(".") if "." in text else text
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"


def steady(value: float, change: float) -> str:
    """With a fixed number of decimals, enough to show this much change, so that a running figure does not jitter."""
    decimals = -floor(log10(change))
    return local_number(f"{value:.{max(0, decimals)}f}" if -4 < decimals < 7 and abs(value) < 1e9 else f"{value:.4e}")


def body_count(count: int) -> str:
    return ngettext("{count:,} body", "{count:,} bodies", count).format(count=count)


def round_length(most: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** floor(log10(most))
    return next((step * power for step in (5, 2) if step * power <= most), power)
