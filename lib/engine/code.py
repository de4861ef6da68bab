"""What a cell's code defines and uses, found without running it."""

import ast
import re
import threading
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_IN_PLACE = {"sort", "fill", "append", "extend", "pop", "clear", "remove", "reverse", "update"}
_INDIRECT = {"setattr", "delattr", "getattr", "vars", "exec", "eval", "patch", "get_ipython"}
_TIMING = re.compile(r"^([ \t]*)%(%(time|timeit|capture)\b.*$|time )", re.MULTILINE)
_PARSING = threading.Lock()  # Some releases of Python 3.11 cannot parse in two threads at once.


@dataclass(frozen=True)
class Statement:
    """One top-level statement."""

    text: str
    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]
    changes: frozenset[str]  # Names whose object it alters in place.

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, _SCOPES)

    @cached_property
    def shape(self) -> str:
        """The same for two statements that differ only in layout and comments."""
        return ast.dump(self.node)


@dataclass(frozen=True)
class Code:
    statements: tuple[Statement, ...]
    is_valid: bool
    binds: frozenset[str]
    reads: frozenset[str]

    @cached_property
    def may_patch(self) -> bool:
        """Whether this could alter a library: by setting an attribute, or through other code."""
        nodes = (node for statement in self.statements for node in ast.walk(statement.node))
        return any(map(_may_patch, nodes))


def _may_patch(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name, ctx=context):
            return name.startswith("__") or name in _INDIRECT or not isinstance(context, ast.Load)
        case ast.Name(id=name):
            return name.startswith("__") or name in _INDIRECT
    return isinstance(node, ast.Import | ast.ImportFrom)


def as_python(source: str) -> str:
    """`source` with IPython's magics and shell escapes spelled as calls."""
    from IPython.core.inputtransformer2 import TransformerManager  # Slow, and seldom needed.

    # IPython reads the whole cell again for each magic in it.
    if len(re.findall(r"^.*[%!?]", source, re.MULTILINE)) * len(source) > 2_000_000:
        raise SyntaxError("this cell has a syntax error, or too many magics and shell commands")
    # Timing a definition must not hide it.
    try:
        return TransformerManager().transform_cell(_TIMING.sub(r"\1", source))
    except (RuntimeError, IndexError) as error:  # How IPython meets some malformed cells.
        raise SyntaxError(str(error)) from error


@lru_cache(maxsize=4096)
def analyse(source: str) -> Code:
    try:
        try:
            tree = _parse(source)
        except SyntaxError:
            source = as_python(source)
            tree = _parse(source)
        lines = source.split("\n")
        statements = tuple(_statement(node, lines) for node in tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        defined = re.findall(r"^def (\w+)", source, re.MULTILINE)
        return Code((), False, frozenset(defined), frozenset())
    binds = union(one.binds for one in statements)
    return Code(statements, True, binds, union(one.reads for one in statements))


def union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def statement_of(node: ast.stmt) -> Statement:
    return _statement(node, [])


def _parse(source: str) -> ast.Module:
    with _PARSING, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _statement(node: ast.stmt, lines: list[str]) -> Statement:
    binds: set[str] = set()
    reads: set[str] = set()
    changes: set[str] = set()
    _visit(node, binds, reads, changes)
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    text = "\n".join(lines[first - 1 : node.end_lineno])
    return Statement(text, node, frozenset(binds), frozenset(reads), frozenset(changes))


def _visit(node: ast.AST, binds: set[str], reads: set[str], changes: set[str]) -> None:
    if isinstance(node, ast.Name):
        (reads if isinstance(node.ctx, ast.Load) else binds).add(node.id)
        return
    if isinstance(node, _SCOPES + _COMPREHENSIONS):
        local: set[str] = set()
        inner: set[str] = set()
        for child in ast.iter_child_nodes(node):
            _visit(child, local, inner, set())
        reads |= inner - local
        if isinstance(node, _SCOPES[:3]):
            binds.add(node.name)
        return
    match node:
        case ast.alias(name=name, asname=asname):
            binds.add(asname or name.partition(".")[0])
        case ast.arg(arg=name):
            binds.add(name)
        case ast.AugAssign(target=ast.Name(id=name)):
            reads.add(name)
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store() | ast.Del()):
            changes.add(name)
        case ast.Attribute(value=ast.Name(id=name), attr=method) if method in _IN_PLACE:
            changes.add(name)
        case ast.Call(func=ast.Attribute(attr="shuffle"), args=[ast.Name(id=name)]):
            changes.add(name)
    for child in ast.iter_child_nodes(node):
        _visit(child, binds, reads, changes)
