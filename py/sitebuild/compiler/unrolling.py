"""Spells out a kernel's loops over constant tables, so that algebra written once still runs from registers."""

import ast
from copy import deepcopy
from typing import Any


class Unrolling(ast.NodeTransformer):
    """A `for` over a module's tuple becomes straight code, and a list from `registers` becomes one variable an item."""

    def __init__(self, constants: dict[str, Any], bound: dict[str, Any] | None = None) -> None:
        self.constants = constants
        self.bound = bound or {}
        self.lists: dict[str, int] = {}

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.AST]:
        table = self.constants.get(node.iter.id) if isinstance(node.iter, ast.Name) else None
        if not isinstance(table, tuple):
            return self.generic_visit(node)
        names = [name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)]
        outer, statements = self.bound, list[ast.AST]()
        for row in table:
            self.bound = outer | dict(zip(names, row if isinstance(row, tuple) else [row], strict=True))
            statements += self.visit(ast.Module(deepcopy(node.body), [])).body
        self.bound = outer
        return statements

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self.lists:  # Returned whole, it is a tuple, which needs no memory either.
            return ast.Tuple(self.items_of(node.id, node.ctx), node.ctx)
        return ast.Constant(self.bound[node.id]) if node.id in self.bound else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("registers"))):
                items = self.evaluate(node.value)
                self.lists[name] = len(items)
                return ast.Assign(self.items_of(name, ast.Store()), ast.Constant(items[0]), lineno=node.lineno)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self.lists:
            return ast.Name(f"{node.value.id}_{self.evaluate(node.slice)}", node.ctx)
        return self.generic_visit(node)

    def items_of(self, name: str, context: ast.expr_context) -> list[ast.expr]:
        return [ast.Name(f"{name}_{place}", context) for place in range(self.lists[name])]

    def evaluate(self, node: ast.expr) -> Any:
        return eval(ast.unparse(node), self.constants, self.bound)
