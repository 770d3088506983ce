"""What a link, an autosave or a poster's PNG holds. docs/sandbox.md describes the format."""

import json
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from ..base.errors import InputError
from ..links.envelope import DAMAGED, NEWER, TooLargeError, seal, unseal
from .menu import REPERTOIRE
from .settings import Follow, Settings, is_follow
from .snapshot import Snapshot

TAG: Final = "s"
VERSION: Final = 1
LAST_TICK: Final = 10**12


class Deed(NamedTuple):
    """An edit, stamped with the number of steps taken before it."""

    tick: int
    kind: str
    details: dict[str, Any]

    def bodies(self) -> list[int]:
        """The ids that it names."""
        named = [self.details[key] for key in ("body", "primary") if key in self.details]
        return named + [body for body, _ in self.details.get("changes", ())]


class Exposure(NamedTuple):
    """When the shutter opened, and what the camera followed."""

    tick: int
    follow: Follow


@dataclass(frozen=True)
class Setup:
    key: str  # The built-in scene that it began as, or empty.
    snapshot: Snapshot | None = None  # Without one, it starts from that scene's recipe.
    deeds: tuple[Deed, ...] = ()
    until: int = 0  # The tick to show.
    exposure: Exposure | None = None
    settings: Settings = field(default_factory=Settings)
    own: bool = False  # It has work in it that the menu does not hold.


class Limits(NamedTuple):
    size: int  # Bytes, inflated.
    deeds: int


# A link comes from anyone and opens unasked, so it may ask for less than a file that was chosen or saved here.
LINK: Final = Limits(size=32 * 1024, deeds=200)
FILE: Final = Limits(size=24 * 1024 * 1024, deeds=100_000)


def encode(setup: Setup, limits: Limits) -> str:
    facts, data = setup.snapshot or (None, b"")
    header: dict[str, Any] = {"scene": setup.key, "snapshot": facts, "deeds": setup.deeds, "until": setup.until}
    header |= {"exposure": setup.exposure, "settings": setup.settings.differences(), "own": setup.own}
    text = json.dumps({name: value for name, value in header.items() if value}, separators=(",", ":")).encode()
    if len(text) + len(data) >= limits.size or len(setup.deeds) > limits.deeds:
        raise TooLargeError(
            "This scene is too large for a link, which holds about 400 bodies or 200 edits of a recipe."
        )
    # A crowd's digits are noise: deflating them would gain little and cost several frames.
    return seal(TAG, VERSION, text + b"\n" + data, effort=9 if len(data) < LINK.size else 0)


def decode(text: str, limits: Limits) -> Setup:
    """The snapshot and the deeds are checked further as they are used."""
    line, _, data = unseal(TAG, VERSION, text, limits.size).partition(b"\n")
    try:
        setup = _setup_from(json.loads(line), data)
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(DAMAGED) from None
    if len(setup.deeds) > limits.deeds:
        raise TooLargeError(f"This link is too large: it may hold {limits.deeds:,} edits at most.")
    if setup.key not in REPERTOIRE and (setup.key or not setup.snapshot):
        raise InputError(NEWER if setup.key else DAMAGED)
    return setup


def _setup_from(header: dict[str, Any], data: bytes) -> Setup:
    key, until, facts = header.get("scene", ""), header.get("until", 0), header.get("snapshot")
    deeds = tuple(Deed(*each) for each in header.get("deeds", ()))
    tick, follow = header.get("exposure", (0, ()))
    ticks = [0, *(deed.tick for deed in deeds), until, LAST_TICK]
    sound = type(key) is str and all(type(each) is int for each in (*ticks, tick)) and is_follow(follow)
    if not (sound and ticks == sorted(ticks) and 0 <= tick <= until):
        raise ValueError("its times are out of order")
    if data and not facts:
        raise ValueError("it has bodies, and nothing to read them by")
    exposure = Exposure(tick, tuple(follow)) if "exposure" in header else None
    settings = Settings().changed(header.get("settings", {}))
    return Setup(key, Snapshot(dict(facts), data) if facts else None, deeds, until, exposure, settings, "own" in header)
