"""`course grade`: send a class through the engine, and keep what comes back."""

import json
import shutil
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from itertools import islice

from joblib import cpu_count
from rich.console import Console
from rich.progress import track

from lib.engine import sandbox
from lib.engine.choosing import is_notebook_name
from lib.engine.grading import Assignment, Graded, grade
from lib.engine.launcher import Launcher
from lib.engine.result import Result, Status
from lib.engine.scratch import Files, copy_files
from lib.engine.session import KernelFault
from lib.errors import CourseError
from lib.files import write_text
from lib.teach import gradebook, hand_in
from lib.teach.assignment import checks_fingerprint, fingerprint, prepare, private_paths, proven
from lib.teach.course import RESULT_FILE, Course
from lib.teach.gradebook import Entry, Update
from lib.teach.release import versions

_BATCH = 25  # Hand-ins to a transaction, and so the most that a kill can undo.
_CHANGED_SINCE_MARKED = "has changed since it was marked; the mark still stands."


@dataclass(frozen=True)
class Options:
    force: bool = False
    all_cells: bool = False
    sandbox: bool = True
    jobs: int | None = None
    forks: bool | None = None  # None picks the start method that suits this system.


@dataclass
class ClassRun:
    graded: int = 0
    unchanged: int = 0
    errors: int = 0
    changed_scores: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)


def grade_class(course: Course, lesson: str, options: Options) -> ClassRun:
    if options.sandbox and (reason := sandbox.why_unavailable()):
        raise CourseError(
            f"Students' code cannot be confined here: {reason}. With --no-sandbox it is graded "
            "all the same, and can read and change whatever you can."
        )
    with course.exclusive():
        return _Grader(course, lesson, options).run()


