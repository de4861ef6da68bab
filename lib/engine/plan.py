"""Decide which cells of a mended notebook run, and which names they must leave as they were."""

import ast
from dataclasses import dataclass

from lib.engine.cells import Role, is_illustration
from lib.engine.code import Statement, analyse, union
from lib.engine.layout import Placed
from lib.engine.sheet import BUILTINS, Slot


@dataclass(frozen=True, eq=False)
class Step:
    cell: Placed
    clobbers: frozenset[str]  # Names of the course's, or of Python's, that this cell overwrites.
    is_test: bool
    watch: bool  # Whether to look for patched libraries afterwards, which is slow in a fork.


def plan(cells: list[Placed], *, all_cells: bool, may_patch: bool = False) -> list[Step]:
    code = [cell for cell in cells if cell.is_code and cell.source.strip() and not _is_off(cell)]
    running = code if all_cells else _without_illustrations(code)
    owned = set(BUILTINS)  # And what the course's cells have defined so far.
    given: set[str] = set()  # The course's own statements, which a student may repeat.
    answered: set[str] = set()
    steps = []
    for cell in running:
        slot = cell.slot
        clobbers = _clobbers(cell, owned, given, answered) if cell.is_theirs else frozenset()
        may_patch |= cell.is_theirs and analyse(cell.source).may_patch
        is_test = slot is not None and slot.role is Role.TEST
        steps.append(Step(cell, clobbers, is_test, watch=is_test and may_patch))
        if slot and slot.takes_answer:
            answered |= slot.names
        elif slot:
            statements = analyse(slot.cell["source"]).statements
            given |= {one.shape for one in statements}
            owned |= union(one.binds for one in statements if _lasts(one, slot))
    return steps


def _lasts(statement: Statement, slot: Slot) -> bool:
    """Whether later cells rely on what this binds. A test's or a loop's variables are its own."""
    if slot.role is Role.TEST:
        return statement.is_import or statement.is_definition
    return not isinstance(statement.node, ast.For | ast.With)


def _clobbers(cell: Placed, owned: set[str], given: set[str], answered: set[str]) -> frozenset[str]:
    slot, names = cell.slot, set[str]()
    for one in analyse(cell.source).statements:
        if (touched := (one.binds | one.changes) & owned) and one.shape not in given:
            names |= touched
        if not slot and not one.is_definition:  # As in `f = f(x)`.
            names |= one.binds & one.reads & answered
    if slot:
        names -= analyse(slot.released).binds | slot.names | slot.may_change
    return frozenset(names - {"_"})


def _is_off(cell: Placed) -> bool:
    """Whether the author told Jupyter never to run this cell. A test always runs."""
    slot = cell.slot
    tags = slot.cell["metadata"].get("tags", []) if slot and slot.role is not Role.TEST else []
    return "skip-execution" in tags


def _without_illustrations(cells: list[Placed]) -> list[Placed]:
    """Leave out untouched illustrations, unless a later cell uses a name that one defines."""
    needed: frozenset[str] = frozenset()
    kept = []
    for cell in reversed(cells):
        code = analyse(cell.source)
        slot = cell.slot
        may_skip = slot and slot.role in (Role.PLAIN, Role.LOCKED) and is_illustration(slot.cell)
        if cell.is_theirs or not may_skip or needed & code.binds:
            kept.append(cell)
            for statement in reversed(code.statements):
                needed = needed - statement.binds if statement.is_import else needed
                needed |= statement.reads
    return kept[::-1]
