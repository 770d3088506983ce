"""Runs a script as the main module, with `await` allowed at the top."""

import ast
import inspect
import linecache
import traceback
from typing import Final, NamedTuple

from ..base.errors import InputError

FILENAME: Final = "<your code>"
MOST_FRAMES: Final = 8
LONGEST_MESSAGE: Final = 2000
HINTS: Final[dict[type[BaseException], str]] = {
    ModuleNotFoundError: 'To fetch a pure-Python package: import micropip, then await micropip.install("name").',
    EOFError: "The lab has no keyboard input. Put the value in the code.",
    MemoryError: "Python ran out of memory, and is starting afresh. Use smaller arrays.",
}


class Failure(NamedTuple):
    line: int  # The script's own, innermost; 0 if it has none.
    report: str
    out_of_memory: bool


async def run_script(code: str) -> Failure | None:
    linecache.cache[FILENAME] = (len(code), None, code.splitlines(keepends=True), FILENAME)
    try:
        compiled = compile(code, FILENAME, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        started = eval(compiled, {"__name__": "__main__"})
        if compiled.co_flags & inspect.CO_COROUTINE:
            await started
    except BaseException as error:
        return None if isinstance(error, SystemExit) and not error.code else failure_of(error)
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
    hints = [hint for kind, hint in HINTS.items() if isinstance(error, kind)]
    report = "\n".join([*told, message[:LONGEST_MESSAGE], *hints])
    return Failure(own[-1][1] if own else 0, report, isinstance(error, MemoryError))


def _place(function: str, line: int) -> str:
    within = "" if function == "<module>" else f", in {function}"
    return f"Line {line}{within}:  {linecache.getline(FILENAME, line).strip()[:200]}"
