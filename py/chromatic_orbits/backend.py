"""Calls the compiled form of a kernel. There is no interpreted fallback: it would be hundreds of times slower."""

import ctypes
import struct
import sys
import zlib
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

import numpy as np

from . import kernels
from .kernels import vectors
from .kernels.types import DTYPES, Floats, Floats32
from .kernels.vectors import Interleaved, Vector, Vectors, Vectors32

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Record = TypeVar("Record")
Packer = Callable[[Any], bytes]

# The studio starts with the first of the browser's two. The other is opened when a kernel is not found there.
LIBRARIES = ("kernels-wasm.so", "kernels-wasm-rooms.so") if sys.platform == "emscripten" else ("kernels-native.so",)


def run(kernel: Callable[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs) -> Result:
    """Run a kernel marked `entry`, in as many dimensions as its first argument has.

    The arguments cross as one block of 8-byte slots, since ctypes charges for each.
    """
    function, packers = _bind(kernel, getattr(arguments[0], "dimensions", 2))
    result: Result = function(b"".join([pack(value) for pack, value in zip(packers, arguments, strict=True)]))
    return result


def prepared(
    kernel: Callable[Arguments, Result], *arguments: Arguments.args, **_: Arguments.kwargs
) -> Callable[[], Result]:
    """A `run` that is to be made many times. The caller keeps the arguments alive."""
    function, packers = _bind(kernel, getattr(arguments[0], "dimensions", 2))
    return partial(function, b"".join([pack(value) for pack, value in zip(packers, arguments, strict=True)]))


def in_space(module: ModuleType) -> ModuleType:
    """A module of kernels, imported again with three axes."""
    name = f"{kernels.__name__}_3d"
    if name not in sys.modules:
        package = ModuleType(name)
        package.__path__ = kernels.__path__
        sys.modules.update({name: package, f"{name}.vectors": vectors})
    return import_module(module.__name__.replace(kernels.__name__, name))


def source_for(kernel: Callable[..., Any], dimensions: int) -> Any:
    return kernel if dimensions == 2 else getattr(in_space(sys.modules[kernel.__module__]), kernel.__name__)


def record_of(kind: type[Record], block: Floats, rows: list[int], count: int, leading: list[int]) -> Record:
    """A record of some whole numbers, then the starts of these rows. Each merge needs one, so this cuts corners."""
    starts, address, stride = block[:, :count], _address_of(block), block.strides[0]
    slots = leading + [slot for row in rows for slot in (address + row * stride, count)]
    record = object.__new__(kind)
    fields = zip(kind.__annotations__, [*leading, *map(starts.__getitem__, rows)], strict=True)
    vars(record).update(fields, packed=struct.pack(f"{len(slots)}q", *slots))
    return record


def copy_of(record: Any) -> Any:
    """A record with arrays of its own."""
    if is_dataclass(record):
        return type(record)(*(copy_of(getattr(record, name)) for name in record.__dataclass_fields__))  # type: ignore[misc]
    if isinstance(record, Vectors | Interleaved):
        return type(record)(record.array.copy())
    return record.copy() if isinstance(record, np.ndarray) else record


def source_stamp() -> str:
    """A symbol that a library has only if it was built from the kernels' present source."""
    sources = sorted(Path(__file__).with_name("kernels").rglob("*.py"))
    return f"built_from_{zlib.crc32(b''.join(path.read_bytes() for path in sources)):08x}"


@cache
def _library(name: str) -> ctypes.CDLL:
    path = Path(__file__).with_name(name)
    if not path.exists():
        raise ImportError(f"The compiled kernels ({name}) are missing. Run `python3 build.py` to make them.")
    library = ctypes.CDLL(str(path))
    if sys.platform != "emscripten" and not hasattr(library, source_stamp()):  # The page has no source to compare.
        raise ImportError(f"The compiled kernels ({name}) are stale. Run `python3 build.py` to remake them.")
    return library


@cache
def _bind(kernel: Callable[..., Any], dimensions: int) -> tuple[Any, list[Packer]]:
    *parameters, returns = kernel.__annotations__.values()
    symbol = vars(kernel)["symbol"].replace("kernels", "kernels" if dimensions == 2 else "kernels_3d", 1)
    function = next(library[symbol] for library in map(_library, LIBRARIES) if hasattr(library, symbol))
    function.argtypes = [ctypes.c_char_p]
    function.restype = {None: None, int: ctypes.c_int32, float: ctypes.c_double}[returns]
    return function, [_packer(kind) for kind in parameters]


@cache
def _packer(kind: Any) -> Packer:
    if kind in DTYPES:
        return partial(_pack_array, DTYPES[kind])
    if kind is Vector:
        return lambda vector: b"".join(map(_packer(float), vector))
    if kind is Interleaved:
        return lambda each: _pack_array(np.float64, each.array)
    if kind in (Vectors, Vectors32):
        return lambda each: b"".join(map(_packer(Floats if kind is Vectors else Floats32), each.array))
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
