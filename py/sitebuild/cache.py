"""Build steps that run only when what they read has changed."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from .paths import CACHE


def fingerprint(inputs: Iterable[str | bytes | Path]) -> str:
    """A short hash of texts, bytes and the contents of files."""
    digest = hashlib.sha256()
    for item in inputs:
        digest.update(item.read_bytes() if isinstance(item, Path) else item.encode() if isinstance(item, str) else item)
    return digest.hexdigest()[:12]


def cached(step: str, inputs: Iterable[str | bytes | Path], make: Callable[[Path], object]) -> Path:
    """Return the folder that `make` fills, calling it only for new inputs. An interrupted step leaves nothing."""
    home = CACHE / step.lower().replace(" ", "-")
    folder = home / fingerprint(inputs)
    if not folder.exists():
        print(f"{step}…", flush=True)
        started = time.monotonic()
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        scratch = Path(tempfile.mkdtemp(dir=home))
        make(scratch)
        scratch.rename(folder)
        print(f"{step}: {time.monotonic() - started:.1f} s", flush=True)
    return folder
