"""The RestrictedPython policy: ordinary Python, less the ways out of it.

Attribute names are checked here, once, so that most reads need no guard when they run.
"""

import ast
from types import CodeType
from typing import Any, NoReturn

from RestrictedPython.compile import compile_restricted_exec
from RestrictedPython.transformer import RestrictingNodeTransformer

from engine.core.texts.message import Message, message
from engine.sandbox.guest.language import names
from engine.sandbox.guest.language.metering import GROWING, Metering, helper
from engine.sandbox.guest.language.names import RefusedError

Import = ast.Import | ast.ImportFrom


def compile_module(source: str, file: str) -> tuple[CodeType, list[Import]]:
    """The module's code, and its import statements wherever they stand."""
    try:
        tree = ast.parse(source, file)
        imports = [node for node in ast.walk(tree) if isinstance(node, Import)]
        code = compile_restricted_exec(tree, file, policy=Policy).code
    except SyntaxError as error:
        raise RefusedError(message("policy.syntax", reason=error.msg), error.lineno, file) from None
    except (RecursionError, MemoryError, ValueError):
        raise RefusedError(message("policy.too_complex"), None, file) from None
    except RefusedError as error:
        error._file_ = file
        raise
    assert code is not None  # the policy raises rather than collecting errors
    return code, imports


def _refuse(node: ast.AST, cause: Message) -> NoReturn:
    raise RefusedError(cause, getattr(node, "lineno", None))


def _bound_names(tree: ast.Module) -> set[object]:
    bound: set[object] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif not isinstance(node, ast.keyword):
            bound.update(getattr(node, field, None) for field in ("name", "asname", "arg"))
    return bound


def _is_object_or_super(node: ast.expr) -> bool:
    match node:
        case ast.Name(id="object") | ast.Call(func=ast.Name(id="super")):
            return True
    return False


