"""xz, for the large files of the site. Hosts compress only with gzip, which leaves them two fifths larger."""

import lzma
from pathlib import Path

from .cache import cached

LARGEST_WINDOW = 12 << 20  # It reaches from a library's source to its table of docstrings.


def xz(content: bytes) -> bytes:
    window = max(4096, min(len(content), LARGEST_WINDOW))  # The browser allocates all of it.
    # Code has no alignment for `pb` to find.
    options = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "lc": 4, "dict_size": window}
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[options])


def compressed(source: Path, name: str) -> Path:
    """The file `name.xz`. It has no other extension, since a server would take `.wasm.xz` for WebAssembly."""

    def make(folder: Path) -> None:
        (folder / f"{name}.xz").write_bytes(xz(source.read_bytes()))

    return cached(f"Compressing {name}", [source, Path(__file__)], make) / f"{name}.xz"
