"""Prints what a command has made: all of it, or with an error that says why not."""

import os
import sys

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
