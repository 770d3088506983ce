"""The pages' SVG, without a page."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from ..base.errors import InputError
from ..drawing.artwork import Artwork
from ..links.addresses import fragment_in, room_of
from ..printing import svg
from ..printing.layout import Layout
from ..printing.sheet import Sheet
from ..studio import artwork as paintings
from ..studio import link
from ..studio.load import painting_at
from ..viewer import artwork as scenes
from ..viewer.document import LAST_TICK, ExposureStart
from ..viewer.load import in_file


def artwork_in(data: bytes, name: str, until: float | None) -> Artwork:
    """From anything that the studio or the sandbox opens. A scene may be drawn up to a time."""
    if room_of(fragment := fragment_in(data)) == "Studio":
        if until is not None:
            raise InputError("--until is for scenes. A painting is drawn up to the moment that its link holds.")
        return paintings.artwork_of(painting_at(fragment, link.FILE))
    document = in_file(data, name).start
    start = scenes.arrived(document)
    if until is not None:
        steps = (until - start.system.t) / start.system.dt
        if not 0 < steps <= LAST_TICK:
            raise InputError(
                f"--until is {until:g}; give a time after {start.system.t:g}, within {LAST_TICK:.0e} steps."
            )
        exposure = document.exposure or ExposureStart(start.tick, document.settings.follow)
        document = replace(document, exposure=exposure, until=start.tick + ceil(steps))
    return scenes.artwork_of(document, start)


def svg_of(artwork: Artwork, sheet: Sheet, report_progress: Callable[[float], None]) -> bytes:
    parts = []
    for step in svg.export(Layout(artwork, sheet)):
        parts.append(step.part)
        report_progress(step.progress)
    return b"".join(parts)
