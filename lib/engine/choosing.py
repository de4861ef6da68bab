"""Find the worked notebooks among a hand-in's files, whatever they are called."""

from dataclasses import dataclass, field
from pathlib import Path

from lib.engine.code import analyse, union
from lib.engine.matching import likeness
from lib.engine.reading import Handed, Unreadable, read_cells
from lib.engine.recovery import Recovered, recover
from lib.engine.sheet import Sheet, squeezed

_SAME_LESSON = 0.3


@dataclass
class Chosen:
    work: dict[Sheet, Recovered] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # Why other files were of no use.


def is_notebook_name(path: Path) -> bool:
    """True too of `lesson.ipynb.txt` and `lesson.ipynb.json`, as browsers save them."""
    return ".ipynb" in path.name.lower()


def choose(sheets: list[Sheet], files: list[Path]) -> Chosen:
    chosen = Chosen(problems=[] if files else ["No file was handed in."])
    found: dict[Sheet, dict[Path, Recovered]] = {}
    damaged = []
    for path in [path for path in files if is_notebook_name(path)] or files:
        try:
            cells = read_cells(path)
        except Unreadable as cause:
            chosen.problems.append(str(cause))
            # A PDF of the notebook, or Windows' note on a download, is no rival to it.
            damaged += [str(cause)] if path.suffix.lower() == ".ipynb" else []
            continue
        sheet = sheets[0]
        if len(sheets) > 1:
            sheet = max(sheets, key=lambda one: (_evidence(one, cells), one.name == path.stem))
        if is_same_lesson(sheet, cells):
            found.setdefault(sheet, {})[path] = recover(sheet, cells)
        else:
            chosen.problems.append(f"{path.name} is not this lesson{_titled(cells)}.")
    for sheet, candidates in found.items():
        work = chosen.work[sheet] = _most_worked(sheet, candidates)
        work.concerns += [f"Another file might be the real hand-in: {cause}" for cause in damaged]
        if not _answers(work):
            work.concerns += [f"{sheet.name} is untouched.", *chosen.problems]
    return chosen


def is_same_lesson(sheet: Sheet, cells: list[Handed]) -> bool:
    return _evidence(sheet, cells) >= _SAME_LESSON


def _evidence(sheet: Sheet, cells: list[Handed]) -> float:
    """How sure it is that `cells` are this notebook: by its text, or else by its answers."""
    shared = likeness(sheet, cells)
    if shared >= _SAME_LESSON or not sheet.answer_names:
        return shared
    defined = union(analyse(cell.source).binds for cell in cells if cell.kind == "code")
    return _SAME_LESSON if 2 * len(defined & sheet.answer_names) > len(sheet.answer_names) else 0


def _answers(work: Recovered) -> set[tuple[str, str]]:
    return {
        (cell.slot.name, squeezed(cell.source))
        for cell in work.cells
        if cell.slot and cell.slot.takes_answer and cell.is_theirs
    }


def _most_worked(sheet: Sheet, candidates: dict[Path, Recovered]) -> Recovered:
    # On a tie the longer name wins, because `lesson (1)` and `lesson-1` come after `lesson`.
    path = max(candidates, key=lambda one: (len(_answers(candidates[one])), len(one.name), one))
    work = candidates[path]
    if path.name != f"{sheet.name}.ipynb":
        work.repairs.append(f"{path.name} was graded as {sheet.name}.ipynb.")
    for other, rival in candidates.items():
        if not _answers(rival) <= _answers(work):
            work.concerns.append(f"{path.name} was graded, and {other.name} has other answers.")
    return work


def _titled(cells: list[Handed]) -> str:
    title = next((cell.source for cell in cells if cell.source.startswith("# ")), "")
    return f' (it begins "{title.splitlines()[0][2:62]}")' if title else ""
