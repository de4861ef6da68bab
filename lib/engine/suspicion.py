"""Spot student code that could pass a test without earning it.

Tests share a process with the code that they test, so this cannot be airtight. What it finds goes
to a person.
"""

import ast
import re
from collections.abc import Iterator

from lib.engine.code import analyse
from lib.engine.layout import Placed
from lib.engine.sheet import Sheet

_REACHES_IN = re.compile(
    r"\b(_getframe|currentframe|f_back|__code__|__globals__|__builtins__|settrace|setprofile"
    r"|get_objects|get_referrers|linecache|_course_progress|lib\.engine|sys\.modules(?=\[)"
    r"|globals\(\)\s*(?=\[.*\]\s*=[^=]|\.update)|os\.write)"
)
_EQUALITY = re.compile(r"\b(__eq__|__ne__|__array_ufunc__|__array_function__|ANY)\b")


def suspicions(sheet: Sheet, cells: list[Placed]) -> Iterator[str]:
    for cell in cells:
        if not (cell.is_code and cell.is_theirs):
            continue
        given = cell.slot.released if cell.slot else ""
        for word in sorted(set(_REACHES_IN.findall(cell.source)) - set(_REACHES_IN.findall(given))):
            yield f"The code uses `{word}`, which can interfere with the checks."
        if _EQUALITY.search(cell.source) or "global " in cell.source:
            for statement in analyse(cell.source).statements:
                for node in ast.walk(statement.node):
                    yield from _in_node(sheet, node)


def _in_node(sheet: Sheet, node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name, args=ast.arguments(args=named)) if _EQUALITY.fullmatch(
            name
        ):
            used = {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}
            if len(named) != 2 or named[1].arg not in used:
                yield "The code defines an object that may claim to equal anything."
        case (
            ast.Name(id=name)
            | ast.Attribute(attr=name, ctx=ast.Store())
            | ast.Attribute(attr="ANY" as name)
            | ast.alias(name=name)
            | ast.Constant(value=str(name))
        ) if _EQUALITY.fullmatch(name):
            yield f"The code uses `{name}`, which can make wrong values compare equal."
        case ast.Global(names=names):
            for name in sorted(sheet.tested_names.intersection(names) - sheet.answer_names):
                yield f"A function replaces `{name}`, which the checks use."
