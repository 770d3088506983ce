"""What a script calls to draw, in the lab, a notebook or a terminal. docs/lab.md is the manual."""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from ..base.errors import InputError, quoted
from ..base.notebook import notebook_shell
from ..lab.api import DISPLAY, Display
from ..lab.plotting import chart_of
from ..lab.showing import View, look_for, showing_of
from ..links.addresses import fragment_in
from ..physics.editing import BodyKey
from ..physics.system import System
from ..scenes.scene import Scene
from ..viewer.artwork import arrived
from ..viewer.chart import Chart
from ..viewer.document import FILE
from ..viewer.load import at_address


def show(
    system: System | Scene,
    *,
    ink: bool = False,
    palette: str | None = None,
    colour_by: ArrayLike | None = None,
    follow: BodyKey | tuple[BodyKey, BodyKey] | None = None,
    reach: float | None = None,
    tilt: float | None = None,
    turn: float | None = None,
    pace: float | None = None,
    until: float | None = None,
    trail: int | None = None,
    **look: int,
) -> None:
    """Play a copy of a system, or one of SCENES, on the stage.

    ink        Paint a long exposure in place of trails.
    palette    A name from PALETTES.
    colour_by  A number for each body, or for each grain of dust.
               The palette runs from the least to the greatest.
    follow     A body to keep in the middle, or a pair to turn with.
    reach      How far from the middle the view should reach.
    tilt       In space, degrees from above (0) to edge on (90).
    turn       In space, degrees round the z axis.
    pace       Simulated time for each second.
    until      A time at which to pause.
    trail      How many seconds a trail lasts, from 0 to 60.
    look       exposure (-20 to 20), glow (0 to 30), pen (3 to 30),
               symmetry (1 to 12) and mirror, for ink.

    The last call wins. A notebook shows a still picture, and a
    script in a terminal saves one.
    """
    showing = showing_of(system, View(follow, reach, tilt, turn), colour_by, pace)
    showing = showing.styled(look_for(palette, look), trail, ink, until)
    _display().show(showing)


def plot(
    x: ArrayLike,
    y: ArrayLike | Mapping[str, ArrayLike],
    *,
    title: str = "",
    label: str = "",
    xlabel: str = "",
    ylabel: str = "",
    dots: bool = False,
    log: str = "",
    equal: bool = False,
) -> None:
    """Draw y against x. Calls with the same title share a chart.

    y      One line, a column for each line, or a dict of lines.
    dots   Mark the points and do not join them.
    log    Which axes are logarithmic: "x", "y" or "xy".
    equal  Give both axes one scale, as a map has.

    A point that its axes cannot hold, such as NaN, leaves a gap.
    """
    chart = chart_of(x, y, label, dots, Chart(title, xlabel, ylabel, log, equal))
    _display().plot(chart)


def from_link(link: str) -> System:
    """The system that a link from the sandbox opens on."""
    if not (isinstance(link, str) and (fragment := fragment_in(link.encode(errors="replace")))):
        raise InputError(f"link is {quoted(link)}; it must be what Copy link gives in the sandbox.")
    document = at_address(fragment, FILE).start
    run = arrived(document)
    run.advance(document.until - run.tick)
    return run.as_asked()


def _display() -> Display:
    if lab := DISPLAY.get():
        return lab
    from . import notebook, terminal  # The lab starts without them.

    return notebook.NOTEBOOK if notebook_shell() else terminal.TERMINAL
