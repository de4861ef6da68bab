"""Grade one hand-in: files in, a result and notebooks out, with no other effect."""

import ast
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lib.engine import review, session
from lib.engine.cells import Notebook
from lib.engine.choosing import choose, is_notebook_name
from lib.engine.code import analyse
from lib.engine.document import graded_notebook
from lib.engine.judging import Trial, fairest
from lib.engine.launcher import Launcher
from lib.engine.layout import Placed
from lib.engine.plan import plan
from lib.engine.recovery import Recovered, recover
from lib.engine.result import Result, Status
from lib.engine.scoring import scores
from lib.engine.scratch import Files, Scratch
from lib.engine.sheet import Sheet
from lib.engine.suspicion import suspicions

MAX_HAND_IN_BYTES = 200_000_000
MAX_HAND_IN_FILES = 1_000


@dataclass(frozen=True)
class Assignment:
    sheets: list[Sheet]
    data: Files
    replaceable: frozenset[Path] = frozenset()  # Data files that the student's own may replace.
    seconds: float | None = 30  # For each cell.
    all_cells: bool = False
    sentences: frozenset[str] = frozenset()  # Diagnoses that the course has released.
    usual: frozenset[str] = frozenset()  # Concerns that even the model solution raises.

    def imports(self) -> list[str]:
        """The installed modules that the course's own cells import."""
        names: list[str] = []
        for sheet in self.sheets:
            for step in plan(recover(sheet, []).cells, all_cells=self.all_cells):
                for statement in analyse(step.cell.source).statements:
                    names += _imported(statement.node)
        return self.installed(names)

    def installed(self, names: list[str]) -> list[str]:
        local = {name.parts[0].removesuffix(".py") for name in self.data}
        return [name for name in dict.fromkeys(names) if name.partition(".")[0] not in local]

    def with_data(self, theirs: Files) -> Files:
        kept = {name: path for name, path in theirs.items() if name in self.replaceable}
        return theirs | self.data | kept


@dataclass
class Graded:
    result: Result
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    imported: list[str] = field(default_factory=list)


def grade(assignment: Assignment, files: Files, launcher: Launcher) -> Graded:
    if too_much := excess(files):
        return Graded(Result(Status.UNREADABLE, concerns=[too_much]))
    chosen = choose(assignment.sheets, list(files.values()))
    if not chosen.work:
        return Graded(Result(Status.UNREADABLE, concerns=chosen.problems))
    for sheet in assignment.sheets:
        if sheet not in chosen.work:
            missing = [f"{sheet.name}.ipynb was not handed in, and scores 0.", *chosen.problems]
            chosen.work[sheet] = Recovered(
                recover(sheet, []).cells, concerns=missing, is_absent=True
            )
    extras = {name: path for name, path in files.items() if not is_notebook_name(name)}
    return grade_work(assignment, chosen.work, extras, launcher)


def excess(files: Files) -> str | None:
    if len(files) > MAX_HAND_IN_FILES:
        return f"The hand-in has more than the limit of {MAX_HAND_IN_FILES:,} files."
    if sum(path.stat().st_size for path in files.values()) > MAX_HAND_IN_BYTES:
        return f"The hand-in is over the limit of {MAX_HAND_IN_BYTES // 10**6} MB."
    return None


def grade_work(
    assignment: Assignment,
    works: dict[Sheet, Recovered],
    extras: Files,
    launcher: Launcher,
    *,
    is_model: bool = False,
) -> Graded:
    """A model solution's run also lists what it imports, and is always watched for patches."""

    def attempt(sheet: Sheet, cells: list[Placed], shielded: bool) -> Trial:
        steps = (
            []
            if works[sheet].is_absent
            else plan(cells, all_cells=assignment.all_cells, may_patch=is_model)
        )
        seconds = assignment.seconds
        run = session.run(launcher, steps, scratch, seconds, shielded, is_model)
        return Trial(steps, run, scores(sheet, works[sheet], run, assignment.sentences))

    graded = Graded(result := Result(Status.GRADED))
    with closing(Scratch(launcher.folder, assignment.with_data(extras))) as scratch:
        for sheet in assignment.sheets:
            work = works[sheet]
            trial = fairest(sheet, work, partial(attempt, sheet))
            scratch.carry_on()
            result.scores += trial.scores
            result.repairs += [*work.repairs, *review.repairs(trial.run)]
            result.concerns += [*work.concerns, *suspicions(sheet, work.cells)]
            if not work.is_absent:
                result.concerns += review.concerns(work, trial.run, trial.scores)
            graded.notebooks[sheet.name] = graded_notebook(sheet, work, trial.run)
            graded.imported += trial.run.imported
    result.repairs = list(dict.fromkeys(result.repairs))
    result.concerns = [one for one in dict.fromkeys(result.concerns) if one not in assignment.usual]
    result.status = Status.REVIEW if result.concerns else Status.GRADED
    return graded


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
