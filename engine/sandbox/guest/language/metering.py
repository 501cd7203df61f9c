"""Compiles the work counters into an IA's code, after the policy has accepted it."""

import ast
from collections.abc import Iterable

from engine.sandbox.guest.language.budget import READS_ARGUMENTS, READS_RECEIVER
from engine.sandbox.guest.language.names import is_reserved

# Operators that can build something huge in one step.
GROWING: dict[type[ast.operator], str] = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_OWN_COUNTER = (ast.FunctionDef, ast.Lambda, ast.For, ast.While, ast.comprehension)


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    """A call to one of the sandbox's functions, which IAs cannot name or shadow."""
    call = ast.Call(ast.Name(f"_{name}_", ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[0]) if arguments else call


def _calls(nodes: Iterable[ast.AST]) -> int:
    total = 0
    for node in nodes:
        if not isinstance(node, _OWN_COUNTER):
            added = isinstance(node, ast.Call) and is_reserved(getattr(node.func, "id", ""))
            total += (isinstance(node, ast.Call) and not added) + _calls(ast.iter_child_nodes(node))
    return total


def _charge(units: int, place: ast.AST) -> list[ast.stmt]:
    spending = f"_meter_.left -= {units}\n" if units else ""
    statements = ast.parse(spending + "if _meter_.left < 0: _overrun_()").body
    # An attribute counts as being on its last line, which would seem to run before its time.
    start = ast.copy_location(ast.Pass(), place)
    start.end_lineno, start.end_col_offset = start.lineno, start.col_offset
    for statement in statements:
        for node in ast.walk(statement):
            ast.copy_location(node, start)
    return statements


def _spend(units: int, place: ast.AST) -> ast.Call:
    return helper("spend", ast.copy_location(ast.Constant(units), place))


class Metering(ast.NodeTransformer):
    """Adds a charge to each function, loop and costly operation of a module."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        after_docstring = int(ast.get_docstring(node) is not None)
        node.body[after_docstring:after_docstring] = _charge(1, node)
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.copy_location(ast.BoolOp(ast.And(), [_spend(1, node), node.body]), node)
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.AST:
        test = [node.test] if isinstance(node, ast.While) else []
        units = 1 + _calls([*test, *node.body])
        self.generic_visit(node)
        node.body[:0] = _charge(units, node)
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, _spend(1, node.target))
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self.generic_visit(node)
        # A first handler that only re-raises keeps the line where the budget ran out.
        if node.handlers:
            stop = ast.ExceptHandler(ast.Name("_stop_", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(stop, node))
        if node.finalbody:
            node.finalbody[:0] = _charge(0, node.finalbody[0])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        sides = node.left, node.right
        on_floats = any(isinstance(s, ast.Constant) and type(s.value) is float for s in sides)
        if type(node.op) not in GROWING or on_floats:
            return node
        return helper(GROWING[type(node.op)], *sides)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        container = node.comparators[-1]
        written_out = isinstance(container, ast.Tuple | ast.List | ast.Constant)
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and not written_out:
            node.comparators[-1] = helper("searched", container)
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = helper("charged", node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        copies = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        return helper("charged", node) if copies else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if name in READS_ARGUMENTS:
            call = helper("reads_arguments", node.func, *node.args)
        elif name in READS_RECEIVER and isinstance(node.func, ast.Attribute):
            call = helper("reads_receiver", node.func, *node.args)
        else:
            return node
        call.keywords = node.keywords
        return call
