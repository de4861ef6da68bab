"""Decide which cells of a mended notebook run, and which names they must leave as they were."""

from dataclasses import dataclass

from lib.engine.cells import Role, is_illustration
from lib.engine.code import analyse, union
from lib.engine.recovery import Placed
from lib.engine.sheet import BUILTINS


@dataclass(frozen=True, eq=False)
class Step:
    cell: Placed
    clobbers: frozenset[str]  # Names of the course's, or of Python's, that this cell overwrites.

    @property
    def is_test(self) -> bool:
        return self.cell.slot is not None and self.cell.slot.role is Role.TEST


def plan(cells: list[Placed], *, all_cells: bool) -> list[Step]:
    code = [cell for cell in cells if cell.is_code and cell.source.strip() and not _is_off(cell)]
    running = code if all_cells else _without_illustrations(code)
    owned = set(BUILTINS - {"_"})  # And what the course's cells have defined so far.
    imports: set[str] = set()
    answered: set[str] = set()
    steps = []
    for cell in running:
        statements = analyse(cell.source).statements
        clobbers: set[str] = set()
        if cell.is_theirs:
            # What the released cell defined, the student's version of it may define too.
            allowed = analyse(cell.slot.released).binds | cell.slot.names if cell.slot else set()
            for one in statements:
                if one.is_import and one.shape in imports:
                    continue
                clobbers |= (one.binds | one.changes) & owned - allowed
                if (
                    not hasattr(one.node, "name") and not cell.slot
                ):  # `f = f(x)`, not a new `def f`.
                    clobbers |= one.binds & one.reads & answered
        if cell.slot and cell.slot.takes_answer:
            answered |= cell.slot.names
        elif cell.slot:
            released = analyse(cell.slot.cell["source"]).statements
            imports |= {one.shape for one in released if one.is_import}
            # A test's variables are its own, but its imports and helpers serve later tests.
            lasting = (one for one in released if one.is_import or hasattr(one.node, "name"))
            owned |= union(
                one.binds for one in (lasting if cell.slot.role is Role.TEST else released)
            )
        steps.append(Step(cell, frozenset(clobbers - {"_"})))
    return steps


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
