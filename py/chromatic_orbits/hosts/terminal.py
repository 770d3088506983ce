"""`show` and `plot` in a script: each saves an SVG in the working folder, and opens it if someone is watching."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from ..base.errors import InputError
from ..base.whole_file import write_whole
from ..lab.chart_files import to_svg
from ..lab.plotting import joined
from ..lab.showing import Showing
from ..ui.export_panel import file_stem
from ..viewer.chart import Chart
from .stills import still_of

MOST_SHOWN: Final = 10  # Later ones take the last one's place, so that a loop does not fill the folder.


class Terminal:
    def __init__(self) -> None:
        self._charts: dict[str, Chart] = {}
        self._saved: set[Path] = set()
        self._shown = 0

    def show(self, showing: Showing) -> None:
        self._shown = min(self._shown + 1, MOST_SHOWN)
        self._save("show" if self._shown == 1 else f"show-{self._shown}", partial(still_of, showing))

    def plot(self, chart: Chart) -> None:
        def draw() -> str:
            earlier = self._charts.get(chart.title)
            self._charts[chart.title] = joined(earlier, chart) if earlier else chart
            return to_svg(self._charts[chart.title])

        self._save(f"plot-{file_stem(chart.title)}" if chart.title else "plot", draw)

    def _save(self, kind: str, draw: Callable[[], str]) -> None:
        """The script's results matter more than its picture, so one that cannot be made does not end it."""
        script = (
            Path(getattr(sys.modules.get("__main__"), "__file__", None) or "").stem.strip("<>_") or "chromatic-orbits"
        )
        path = Path(f"{script}-{kind}.svg")
        try:
            write_whole(path, draw().encode(errors="replace"))
        except InputError as error:
            print(f"{path} was not saved. {error}", file=sys.stderr)
            return
        if (path := path.resolve()) not in self._saved:
            self._saved.add(path)
            print(f"Saved {path}", file=sys.stderr)
            if _is_watched():
                _open(path)


def _is_watched() -> bool:
    has_screen = sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
    has_screen |= any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return has_screen and bool(sys.stderr) and sys.stderr.isatty()


def _open(path: Path) -> None:
    """In another process, since a browser may not return until it is closed."""
    nowhere, command = subprocess.DEVNULL, [sys.executable, "-m", "webbrowser", path.as_uri()]
    subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)


TERMINAL: Final = Terminal()
