"""What a link, an autosave or a poster's PNG holds. docs/formats.md describes the format."""

import json
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from ..base.errors import InputError
from ..base.language import _
from ..links.envelope import DAMAGED, NEWER, TooLargeError, seal, unseal
from .menu import MENU
from .settings import Follow, Settings, is_follow
from .snapshot import Snapshot

TAG: Final = "s"
VERSION: Final = 1
LAST_TICK: Final = 10**12


class Edit(NamedTuple):
    """An edit, stamped with the number of steps taken before it."""

    tick: int
    kind: str
    details: dict[str, Any]

    def bodies(self) -> list[int]:
        """The ids that it names."""
        named = [self.details[key] for key in ("body", "primary") if key in self.details]
        return named + [body for body, _unused in self.details.get("changes", ())]


class ExposureStart(NamedTuple):
    """When it began, and the camera then."""

    tick: int
    follow: Follow
    camera: tuple[float, ...] = ()  # Span, x and y. Without them it is inked through the camera that the document has.


class Checkpoint(NamedTuple):
    """The state part of the way through a recipe, so that it need not be replayed to there."""

    snapshot: Snapshot
    tick: int
    done: int  # Edits.
    dt: float
    work: float
    ids: list[int]  # Empty if they are the rows.
    next_id: int


@dataclass(frozen=True)
class Document:
    key: str  # The built-in scene that it began as, or empty.
    snapshot: Snapshot | None = None  # Without one, it starts from that scene's recipe.
    edits: tuple[Edit, ...] = ()
    until: int = 0  # The tick to show.
    exposure: ExposureStart | None = None
    settings: Settings = field(default_factory=Settings)
    checkpoint: Checkpoint | None = None
    since: float | None = None  # The time of the last edit or collision before the snapshot.


class Limits(NamedTuple):
    size: int  # Bytes, inflated.
    edits: int


# A link comes from anyone and opens unasked, so it may ask for less than a file that was chosen or saved here.
LINK: Final = Limits(size=32 * 1024, edits=200)
FILE: Final = Limits(size=24 * 1024 * 1024, edits=100_000)


def encode(document: Document, limits: Limits) -> str:
    facts, data = document.snapshot or (None, b"")
    header: dict[str, Any] = {
        "scene": document.key,
        "snapshot": facts,
        "deeds": document.edits,
        "until": document.until,
    }
    header |= {"settings": document.settings.differences(), "since": document.since is not None and [document.since]}
    if exposure := document.exposure:
        header |= {"exposure": exposure[:2], "exposed": exposure.camera}
    if checkpoint := document.checkpoint:
        header["checkpoint"] = [len(data), checkpoint.snapshot.facts, *checkpoint[1:]]
        data += checkpoint.snapshot.data
    text = json.dumps({name: value for name, value in header.items() if value}, separators=(",", ":")).encode()
    if len(text) + len(data) >= limits.size or len(document.edits) > limits.edits:
        raise TooLargeError(
            _("This scene is too large for a link, which holds about 400 bodies or 200 edits of a recipe.")
        )
    # A crowd's digits are noise: deflating them would gain little and cost several frames.
    return seal(TAG, VERSION, text + b"\n" + data, effort=9 if len(data) < LINK.size else 0)


def decode(text: str, limits: Limits) -> Document:
    """The snapshot and the edits are checked further as they are used."""
    line, _unused, data = unseal(TAG, VERSION, text, limits.size).partition(b"\n")
    try:
        document = _document_from(json.loads(line), data)
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(DAMAGED) from None
    if len(document.edits) > limits.edits:
        raise TooLargeError(
            _("This link is too large: it may hold {edits:,} edits at most.").format(edits=limits.edits)
        )
    if document.key not in MENU and (document.key or not document.snapshot):
        raise InputError(NEWER if document.key else DAMAGED)
    return document


def _document_from(header: dict[str, Any], data: bytes) -> Document:
    key, until, facts = header.get("scene", ""), header.get("until", 0), header.get("snapshot")
    edits = tuple(Edit(*each) for each in header.get("deeds", ()))
    tick, follow = header.get("exposure", (0, ()))
    ticks = [0, *(edit.tick for edit in edits), until, LAST_TICK]
    sound = type(key) is str and all(type(each) is int for each in (*ticks, tick)) and is_follow(follow)
    if not (sound and ticks == sorted(ticks) and 0 <= tick <= until):
        raise ValueError("its times are out of order")
    checkpoint = None
    if "checkpoint" in header:
        split, state, *rest = header["checkpoint"]
        data, checkpoint = data[:split], Checkpoint(Snapshot(dict(state), data[split:]), *rest)
    if data and not facts:
        raise ValueError("it has bodies, and nothing to read them by")
    camera = tuple(header.get("exposed", ()))
    Settings().changed(dict(zip(("span", "x", "y"), camera, strict=True)) if camera else {})
    exposure = ExposureStart(tick, tuple(follow), camera) if "exposure" in header else None
    (since,) = header.get("since", [None])
    settings = Settings().changed(header.get("settings", {}))
    return Document(
        key, Snapshot(dict(facts), data) if facts else None, edits, until, exposure, settings, checkpoint, since
    )