class Policy(RestrictingNodeTransformer):
    """Checks an IA's syntax tree, and puts in its guards.

    A kind of node that neither this class nor its base names is refused.
    """

    def _allow(self, node: Any) -> Any:
        return self.node_contents_visit(node)

    # The base class refuses these, or wraps them in guards that built-in types do not need.
    visit_Assign = visit_Subscript = visit_With = visit_Nonlocal = visit_Call = _allow
    visit_Match = visit_match_case = visit_MatchSingleton = visit_MatchSequence = _allow
    visit_MatchOr = visit_AnnAssign = visit_TypeAlias = _allow

    def error(self, node: ast.AST, info: str) -> NoReturn:
        _refuse(node, message("policy.refused", reason=info))

    def not_allowed(self, node: ast.AST) -> NoReturn:
        kind = type(node).__name__
        if kind.startswith(("Async", "Await")):
            _refuse(node, message("policy.no_async"))
        if kind == "TryStar":
            _refuse(node, message("policy.no_except_star"))
        self.error(node, kind)

    def check_name(self, node: Any, name: str | None, allow_magic_methods: bool = False) -> None:
        if name is not None and not names.is_plain(name) and name not in names.DEFINABLE:
            _refuse(node, names.refusal_of(name))

    def check_import_names(self, node: Import) -> ast.AST:
        modules = (getattr(node, "module", None) or "").split(".")
        for alias in node.names:
            for name in [*modules, *alias.name.split("."), alias.asname or ""]:
                if not names.is_plain(name) and name != "__future__":
                    _refuse(node, names.refusal_of(name))
        if getattr(node, "is_lazy", False):
            self.error(node, "lazy import")
        return node

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._bound = _bound_names(node)
        Metering().visit(self._allow(node))
        return ast.fix_missing_locations(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in names.ABSENT_BUILTINS and node.id not in self._bound:
            _refuse(node, message(names.ABSENT_BUILTINS[node.id], name=node.id))
        if not (node.id == "__name__" and isinstance(node.ctx, ast.Load)):
            self.check_name(node, node.id)
        return node

    def visit_Global(self, node: ast.Global) -> ast.AST:
        for name in node.names:
            self.check_name(node, name)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        name = node.attr
        reading = isinstance(node.ctx, ast.Load)
        if name == "__setattr__" and reading and _is_object_or_super(node.value):
            return helper("frozen_setter", self.visit(node.value))
        special = name in names.OWN_ONLY or name in names.UNGUARDED or name == "__class__"
        if not names.is_plain(name) and not (reading and special):
            _refuse(node, names.refusal_of(name))
        node.value = self.visit(node.value)
        if not reading:
            node.value = helper("writable", node.value)
        elif name == "__class__":
            return helper("type", node.value)
        elif name in names.CHECKED_AT_RUN_TIME or name in names.OWN_ONLY:
            return helper("getattr", node.value, ast.Constant(name))
        elif name.startswith("_") and name not in names.UNGUARDED | names.NAMEDTUPLE_API:
            node.value = helper("private", node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        target = node.target
        if isinstance(target, ast.Attribute) and target.attr in names.LEAKY:
            _refuse(node, message("policy.no_augmented", name=target.attr))  # an unguarded read
        self._allow(node)
        if type(node.op) not in GROWING:
            return node
        # Spelt out, so that the size check sees both operands; each part is evaluated once.
        steps: list[ast.stmt] = []
        for part in ("value", "slice"):
            if hasattr(target, part):
                steps.append(
                    ast.Assign([ast.Name(f"_{part}_", ast.Store())], getattr(target, part))
                )
                setattr(target, part, ast.Name(f"_{part}_", ast.Load()))
        current = type(target)(**{**dict(ast.iter_fields(target)), "ctx": ast.Load()})
        operation = GROWING[type(node.op)]
        in_place = ast.Name(f"_i{operation}_", ast.Load())
        result = helper(operation, ast.copy_location(current, node), node.value, in_place)
        steps.append(ast.Assign([target], result))
        return [ast.copy_location(step, node) for step in steps]

    def visit_Set(self, node: ast.Set) -> ast.AST:
        return helper("set", ast.copy_location(ast.List(self._allow(node).elts, ast.Load()), node))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        self._allow(node)
        return helper("set", ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def guard_iter(self, node: ast.For | ast.comprehension) -> ast.AST:
        if getattr(node, "is_async", False):
            _refuse(node.target, message("policy.no_async"))
        return self.node_contents_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.check_name(node, node.name)
        self.check_function_argument_names(node)
        return self.node_contents_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.check_name(node, node.name)
        if any(keyword.arg != "total" for keyword in node.keywords):  # total is for TypedDict
            _refuse(node, message("policy.no_metaclass"))
        return self.node_contents_visit(node)

    def visit_MatchAs(self, node: ast.MatchAs | ast.MatchStar) -> ast.AST:
        self.check_name(node, node.name)
        return self.node_contents_visit(node)

    visit_MatchStar = visit_TypeVar = visit_TypeVarTuple = visit_ParamSpec = visit_MatchAs

    # A pattern reads attributes with no room for a guard, so it may only name the ordinary ones.

    def _check_pattern_names(self, node: ast.AST, *parts: ast.expr | str) -> None:
        for part in parts:
            for child in [part] if isinstance(part, str) else ast.walk(part):
                if isinstance(child, ast.Name):
                    self.visit_Name(child)
                name = child if isinstance(child, str) else getattr(child, "attr", "x")
                if name[0] == "_" or name in names.FORBIDDEN | names.CHECKED_AT_RUN_TIME:
                    _refuse(node, message("policy.pattern_name", name=name))

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        self._check_pattern_names(node, node.value)
        return node

    def visit_MatchMapping(self, node: ast.MatchMapping) -> ast.AST:
        self.check_name(node, node.rest)
        self._check_pattern_names(node, *node.keys)
        node.patterns = [self.visit(pattern) for pattern in node.patterns]
        return node

    def visit_MatchClass(self, node: ast.MatchClass) -> ast.AST:
        self._check_pattern_names(node, node.cls, *node.kwd_attrs)
        node.patterns = [self.visit(pattern) for pattern in node.patterns]
        node.kwd_patterns = [self.visit(pattern) for pattern in node.kwd_patterns]
        return node
