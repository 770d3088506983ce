"""A script's working folder: the files that it was given, and those that it wrote."""

from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Final

from ..base.errors import InputError, quoted
from ..base.wording import byte_count
from ..printing.raster import Job
from ..ui.jobs import in_parts

MOST_LISTED: Final = 100


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._given: dict[str, bytes] = {}
        self._written: dict[str, int] = {}  # Their sizes.
        self._offered: dict[str, Callable[[], Job[None]]] = {}

    def on_give_file(self, name: str, data: bytes) -> None:
        self._given[name] = data

    def on_take_file(self, name: str) -> None:
        del self._given[name]
        with suppress(OSError):
            (self._path / name).unlink()

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Every run finds the given files as they came."""
        self._offered = {}
        self._path.mkdir(parents=True, exist_ok=True)
        for name, data in self._given.items():
            with suppress(OSError):  # The last run left a folder in its place.
                (self._path / name).write_bytes(data)
        with suppress(OSError), chdir(self._path):
            yield
        self._written = dict(sorted(islice(self._new_files(), MOST_LISTED)))

    def offer(self, name: str, start: Callable[[], Job[None]]) -> None:
        if name not in self._offered and len(self._offered) == MOST_LISTED:
            raise InputError(f"A script can offer {MOST_LISTED} pictures and videos for download. Export fewer.")
        self._offered[name] = start

    def job_for(self, name: str) -> Callable[[], Job[None]]:
        if name in self._offered:
            return self._offered[name]
        with suppress(OSError):
            if name in self._written:
                return partial(in_parts, (self._path / name).read_bytes())
        raise InputError(f"{quoted(name)} is no longer there. Run the script again.")

    def view(self) -> dict[str, Any]:
        sizes = {name: byte_count(size) for name, size in self._written.items()}
        sizes |= dict.fromkeys(self._offered, "painted when you press")
        return {"written": [{"key": name, "size": size} for name, size in sizes.items()]}

    def _new_files(self) -> Iterator[tuple[str, int]]:
        for path in filter(Path.is_file, self._path.rglob("*")):
            name = path.relative_to(self._path).as_posix()
            if name not in self._given or path.read_bytes() != self._given[name]:
                yield name, path.stat().st_size
