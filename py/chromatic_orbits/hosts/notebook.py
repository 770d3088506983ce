"""A system, `show` and `plot` in a notebook."""

import sys
from base64 import b64encode
from importlib.util import find_spec
from typing import Any, Final

import numpy as np

from ..base.markup import escaped
from ..base.notebook import notebook_shell
from ..base.wording import counted
from ..lab.chart_files import to_svg
from ..lab.plotting import joined
from ..lab.showing import Showing
from ..physics.system import System
from ..physics.table import MOTION_IN
from ..physics.units import KIND_OF
from ..viewer.chart import LARGEST, Chart
from ..viewer.formatting import figure
from .orbit_diagram import diagram_of
from .stills import still_of

MOST_ROWS: Final = 20
NO_PICTURES: Final = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")  # Backends that only write files.


def bundle_of(system: System) -> dict[str, str]:
    if not len(system) + len(system.dust):
        return {}
    picture = diagram_of(system)
    image = f'<img alt="The orbits" src="data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}">'
    return {"text/html": f"<div>{image}{_table(system)}</div>", "image/svg+xml": picture}


def _table(system: System) -> str:
    fields, units, names = ("m", *MOTION_IN[system.dimensions]), system.units, system.names
    heads = ["id", "name", *(f"{field} ({units.symbol(KIND_OF[field])})" if units else field for field in fields)]
    columns = [getattr(system, field)[:MOST_ROWS].tolist() for field in fields]
    rows = [
        [str(body), names.get(body, ""), *(figure(column[row]) for column in columns)]
        for row, body in enumerate(system.ids[:MOST_ROWS].tolist())
    ]
    dust = f" and {counted(len(system.dust), 'grain', 'grains')}" if len(system.dust) else ""
    summary = (
        f"{counted(len(system), 'body', 'bodies')}{dust} at t = {figure(system.t)}{f' {units.time}' if units else ''}."
    )
    summary += f" The first {MOST_ROWS} are listed." if len(system) > MOST_ROWS else ""
    body = "".join(_row("td", row) for row in rows)
    return f"<p>{escaped(summary)}</p><table><thead>{_row('th', heads)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: list[str]) -> str:
    # Between two plain dollar signs a notebook would set a formula.
    texts = (escaped(cell).replace("$", "<span>$</span>") for cell in cells)
    return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"


class Notebook:
    """Calls to `plot` share a chart only within one run of a cell."""

    def __init__(self) -> None:
        self._cell = 0
        self._charts: dict[str, tuple[Chart, Any]] = {}  # With the output that shows each.

    def show(self, showing: Showing) -> None:
        sys.modules["IPython.display"].display(_picture(still_of(showing), "The orbits"), raw=True)

    def plot(self, chart: Chart) -> None:
        cell = notebook_shell().execution_count
        if find_spec("matplotlib") and _plotted_by_matplotlib(chart, cell):
            return
        if cell != self._cell:
            self._cell, self._charts = cell, {}
        if chart.title in self._charts:
            earlier, output = self._charts[chart.title]
            chart = joined(earlier, chart)
            output.update(_picture(to_svg(chart), "A chart"), raw=True)
        else:
            output = sys.modules["IPython.display"].display(
                _picture(to_svg(chart), "A chart"), raw=True, display_id=True
            )
        self._charts[chart.title] = chart, output


def _picture(svg: str, words: str) -> dict[str, str]:
    return {"image/svg+xml": svg.partition("?>\n")[2] or svg, "text/plain": f"<{words}>"}


def _plotted_by_matplotlib(chart: Chart, cell: int) -> bool:
    """On pyplot's current figure, so that the rest of the cell can add to it or save it."""
    from matplotlib import pyplot

    if pyplot.get_backend().lower() in NO_PICTURES:
        return False
    axes = pyplot.figure(f"{chart.title} [{cell}]").gca()
    for line in chart.lines:
        x, y = np.where(np.abs(line.points) <= LARGEST, line.points, np.nan)
        axes.plot(x, y, "o" if line.dots else "-", markersize=0.8 * line.width_px, label=_as_typed(line.label))
    axes.set(**{name: _as_typed(text) for name in ("title", "xlabel", "ylabel") if (text := getattr(chart, name))})
    for axis in chart.log:
        getattr(axes, f"set_{axis}scale")("log", nonpositive="mask")
    if chart.equal:
        axes.set_aspect("equal", "datalim")
    axes.grid(alpha=0.25)
    if axes.get_legend_handles_labels()[1]:
        axes.legend()
    return True


def _as_typed(text: str) -> str:
    return text.replace("$", r"\$")


NOTEBOOK: Final = Notebook()
