"""The two orders in which a mended notebook can run: by what it needs, and as it was written."""

from collections import defaultdict, deque

from lib.engine.cells import Role
from lib.engine.code import analyse, union
from lib.engine.layout import Placed
from lib.engine.reading import Handed
from lib.engine.sheet import BUILTINS

_LONGEST_CHAIN = 100


def hoisted(cells: list[Placed]) -> list[Placed]:
    """Move a cell of the student's own above the first answer or test that needs its names."""
    code = {cell: analyse(cell.source if cell.is_code else "") for cell in cells}
    definers: dict[str, deque[Placed]] = defaultdict(deque)
    for cell in (cell for cell in cells if cell.slot is None):
        for name in code[cell].binds:
            definers[name].append(cell)
    defined = set(BUILTINS)
    started: set[Placed] = set()
    done: list[Placed] = []

    def place(cell: Placed, depth: int) -> None:
        started.add(cell)
        for name in sorted(code[cell].reads - code[cell].binds) if depth else ():
            if name not in defined and definers[name] and definers[name][0] not in started:
                place(definers[name].popleft(), depth - 1)
        is_stub = cell.slot and cell.slot.takes_answer and not cell.is_theirs
        statements = (one for one in code[cell].statements if one.is_import or not is_stub)
        defined.update(union(one.binds for one in statements))
        done.append(cell)

    for cell in cells:
        if cell not in started:
            is_graded = cell.slot and cell.slot.role in (Role.ANSWER, Role.TEST)
            place(cell, _LONGEST_CHAIN if is_graded else 0)
    return done


def as_written(cells: list[Placed], handed: list[Handed]) -> list[Placed] | None:
    """The same cells in the student's order, or None if that is no different for the code."""
    places = {cell: at for at, cell in enumerate(handed)}
    rank: dict[Placed, int] = {}
    last = -1
    for cell in cells:  # A cell that was put back stays behind its predecessor.
        last = rank[cell] = places[cell.handed] if cell.handed else last
    ranks = [rank[cell] for cell in cells if cell.is_code]
    return None if ranks == sorted(ranks) else sorted(cells, key=rank.__getitem__)