class _Grader:
    def __init__(self, course: Course, lesson: str, options: Options) -> None:
        self.course, self.lesson, self.options = course, lesson, options
        self.notebooks = versions(course, lesson)
        self.assignment = prepare(course, lesson, self.notebooks, options.all_cells)
        self.stamp = f"{checks_fingerprint(course, lesson)}:{fingerprint(self.assignment)}"
        self.summary = ClassRun()

    def run(self) -> ClassRun:
        course, lesson = self.course, self.lesson
        students = course.students(lesson)
        if not students:
            raise CourseError(f"There are no hand-ins in {course.submitted('STUDENT', lesson)}.")
        self.entries = gradebook.entries(course, lesson)
        with ThreadPoolExecutor(self.options.jobs or cpu_count()) as pool:
            is_due = pool.map(self._is_due, students)
            due = [student for student, yes in zip(students, is_due, strict=True) if yes]
        self.summary.unchanged = len(students) - len(due)
        if due:
            self._grade(due)
        return self.summary

    def _is_due(self, student: str) -> bool:
        result = None if self.options.force else self.course.result(student, self.lesson)
        if result is None or result.status is Status.ERROR:
            return True
        if result.fingerprint != self._fingerprint(
            hand_in.files(self.course, self.lesson, student)
        ):
            return True
        # The gradebook may have been replaced or regraded by other means since.
        marks = self.entries.get(student, Entry(None)).marks
        in_book = {key: mark.auto for key, mark in marks.items() if mark.auto is not None}
        scores = {(one.notebook, one.name): one.points for one in result.scores}
        is_recorded = in_book == {key: one for key, one in scores.items() if one is not None}
        return not is_recorded or not scores.keys() <= marks.keys()

    def _fingerprint(self, files: Files) -> str:
        return f"{hand_in.fingerprint(files)}:{self.stamp}"

    def _grade(self, students: list[str]) -> None:
        course, lesson = self.course, self.lesson
        private = private_paths(course, lesson) if self.options.sandbox else None
        pool = ThreadPoolExecutor(self.options.jobs or cpu_count())
        with (
            pool,
            Launcher(self.assignment.imports(), private, forks=self.options.forks) as launcher,
        ):
            try:
                assignment = proven(self.assignment, self.notebooks, launcher)
            except KernelFault as fault:
                raise CourseError(str(fault)) from fault
            gradebook.register(course, lesson, self.notebooks)
            jobs = [pool.submit(self._grade_one, assignment, one, launcher) for one in students]
            console = Console(stderr=True)
            finished = track(
                (job.result() for job in as_completed(jobs)),
                f"Grading {len(students)}",
                total=len(students),
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
            try:
                with gradebook.opened(course) as book:
                    for batch in _batches(iter(finished)):
                        gradebook.record(course, book, lesson, batch)
                        for update in batch:
                            self._finish(update)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)

    def _grade_one(self, assignment: Assignment, student: str, launcher: Launcher) -> Update:
        before = self.course.result(student, self.lesson)
        stamp, time = "", None
        try:
            files = hand_in.files(self.course, self.lesson, student)
            stamp = self._fingerprint(files)
            work = {name: path for name, path in files.items() if name != hand_in.TIMESTAMP}
            graded = grade(assignment, work, launcher)
            self._write_folder(student, graded, files)
            result = graded.result
            try:
                time = hand_in.handed_in_at(files[hand_in.TIMESTAMP]) if work != files else None
            except ValueError as error:
                result.concerns.append(f"timestamp.txt cannot be read: {error}.")
        except Exception as error:
            cause = "".join(traceback.format_exception_only(error)).strip()
            result = Result(Status.ERROR, concerns=[f"The grader failed on this hand-in: {cause}"])
        result.fingerprint = stamp
        entry = self.entries.get(student, Entry(None))
        result.concerns += _marks_in_doubt(before, result, entry)
        if result.scores and result.concerns:
            result.status = Status.REVIEW
        return Update(student, result, time, _flag(before, result, entry))

    def _write_folder(self, student: str, graded: Graded, files: Files) -> None:
        folder = self.course.autograded(student, self.lesson)
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.iterdir():
            if old.name != RESULT_FILE:
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        if graded.notebooks:
            extras = {name: path for name, path in files.items() if not is_notebook_name(name)}
            copy_files(self.assignment.with_data(extras), folder)
        for name, notebook in graded.notebooks.items():
            (folder / f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")

    def _finish(self, update: Update) -> None:
        """Writing the result is the last step, so a hand-in that has one is wholly recorded."""
        before = self.course.result(update.student, self.lesson)
        if before and _total(before) != _total(update.result):
            self.summary.changed_scores[update.student] = _total(before), _total(update.result)
        self.summary.graded += 1
        self.summary.errors += update.result.status is Status.ERROR
        path = self.course.autograded(update.student, self.lesson) / RESULT_FILE
        write_text(path, update.result.to_json())


def _marks_in_doubt(before: Result | None, now: Result, entry: Entry) -> list[str]:
    earlier = {(one.notebook, one.name): one.answers for one in before.scores} if before else {}
    doubts = [
        f"`{score.name}` {_CHANGED_SINCE_MARKED}"
        for score in now.scores
        if (key := (score.notebook, score.name)) in entry.marks
        and entry.marks[key].manual is not None
        and before
        and earlier.get(key) != score.answers
    ]
    if before and entry.flagged:  # Nobody has looked yet, so an earlier doubt still stands.
        doubts += [one for one in before.concerns if one.endswith(_CHANGED_SINCE_MARKED)]
    return list(dict.fromkeys(doubts))


def _flag(before: Result | None, now: Result, entry: Entry) -> bool | None:
    """Raise nbgrader's flag for a new concern. One that a marker has cleared stays cleared."""
    was_in_review = before is not None and before.status is Status.REVIEW
    if now.status is not Status.REVIEW:
        return False if was_in_review else None
    if before is None or not was_in_review or not entry.marks:
        return True
    is_same_work = before.fingerprint.partition(":")[0] == now.fingerprint.partition(":")[0]
    return None if is_same_work and set(now.concerns) <= set(before.concerns) else True


def _total(result: Result) -> float | None:
    return sum(one.points or 0 for one in result.scores) if result.scores else None


def _batches(updates: Iterator[Update]) -> Iterator[list[Update]]:
    while batch := list(islice(updates, _BATCH)):
        yield batch
