"""What a run leaves to be said: repairs for the student, and concerns for a person to look at."""

import re
from collections.abc import Iterator

from lib.engine.cells import Role, max_points
from lib.engine.code import analyse
from lib.engine.recovery import Recovered
from lib.engine.result import Outcome, Score
from lib.engine.scoring import is_credit
from lib.engine.session import Run

_LEFTOVERS = {
    "interactive": "Interactive lines, such as `input()` or `!pip install`, were skipped.",
    "import": "An import of something that is not installed was skipped.",
}
_SURROUNDINGS = re.compile(r"\b(PermissionError|ModuleNotFoundError|FileNotFoundError|Leftover)\b")


def repairs(run: Run) -> Iterator[str]:
    for cell, ran in run.cells.items():
        if cell.is_theirs:
            yield from (_LEFTOVERS[kind] for kind in ran.leftovers if kind in _LEFTOVERS)
        if ran.stopped and cell.slot is None:
            yield f"A cell of your own {ran.stopped}, and grading went on without it."


def concerns(work: Recovered, run: Run, found: list[Score]) -> Iterator[str]:
    """Reasons to think that these scores may not be what a fair marker would give."""
    for ran in run.cells.values():
        yield from (f"The code replaced `{name}`, which checks rely on." for name in ran.replaced)
    lost = [one for one in found if not one.by_hand and one.outcome is not Outcome.PASSED]
    tried = [one for one in lost if one.outcome is not Outcome.NOT_ATTEMPTED]
    if len({tuple(one.answers) for one in lost if one.outcome is Outcome.STOPPED}) > 1:
        yield "Several checks were stopped; one fault may have cost more than one exercise."
    for answer, doubt in work.doubts.items():
        if any(answer.name in one.answers for one in lost):
            yield doubt
    failing = {one.name for one in tried}
    needed = _names_behind(work, tried)
    for cell, ran in run.cells.items():
        slot = cell.slot
        if slot and slot.role is Role.TEST:
            is_relevant = slot.name in failing
            if not is_credit(ran.value, max_points(slot.cell)):
                yield f"`{slot.name}` gave {ran.value}, which is not between 0 and its points."
        else:
            is_relevant = bool(analyse(cell.source).binds & needed)
        if not is_relevant:
            continue
        where = f"`{slot.name}`" if slot and slot.name else "a cell that an answer uses"
        if ran.error and (cause := _SURROUNDINGS.search(f"{ran.error.name} {ran.error.text}")):
            what = "a wait for the keyboard or a shell" if cause[0] == "Leftover" else cause[0]
            yield f"Points were lost after {what} in {where}; it may work on their machine."
        elif "import" in ran.leftovers:
            yield f"Points were lost, and {where} imports something that is not installed."
        elif (ran.stopped or ran.error) and not (slot and slot.role in (Role.TEST, Role.ANSWER)):
            yield f"Points were lost, and {where} did not finish."


def _names_behind(work: Recovered, failed: list[Score]) -> frozenset[str]:
    """Every name that the failed answers and their tests use, directly or through other cells."""
    ids = {name for score in failed for name in (score.name, *score.answers)}
    needed: frozenset[str] = frozenset()
    for cell in reversed(work.cells):
        code = analyse(cell.source if cell.is_code else "")
        if (cell.slot and cell.slot.name in ids) or code.binds & needed:
            needed |= code.reads
    return needed
