"""Calls the compiled form of a kernel. There is no interpreted fallback: it would be hundreds of times slower."""

import ctypes
import struct
import sys
import zlib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from .kernels.types import DTYPES, Floats

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Record = TypeVar("Record")
Packer = Callable[[Any], bytes]

LIBRARY = Path(__file__).with_name("kernels-wasm.so" if sys.platform == "emscripten" else "kernels-native.so")


def run(kernel: Callable[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs) -> Result:
    """Run a kernel marked `entry`. Its arguments cross as one block of 8-byte slots, since ctypes charges for each."""
    function, packers = _bind(kernel)
    result: Result = function(b"".join([pack(value) for pack, value in zip(packers, arguments, strict=True)]))
    return result


def record_of(kind: type[Record], block: Floats, rows: list[int], count: int) -> Record:
    """A record of the starts of these rows, after `count` if it has one. Each merge needs one, so this cuts corners."""
    counted = [count] * ("count" in kind.__annotations__)
    starts, address, stride = block[:, :count], _address_of(block), block.strides[0]
    slots = counted + [slot for row in rows for slot in (address + row * stride, count)]
    record = object.__new__(kind)
    fields = zip(kind.__annotations__, [*counted, *map(starts.__getitem__, rows)], strict=True)
    vars(record).update(fields, packed=struct.pack(f"{len(slots)}q", *slots))
    return record


def source_stamp() -> str:
    """A symbol that a library has only if it was built from the kernels' present source."""
    sources = sorted(Path(__file__).with_name("kernels").rglob("*.py"))
    return f"built_from_{zlib.crc32(b''.join(path.read_bytes() for path in sources)):08x}"


@cache
def _library() -> ctypes.CDLL:
    if not LIBRARY.exists():
        raise ImportError(f"The compiled kernels ({LIBRARY.name}) are missing. Run `python3 build.py` to make them.")
    library = ctypes.CDLL(str(LIBRARY))
    if sys.platform != "emscripten" and not hasattr(library, source_stamp()):  # The page has no source to compare.
        raise ImportError(f"The compiled kernels ({LIBRARY.name}) are stale. Run `python3 build.py` to remake them.")
    return library


@cache
def _bind(kernel: Callable[..., Any]) -> tuple[Any, list[Packer]]:
    *parameters, returns = kernel.__annotations__.values()
    function = _library()[vars(kernel)["symbol"]]
    function.argtypes = [ctypes.c_char_p]
    function.restype = {None: None, int: ctypes.c_int32, float: ctypes.c_double}[returns]
    return function, [_packer(kind) for kind in parameters]


@cache
def _packer(kind: Any) -> Packer:
    if kind in DTYPES:
        return partial(_pack_array, DTYPES[kind])
    if kind in (int, bool, float):
        return struct.Struct("d" if kind is float else "q").pack
    return partial(_pack_record, [(name, _packer(field)) for name, field in kind.__annotations__.items()])


def _pack_array(dtype: Any, array: Any) -> bytes:
    if array.dtype != dtype or not array.flags.c_contiguous:
        raise TypeError(f"A kernel needs a contiguous {dtype} array, not {array.dtype} with strides {array.strides}.")
    return struct.pack("qq", _address_of(array), array.size)


def _address_of(array: Any) -> int:
    if not array.size:
        return 0
    # The buffer is three times as quick as `array.ctypes`.
    return ctypes.addressof(ctypes.c_char.from_buffer(array)) if array.flags.writeable else int(array.ctypes.data)


def _pack_record(fields: list[tuple[str, Packer]], record: Any) -> bytes:
    """Records are frozen, so each is packed once."""
    kept: dict[str, bytes] = vars(record)
    if "packed" not in kept:
        kept["packed"] = b"".join([pack(getattr(record, name)) for name, pack in fields])
    return kept["packed"]
