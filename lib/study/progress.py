"""`course check`: run a student's notebooks as the grader will, with the visible checks."""

import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rich.console import Console

from lib.engine.choosing import is_notebook_name
from lib.engine.grading import Assignment, grade
from lib.engine.launcher import Launcher
from lib.engine.result import Outcome, Result, Score
from lib.engine.sheet import Sheet
from lib.errors import CourseError, choose
from lib.study.lessons import files_of, lesson_names, released
from lib.study.workspace import DEFAULT, ORIGINALS

_SECONDS_PER_CELL = 30  # nbgrader's default, so that what passes here passes when it is graded.
_MARKS = {
    Outcome.PASSED: ("✓", "green"),
    Outcome.TO_MARK: ("✎", "green"),
    Outcome.NOT_ATTEMPTED: ("○", "dim"),
}


def check(lesson: str | None, workspace: Path | None) -> bool:
    """Print progress. True if every check passes and every written answer has been written."""
    root = workspace or _find_workspace()
    lessons = [choose(lesson, lesson_names())] if lesson else lesson_names()
    assignments = [_assignment(name) for name in lessons]
    imports = list(dict.fromkeys(name for one in assignments for name in one.imports()))
    with ThreadPoolExecutor(2) as pool, Launcher(imports, None) as launcher:
        graded = pool.map(lambda one: grade(one, _work(root, one), launcher), assignments)
        results = {name: one.result for name, one in zip(lessons, graded, strict=True)}
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for name, result in results.items():
        _print_lesson(console, name, result, in_full=bool(lesson))
    to_do = [(name, one) for name in lessons for one in results[name].scores if not _is_done(one)]
    if to_do:
        name, score = to_do[0]
        console.print(f"\nTry next: {_label(score)} in {name}.", style="bold")
        if score.outcome is not Outcome.NOT_ATTEMPTED:
            console.print(textwrap.indent(score.detail or score.diagnosis, "  "))
    is_complete = not to_do and all(result.scores for result in results.values())
    if is_complete:
        console.print("\nEverything passes. Hidden checks and a marker will have the last word.")
    return is_complete


def _find_workspace() -> Path:
    for folder in (Path.cwd(), Path.cwd() / DEFAULT, *Path.cwd().parents):
        if (folder / ORIGINALS).is_dir():
            return folder
    raise CourseError("There is no workspace here. Run `course start`, or pass --workspace DIR.")


def _assignment(lesson: str) -> Assignment:
    notebook = released(lesson)
    data = {name: path for name, path in files_of(lesson).items() if not is_notebook_name(name)}
    return Assignment([Sheet(lesson, notebook, notebook)], data, seconds=_SECONDS_PER_CELL)


def _work(root: Path, assignment: Assignment) -> dict[Path, Path]:
    folder = root / assignment.sheets[0].name
    paths = [path for path in sorted(folder.glob("[!.]*")) if path.is_file()]
    if (lesson := folder / f"{folder.name}.ipynb") in paths:  # Not a copy that they made earlier.
        paths = [lesson, *(path for path in paths if not is_notebook_name(path))]
    return {Path(path.name): path for path in paths}


def _is_done(score: Score) -> bool:
    return score.outcome in (Outcome.PASSED, Outcome.TO_MARK)


def _label(score: Score) -> str:
    return next(iter(score.answers), score.name)


def _print_lesson(console: Console, name: str, result: Result, in_full: bool) -> None:
    done = sum(map(_is_done, result.scores))
    count = f"{done} of {len(result.scores)} done" if result.scores else "cannot be checked"
    console.print(f"{name}: {count}", style="bold" if in_full else "")
    for score in result.scores if in_full else ():
        mark, style = _MARKS.get(score.outcome, ("✗", "red"))
        state = (
            "written, for a person to mark" if score.outcome is Outcome.TO_MARK else score.outcome
        )
        console.print(f"  {mark} {_label(score):<28} {state}", style=style)
    for repair in result.repairs:
        console.print(f"  On handing in: {repair}", style="yellow")
    for concern in result.concerns if done or not result.scores else ():
        console.print(f"  Look at this: {concern}", style="yellow")
