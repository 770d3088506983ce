"""Writes a file whole or not at all."""
# pathlib is not shipped to the browser.
# ruff: noqa: PTH101, PTH105, PTH108, PTH110, PTH113, PTH116, PTH118, PTH120, PTH123

import errno
import os
import stat

from .errors import InputError


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Any older file stays as it is until the new one is complete."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe must not be replaced.
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise InputError(f"Cannot write {str(path)!r}: {error.strerror}.") from None


def _replace(target: str, data: bytes) -> None:
    if os.path.exists(target) and not os.access(target, os.W_OK):  # Renaming would pass over that.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    beside = os.path.join(os.path.dirname(target), f".chromatic-orbits-{os.urandom(6).hex()}")
    try:
        with open(beside, "xb") as file:
            if os.path.exists(target):
                os.chmod(beside, stat.S_IMODE(os.stat(target).st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(beside, target)
    finally:
        if os.path.exists(beside):
            os.unlink(beside)
