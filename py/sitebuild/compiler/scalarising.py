"""Spells out a kernel's vectors axis by axis. `kernels/vectors.py` defines what each operation means."""

import ast
import inspect
from copy import deepcopy
from dataclasses import is_dataclass
from functools import reduce
from types import FunctionType
from typing import Any, get_args

from chromatic_orbits.kernels.vectors import Columns, Interleaved, Vector, Vectors

from .unrolling import Unrolling

BY_AXIS = {"lowest": "min", "highest": "max", "magnitudes": "abs", "to_float32": "np.float32", "to_float64": "float"}


def parsed(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def is_by_column(kind: Any) -> bool:
    return isinstance(kind, Columns) or (isinstance(kind, type) and issubclass(kind, Vectors))


class Scalarising(ast.NodeTransformer):
    """A call that returns vectors must be the whole right side of an assignment to names."""

    def __init__(self, function: FunctionType, dimensions: int) -> None:
        self.globals, self.axes = function.__globals__, range(dimensions)
        self.kinds: dict[str, Any] = dict(function.__annotations__)
        self.temporaries = 0

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        known = None
        while known != self.kinds:
            known = dict(self.kinds)
            for statement in ast.walk(node):
                if isinstance(statement, ast.Assign | ast.AugAssign):
                    self.infer(statement)
        node.body = self.generic_visit(ast.Module(node.body, [])).body  # type: ignore[attr-defined]
        return node

    def infer(self, node: ast.Assign | ast.AugAssign) -> None:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            kind = self.kind_of(node.value)
            pairs = (
                zip(target.elts, get_args(kind), strict=False) if isinstance(target, ast.Tuple) else [(target, kind)]
            )
            self.kinds |= {name.id: Vector for name, each in pairs if isinstance(name, ast.Name) and each is Vector}

    def kind_of(self, node: ast.AST) -> Any:
        match node:
            case ast.Name(name):
                return self.kinds.get(name, Vector if isinstance(self.globals.get(name), Vector) else None)
            case ast.Attribute(owner, field) if is_dataclass(record := self.kind_of(owner)):
                return record.__annotations__.get(field) or inspect.getattr_static(record, field)
            case ast.Subscript(array) if is_by_column(kind := self.kind_of(array)) or kind is Interleaved:
                return Vector
            case ast.Call(ast.Name("Vector")):
                return Vector
            case ast.Call(ast.Name(name)) if isinstance(callee := self.globals.get(name), FunctionType):
                return callee.__annotations__.get("return")
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                return Vector if Vector in (self.kind_of(left), self.kind_of(right)) else None
            case ast.UnaryOp(_, operand):
                return self.kind_of(operand)
        return None

    def has_axes(self, node: ast.expr) -> bool:
        return self.kind_of(node) is Vector or is_by_column(self.kind_of(node))

    def part(self, node: ast.expr, axis: int) -> ast.expr:
        """One axis of a vector or of an array of them. A number is the same on each."""
        kind = self.kind_of(node)
        if not self.has_axes(node):
            number: ast.expr = self.visit(deepcopy(node))
            return number
        match node:
            case ast.Name(name):
                return parsed(f"{name}_{axis}") if name in self.kinds else ast.Constant(self.globals[name][axis])
            case ast.Attribute(owner, field):
                name = kind.names[axis] if isinstance(kind, Columns) else f"{field}_{axis}"
                return ast.Attribute(deepcopy(owner), name)
            case ast.Subscript(array, place) if self.kind_of(array) is Interleaved:
                index = f"{len(self.axes)} * ({ast.unparse(self.part(place, axis))}) + {axis}"
                return ast.Subscript(deepcopy(array), parsed(index))
            case ast.Subscript(array, place):
                return ast.Subscript(self.part(array, axis), self.part(place, axis))
            case ast.Call(ast.Name("Vector"), [ast.GeneratorExp(element)]):
                return self.part(Unrolling({}, {"axis": axis}).visit(deepcopy(element)), axis)
            case ast.Call(ast.Name(name), arguments) if name in BY_AXIS:
                return ast.Call(parsed(BY_AXIS[name]), [self.part(each, axis) for each in arguments], [])
            case ast.BinOp(left, operation, right):
                return ast.BinOp(self.part(left, axis), operation, self.part(right, axis))
            case ast.UnaryOp(operation, operand):
                return ast.UnaryOp(operation, self.part(operand, axis))
            case ast.IfExp(test, then, otherwise):
                return ast.IfExp(*(self.part(each, axis) for each in (test, then, otherwise)))
        raise SyntaxError(f"Give this vector a name of its own: {ast.unparse(node)}")

    def parts(self, *nodes: ast.expr) -> list[ast.expr]:
        """Each vector as its axes, and anything else as itself."""
        return [self.part(node, axis) for node in nodes for axis in (self.axes if self.has_axes(node) else [0])]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if self.kind_of(node.value) is Vector:
            return self.part(node.value, ast.literal_eval(node.slice))
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("norm2" | "dot" | "sum_of" as name), arguments):
                terms = arguments[0] if name == "sum_of" else ast.BinOp(arguments[0], ast.Mult(), arguments[-1])
                return reduce(lambda total, term: ast.BinOp(total, ast.Add(), term), self.parts(terms))
            case ast.Call(ast.Name("largest"), [vector]):
                return reduce(lambda most, each: ast.Call(parsed("max"), [most, each], []), self.parts(vector))
        return ast.Call(node.func, self.parts(*node.args), node.keywords)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value is None:
            return node
        values = self.parts(*(node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]))
        return ast.Return(ast.Tuple(values) if len(values) > 1 else values[0])

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        first, kind = node.targets[0], self.kind_of(node.value)
        called = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) not in (*BY_AXIS, "Vector")
        if called and Vector in (kind, *get_args(kind)):
            names = self.parts(*(first.elts if isinstance(first, ast.Tuple) else [first]))
            return ast.Assign([ast.Tuple(names)], self.visit(node.value), lineno=0)
        if self.kind_of(first) is not Vector:
            return self.generic_visit(node)
        return self.assign(node.targets, node.value)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        if self.kind_of(node.target) is not Vector:
            return self.generic_visit(node)
        return self.assign([node.target], ast.BinOp(node.target, node.op, node.value))

    def assign(self, targets: list[ast.expr], value: ast.expr) -> list[ast.stmt]:
        """Where one axis might read what another wrote, all are worked out before any is stored."""
        values, statements = [self.part(value, axis) for axis in self.axes], list[ast.stmt]()
        written = [ast.unparse(self.part(targets[0], axis)) for axis in self.axes]
        read = [{name.id for name in ast.walk(each) if isinstance(name, ast.Name)} for each in values]
        if isinstance(targets[0], ast.Subscript) or any(read[axis] & {*written[:axis]} for axis in self.axes):
            self.temporaries += 1
            names = [parsed(f"part{self.temporaries}_{axis}") for axis in self.axes]
            statements += [ast.Assign([name], each, lineno=0) for name, each in zip(names, values, strict=True)]
            values = names
        return statements + [
            ast.Assign([self.part(target, axis)], deepcopy(values[axis]), lineno=0)
            for target in targets
            for axis in self.axes
        ]
