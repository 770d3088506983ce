"""Runs a script as the main module, with `await` allowed at the top."""

import ast
import gc
import inspect
import linecache
import signal
import sys
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Final, NamedTuple

from ..base.errors import InputError

FILENAME: Final = "<your code>"
MOST_FRAMES: Final = 8
LONGEST_MESSAGE: Final = 2000
HINTS: Final[dict[type[BaseException], str]] = {
    ModuleNotFoundError: 'To fetch a pure-Python package: import micropip, then await micropip.install("name").',
    EOFError: "The lab has no keyboard input. Put the value in the code.",
    FileNotFoundError: "To give the script a file, drop it on this page. A link holds only the code.",
    MemoryError: "Python ran out of memory, and is starting afresh. Use smaller arrays.",
}


class Failure(NamedTuple):
    line: int  # The script's own, innermost; 0 if it has none.
    report: str
    kind: type[BaseException]


class Interrupter:
    """Lets SIGINT stop only the script and what it computes, never the page's own work. The page sends it again."""

    def __init__(self, *shielded: Callable[..., object]) -> None:
        """`shielded` are the functions through which a script calls into the page."""
        self.fired, self._shielded = False, {function.__code__ for function in shielded}

    def __enter__(self) -> "Interrupter":
        self._usual = signal.signal(signal.SIGINT, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._usual)

    def _handle(self, _: int, frame: FrameType | None) -> None:
        while frame and frame.f_code not in self._shielded:
            if frame.f_code.co_filename == FILENAME:
                self.fired = True
                raise KeyboardInterrupt
            frame = frame.f_back


async def run_script(code: str, interrupter: Interrupter) -> Failure | None:
    gc.collect()  # The last run's arrays.
    linecache.cache[FILENAME] = (len(code), None, [f"{line}\n" for line in code.split("\n")], FILENAME)
    main = sys.modules["__main__"]
    sys.modules["__main__"] = module = ModuleType("__main__")  # Where pickle and doctest look.
    try:
        compiled = compile(code, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        started = eval(compiled, vars(module))
        if compiled.co_flags & inspect.CO_COROUTINE:
            await started
    except BaseException as error:
        if interrupter.fired:  # A library may have turned it into an error of its own.
            return failure_of(error)._replace(kind=KeyboardInterrupt)
        return None if isinstance(error, SystemExit) and not error.code else failure_of(error)
    finally:
        sys.modules["__main__"] = main
    return None


def failure_of(error: BaseException) -> Failure:
    """Only the script's own frames are told: those of the engine and the libraries would bury them."""
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code.co_name, line) for code, line in frames if code.co_filename == FILENAME]
    message = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        own, message = [("<module>", error.lineno or 0)], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, InputError):
        message = f"{type(error).__name__}: {error}"
    told = [_place(name, line) for name, line in own]
    if len(told) > MOST_FRAMES:
        told[2:-2] = [f"… {len(told) - 4:,} more calls …"]
    hints = [hint for kind, hint in HINTS.items() if isinstance(error, kind) or isinstance(error.__context__, kind)]
    report = "\n".join([*told, message[:LONGEST_MESSAGE], *hints])
    return Failure(own[-1][1] if own else 0, report, type(error))


def _place(function: str, line: int) -> str:
    within = "" if function == "<module>" else f", in {function}"
    return f"Line {line}{within}:  {linecache.getline(FILENAME, line).strip()[:200]}"
