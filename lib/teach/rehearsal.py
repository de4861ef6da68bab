"""Try answers against a lesson's checks in this process. It is for authors' code only."""

import io
import warnings
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lib.checks import Unsolved
from lib.checks.advice import Advice
from lib.checks.mistakes import Mistake
from lib.checks.runner import PROGRESS_NAME
from lib.engine.cells import Role, grade_id, is_code, is_illustration, role
from lib.errors import CourseError
from lib.teach.bank import FILE_NAME, Answer
from lib.teach.release import Versions


@dataclass
class Exercise:
    name: str
    model: str
    starter: str
    full_check: str
    visible_check: str
    namespace: dict[str, Any]  # With every earlier exercise solved.
    folder: Path

    def attempt(self, answer: str, *, hidden: bool = True) -> Unsolved | None:
        """What the check makes of `answer`. The model answer is back in force afterwards."""
        before = dict(self.namespace)
        if progress := before.get(PROGRESS_NAME):
            self.namespace[PROGRESS_NAME] = deepcopy(progress)
        try:
            _run(answer, self.name, self.namespace, self.folder)
            check = self.full_check if hidden else self.visible_check
            _run(check, f"check of {self.name}", self.namespace, self.folder)
        except Unsolved as outcome:
            return outcome
        finally:
            self.namespace.clear()
            self.namespace.update(before)
        return None


def exercises(lesson: Versions, folder: Path) -> Iterator[Exercise]:
    """Run the solved lesson without its illustrations, pausing before each check."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    answer: Any = None
    for cell, released in zip(lesson.solved.cells, lesson.student.cells, strict=True):
        if not is_code(cell) or is_illustration(cell):
            continue
        if role(cell) is Role.ANSWER:
            answer = grade_id(cell), cell.source, released.source
        elif role(cell) is Role.TEST:
            name, model, starter = answer
            yield Exercise(name, model, starter, cell.source, released.source, namespace, folder)
        try:
            _run(cell.source, grade_id(cell), namespace, folder)
        except Exception as error:
            where = f"{lesson.name}, cell {grade_id(cell) or cell.id}"
            raise CourseError(f"{where}: the model solution fails.\n{error!s}") from error


def record_mistakes(lesson: Versions, folder: Path, bank: list[Answer]) -> dict[str, list[Mistake]]:
    """The symptoms of each wrong answer on the visible cases, beside its diagnosis."""
    recorded: dict[str, list[Mistake]] = {}
    for exercise in exercises(lesson, folder):
        mistakes = recorded[exercise.name] = []
        untouched = exercise.attempt(exercise.starter, hidden=False)
        if untouched is None:
            raise CourseError(f"{lesson.name}, cell {exercise.name}: the starter passes its check.")
        if untouched.symptoms:
            mistakes.append({"diagnosis": Advice.PLANTED_BUG, "symptoms": untouched.symptoms})
        for answer in bank:
            if answer.exercise == exercise.name and answer.diagnosis:
                mistakes.append(_recorded(exercise, answer, mistakes, lesson.name))
    return recorded


def _recorded(exercise: Exercise, answer: Answer, earlier: list[Mistake], lesson: str) -> Mistake:
    where = f"{lesson}/{FILE_NAME}, line {answer.line}"
    try:
        outcome = exercise.attempt(answer.source, hidden=False)
    except Exception as error:
        raise CourseError(f"{where}: this answer does not run: {error!r}") from error
    if outcome is None or not outcome.symptoms:
        raise CourseError(f"{where}: no visible case of {exercise.name} catches this wrong answer.")
    for other in earlier:
        if other["symptoms"] == outcome.symptoms and other["diagnosis"] != answer.diagnosis:
            raise CourseError(
                f"{where}: the visible cases of {exercise.name} cannot tell this wrong answer "
                f"from the one diagnosed as: {other['diagnosis']}"
            )
    return {"diagnosis": str(answer.diagnosis), "symptoms": outcome.symptoms}


def _run(source: str, label: str, namespace: dict[str, Any], folder: Path) -> None:
    with chdir(folder), redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        exec(compile(source, f"<{label}>", "exec"), namespace)
