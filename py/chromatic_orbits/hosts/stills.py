"""Still pictures of a scene, where there is no stage to play it on."""

from dataclasses import replace
from math import ceil
from typing import Any, Final

from ..base.errors import InputError
from ..base.progress import ProgressBar
from ..drawing.artwork import Artwork
from ..lab.showing import ON_THE_STEP, Showing, amount
from ..lab.viewer import STILL_AT_S
from ..physics.extra_force import ExtraForce
from ..printing import svg
from ..printing.layout import Layout
from ..printing.sheet import MM_PER_INCH, Sheet, Size
from ..viewer.artwork import AHEAD_S, AHEAD_WORK, arrived, artwork_of
from ..viewer.document import LAST_TICK, Document, ExposureStart
from ..viewer.exposure import CROWD_SAMPLE
from .jobs import file_from

ON_SCREEN: Final = Sheet(Size("", 560, 560, dpi=96), caption=False, linked=False)
TOLERANCE_MM: Final = 0.3 * MM_PER_INCH / ON_SCREEN.size.dpi


def artwork_until(document: Document, until: Any, force: ExtraForce | None = None) -> Artwork:
    """An exposure up to a time, or with None the print shop's choice. No link can hold a force, so that has none."""
    start = arrived(document)
    system = start.system
    if force:
        system.extra_force = force
    if until is not None:
        until = amount("until", until, "time", system.units)
        steps = (until - system.t) / system.dt
        if not 0 < steps <= LAST_TICK:
            raise InputError(f"until is {until:g}; give a time after {system.t:g}, within {LAST_TICK:.0e} steps.")
        exposure = document.exposure or ExposureStart(start.tick, document.settings.follow)
        document = replace(document, exposure=exposure, until=start.tick + max(1, ceil(steps - ON_THE_STEP)))
    artwork = artwork_of(document, start)
    return replace(artwork, link="") if force else artwork


def still_of(showing: Showing) -> str:
    """What the stage draws by `until`, or in a while. A great crowd without ink is caught as it is then."""
    run, settings = showing.start(), showing.document.settings
    seconds = AHEAD_S if showing.ink else max(STILL_AT_S, settings.trail)
    last = showing.last_tick(run) or ceil(min(seconds * run.steps_per_s, AHEAD_WORK / run.step_work))
    if showing.ink or len(run.system) + len(run.system.dust) <= 2 * CROWD_SAMPLE:
        return small_svg(artwork_of(run.recipe(settings, last, ExposureStart(0, settings.follow)), run))
    with ProgressBar(lambda: run.tick, last):
        run.advance(last)
    return small_svg(artwork_of(run.recipe(settings, run.tick), run))


def small_svg(artwork: Artwork) -> str:
    return file_from(svg.export(Layout(artwork, ON_SCREEN), TOLERANCE_MM)).decode()
