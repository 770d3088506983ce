"""Rewrites annotated kernels as the plain Python that Pythran reads, and writes the glue that calls them."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import is_dataclass
from types import FunctionType
from typing import Any

from chromatic_orbits.kernels.types import DTYPES, Floats, Floats32
from chromatic_orbits.kernels.vectors import Interleaved, Vector, Vectors, Vectors32

from .scalarising import Scalarising
from .unrolling import Unrolling

C_ELEMENTS = {"float64": "double", "float32": "float", "int32": "int32_t"}
C_SCALARS = {float: "slots[{}].real", int: "long(slots[{}].whole)", bool: "bool(slots[{}].whole)"}
EXPORTED = 'extern "C" __attribute__((visibility("default")))'
C_RESULTS = {None: "void", int: "int32_t", float: "double"}
BY_AXIS = {Vector: float, Vectors: Floats, Vectors32: Floats32}  # What each axis is passed as.

GLUE_HEADER = """
union Slot { double real; long long whole; };

template <class T> static auto view(const Slot *slot) {
  using namespace pythonic::types;
  return ndarray<T, pshape<long>>((T *)(uintptr_t)slot[0].whole, pshape<long>(slot[1].whole), ownership::external);
}
"""


def flatten(name: str, kind: Any, dimensions: int) -> Iterator[tuple[str, Any]]:
    """A parameter, or each field of a record, as (name, type)."""
    if is_dataclass(kind):
        for field, inner in kind.__annotations__.items():
            yield from flatten(f"{name}_{field}", inner, dimensions)
    elif kind in BY_AXIS:
        yield from ((f"{name}_{axis}", BY_AXIS[kind]) for axis in range(dimensions))
    else:
        yield name, Floats if kind is Interleaved else kind


def dimensions_of(function: FunctionType) -> int:
    return 3 if ".kernels_3d." in function.__module__ else 2


def parameters(function: FunctionType) -> dict[str, Any]:
    return {name: kind for name, kind in function.__annotations__.items() if name != "return"}


def plain_name(function: FunctionType) -> str:
    return f"{function.__module__.rpartition('.')[2]}_{function.__name__}"


class Lowering(ast.NodeTransformer):
    """Drops annotations, spreads records into their fields, fills in constants and marks SIMD loops."""

    def __init__(self, function: FunctionType) -> None:
        self.function, self.dimensions = function, dimensions_of(function)
        self.records = {name: kind for name, kind in parameters(function).items() if is_dataclass(kind)}
        self.callees: list[FunctionType] = []

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.name, node.decorator_list, node.returns = plain_name(self.function), [], None
        flat = [name for item in parameters(self.function).items() for name, _ in flatten(*item, self.dimensions)]
        node.args.args = [ast.arg(name) for name in flat]
        node.body = node.body[bool(ast.get_docstring(node)) :]
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        assert node.value is not None
        return self.generic_visit(ast.Assign([node.target], node.value, lineno=node.lineno))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id in self.records:
            name = f"{node.value.id}_{node.attr}"
            kind = self.records[node.value.id].__annotations__.get(node.attr)
            if is_dataclass(kind):
                self.records[name] = kind
            return ast.Name(name, node.ctx)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        node.func = self.visit(node.func)
        node.args = [spread for argument in node.args for spread in self.spread(argument)]
        return node

    def spread(self, argument: ast.expr) -> list[ast.expr]:
        match argument:
            case ast.Call(ast.Name("replace"), [ast.Name(name) as record], changes):
                changed = {f"{name}_{change.arg}": self.visit(change.value) for change in changes}
                return [changed.get(ast.unparse(field), field) for field in self.spread(record)]
        lowered = self.visit(argument)
        if isinstance(lowered, ast.Name) and lowered.id in self.records:
            fields = flatten(lowered.id, self.records[lowered.id], self.dimensions)
            return [ast.Name(name, ast.Load()) for name, _ in fields]
        return [lowered]

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.AST]:
        in_lanes = ast.unparse(node.iter).startswith("lanes(")
        self.generic_visit(node)
        return [ast.Expr(ast.Constant("omp simd")), node] if in_lanes else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self.function.__code__.co_varnames:
            return node
        value = self.function.__globals__.get(node.id)
        if value is range:
            return ast.Name("range", node.ctx)
        if isinstance(value, int | float):
            return ast.Constant(value)
        if isinstance(value, FunctionType):
            self.callees.append(value)
            return ast.Name(plain_name(value), node.ctx)
        if getattr(value, "__module__", None) == "math":
            return ast.Attribute(ast.Name("math", ast.Load()), node.id, node.ctx)
        return node


def lower(entries: list[FunctionType]) -> str:
    """One module with these kernels and all that they call."""
    done: dict[FunctionType, str] = {}

    def add(function: FunctionType) -> None:
        if function not in done:
            lowering = Lowering(function)
            unrolled = Unrolling(function.__globals__).visit(ast.parse(inspect.getsource(function)))
            scalars = ast.unparse(Scalarising(function, lowering.dimensions).visit(unrolled))
            source = ast.unparse(lowering.visit(ast.parse(scalars)))
            for callee in lowering.callees:
                add(callee)
            done[function] = source

    for function in entries:
        add(function)
    return "\n\n".join(["import math\nimport numpy as np", *done.values()]) + "\n"


def glue(module: str, entries: list[FunctionType]) -> str:
    """C functions that unpack the slots which `backend.run` packs."""
    return GLUE_HEADER + "".join(glue_function(module, function) for function in entries)


def glue_function(module: str, function: FunctionType) -> str:
    lines, names, slot = [], [], 0
    for item in parameters(function).items():
        for name, kind in flatten(*item, dimensions_of(function)):
            if kind in DTYPES:
                value = f"view<{C_ELEMENTS[DTYPES[kind].name]}>(slots + {slot})"
            else:
                value = C_SCALARS[kind].format(slot)
            lines.append(f"  auto {name}_ = {value};\n")
            names.append(f"{name}_")
            slot += 2 if kind in DTYPES else 1
    result = C_RESULTS[function.__annotations__["return"]]
    return (
        f"\n{EXPORTED} {result} {vars(function)['symbol']}(const Slot *slots) {{\n"
        f"{''.join(lines)}  return ({result})__pythran_{module}::{plain_name(function)}()({', '.join(names)});\n}}\n"
    )
