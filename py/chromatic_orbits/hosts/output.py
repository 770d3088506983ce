"""Writes what a command has made: all of it, or with an error that says why not."""

import errno
import os
import shutil
import sys
from pathlib import Path

from ..base.errors import InputError


def print_whole(data: bytes) -> None:
    try:
        rest = memoryview(data)
        while rest:  # Unbuffered, a write may take only a part.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would complain again on exit.
        if not isinstance(error, BrokenPipeError):  # There the reader, such as `head`, has what it wants.
            raise InputError(f"Cannot write all of the output: {error.strerror}.") from None


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Any older file stays as it is until the new one is complete."""
    try:
        if (given := Path(path)).exists() and not given.is_file():  # A device or a pipe must not be replaced.
            given.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(given)), data)
    except OSError as error:
        raise InputError(f"Cannot write {str(path)!r}: {error.strerror}.") from None


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):  # Renaming would pass over that.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    beside = target.with_name(f".chromatic-orbits-{os.urandom(6).hex()}")
    try:
        with beside.open("xb") as file:
            if target.exists():
                shutil.copymode(target, beside)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        beside.replace(target)
    finally:
        beside.unlink(missing_ok=True)
