"""Grade one hand-in: files in, a result and notebooks out, with no other effect."""

import ast
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from lib.engine import review, session
from lib.engine.cells import Notebook
from lib.engine.choosing import choose, is_notebook_name
from lib.engine.code import analyse, union
from lib.engine.document import graded_notebook
from lib.engine.launcher import Launcher
from lib.engine.plan import Step, plan
from lib.engine.recovery import Recovered, recover
from lib.engine.result import Result, Score, Status
from lib.engine.scoring import scores
from lib.engine.sheet import Sheet
from lib.engine.suspicion import suspicions

Files = dict[Path, Path]  # From a name within the lesson's folder to where the file is.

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
                recover(sheet, []).cells, [], missing, {}, is_absent=True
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
    list_imports: bool = False,
) -> Graded:
    graded = Graded(result := Result(Status.GRADED))
    with _scratch(launcher, assignment.with_data(extras)) as folder:
        for sheet in assignment.sheets:
            work = works[sheet]
            steps = [] if work.is_absent else plan(work.cells, all_cells=assignment.all_cells)
            run = session.run(
                launcher, steps, folder, assignment.seconds, list_imports=list_imports
            )
            found = scores(sheet, work, run, assignment.sentences)
            if _may_owe_to_clobbering(sheet, steps, found):
                again = session.run(launcher, steps, folder, assignment.seconds, shielded=True)
                shielded = scores(sheet, work, again, assignment.sentences)
                if _prefer_shielded(sheet, work, steps, found, shielded):
                    run, found = again, shielded
            result.scores += found
            result.repairs += [*work.repairs, *review.repairs(run)]
            result.concerns += [*work.concerns, *suspicions(sheet, work.cells)]
            result.concerns += [] if work.is_absent else review.concerns(work, run, found)
            graded.notebooks[sheet.name] = graded_notebook(sheet, work, run)
            graded.imported += run.imported
    result.repairs = list(dict.fromkeys(result.repairs))
    result.concerns = [one for one in dict.fromkeys(result.concerns) if one not in assignment.usual]
    result.status = Status.REVIEW if result.concerns else Status.GRADED
    return graded


def _may_owe_to_clobbering(sheet: Sheet, steps: list[Step], found: list[Score]) -> bool:
    clobbered = union(step.clobbers for step in steps)
    has_lost = any(not one.by_hand and one.points != one.max_points for one in found)
    return bool(clobbered and (has_lost or clobbered & sheet.tested_names))


def _prefer_shielded(
    sheet: Sheet, work: Recovered, steps: list[Step], plain: list[Score], shielded: list[Score]
) -> bool:
    """Compare the run as written with one in which overwritten names were put back."""
    gains = [
        (new.points or 0) - (old.points or 0) for old, new in zip(plain, shielded, strict=True)
    ]
    clobbered = union(step.clobbers for step in steps)
    names = ", ".join(f"`{name}`" for name in sorted(clobbered))
    if min(gains, default=0) < 0 and (clobbered & sheet.tested_names or max(gains) > 0):
        work.concerns.append(f"Some checks pass only because the code overwrites {names}.")
    elif sum(gains) > 0:
        work.repairs.append(f"Overwriting {names} broke later cells, so that was undone.")
    return sum(gains) > 0


@contextmanager
def _scratch(launcher: Launcher, files: Files) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=launcher.folder, ignore_cleanup_errors=True) as folder:
        copy_files(files, Path(folder))
        yield Path(folder)


def copy_files(files: Files, folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
