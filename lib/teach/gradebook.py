"""The one module that talks to nbgrader's gradebook.

It uses nbgrader's own tables and classes, but commits a whole step at once: nbgrader's helper
methods commit row by row, which is slow and can be interrupted halfway.
"""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbformat.v4 import new_notebook
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import is_locked
from sqlalchemy import NullPool, create_engine, inspect, make_url, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import selectinload

from lib.engine.cells import Role, grade_id, max_points, role
from lib.engine.result import Outcome, Result
from lib.errors import CourseError
from lib.teach.course import Course
from lib.teach.release import Versions

CellKey = tuple[str, str]  # The notebook's name and the cell's grade id.


@dataclass
class Mark:
    auto: float | None = None
    manual: float | None = None
    extra: float | None = None

    @property
    def points(self) -> float | None:
        """What counts, as nbgrader adds it up; None while it waits for a marker."""
        base = self.auto if self.manual is None else self.manual
        return None if base is None else base + (self.extra or 0)


@dataclass
class Entry:
    """What the gradebook holds on one student's hand-in."""

    handed_in: datetime | None
    flagged: bool = False  # Set with the status `review`; a marker clears it in the formgrader.
    marks: dict[CellKey, Mark] = field(default_factory=dict)
    comments: dict[CellKey, str] = field(default_factory=dict)  # A marker's, on answer cells.


@dataclass(frozen=True)
class Update:
    student: str
    result: Result
    handed_in: datetime | None
    flagged: bool | None  # None leaves the flag as the marker left it.


@contextmanager
def opened(course: Course) -> Iterator[Any]:
    """The gradebook, as nbgrader's `Gradebook`. Changes are committed if the block succeeds."""
    url, course_id = course.directories.db_url, course.directories.course_id
    try:
        _create(url)
        with api.Gradebook(url, course_id) as book:
            yield book
            book.db.commit()
    except DBAPIError as error:
        raise CourseError(f"The gradebook could not be used: {error.orig}") from error


def _create(url: str) -> None:
    """nbgrader would do this by running `alembic`, which is slow and may not be on PATH."""
    path = sqlite_file(url)
    if path is None:
        _make_tables(url)
    elif not path.exists():
        # Made aside, because one that is interrupted has no version and nbgrader cannot upgrade it.
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".gradebook-") as scratch:
            _make_tables(f"sqlite:///{Path(scratch, 'new.db')}")
            Path(scratch, "new.db").rename(path)


def _make_tables(url: str) -> None:
    from alembic.migration import MigrationContext  # Slow to import, and needed once in a term.
    from alembic.script import ScriptDirectory

    with create_engine(url, poolclass=NullPool).begin() as connection:
        if not inspect(connection).get_table_names():
            api.Base.metadata.create_all(connection)
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")


def sqlite_file(url: str) -> Path | None:
    parts = make_url(url)
    is_file = parts.get_backend_name() == "sqlite" and parts.database
    return Path(str(parts.database)).resolve() if is_file else None


def register(course: Course, lesson: str, notebooks: list[Versions]) -> None:
    """Make the gradebook describe the current source, even if work has been graded already."""
    with opened(course) as book:
        assignment = book.update_or_create_assignment(lesson)
        rows = {row.name: row for row in assignment.notebooks}
        for notebook in notebooks:
            row = rows.pop(notebook.name, None)
            if row is None:
                row = api.Notebook(name=notebook.name, assignment=assignment)
                book.db.add(row)
            row.kernelspec = json.dumps(notebook.master.metadata.get("kernelspec", {}))
            _register_cells(book.db, row, notebook.master.cells)
        for row in rows.values():
            _register_cells(book.db, row, [])
            for gone in (*row.submissions, row):
                book.db.delete(gone)


def _register_cells(session: Any, notebook: Any, cells: list[Any]) -> None:
    existing = [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]
    rows = {(type(row), row.name): row for row in [*existing, *notebook.source_cells]}
    for cell in cells:
        for kind, values in _rows_for(cell):
            row = rows.pop((kind, grade_id(cell)), None)
            if row is None:
                session.add(kind(name=grade_id(cell), notebook=notebook, **values))
            else:
                for name, value in values.items():
                    setattr(row, name, value)
    for row in rows.values():
        grades, comments = getattr(row, "grades", None) or [], getattr(row, "comments", None) or []
        if any(one.manual_score is not None for one in grades) or any(
            one.manual_comment for one in comments
        ):
            raise CourseError(
                f"{notebook.name}: the cell {row.name} has gone from the source, and removing it "
                "would lose a marker's work. Put it back, or clear its marks and comments first."
            )
        for gone in (*grades, *comments, row):
            session.delete(gone)


def _rows_for(cell: Any) -> Iterator[tuple[type, dict[str, Any]]]:
    kind = role(cell)
    if kind in (Role.TEST, Role.WRITTEN, Role.TASK):
        points = {"max_score": max_points(cell), "cell_type": cell.cell_type}
        yield (api.TaskCell if kind is Role.TASK else api.GradeCell), points
    if kind in (Role.ANSWER, Role.WRITTEN):
        yield api.SolutionCell, {}
    if kind is not Role.PLAIN:
        source = {"cell_type": cell.cell_type, "locked": is_locked(cell), "source": cell.source}
        yield api.SourceCell, source | {"checksum": cell.metadata.nbgrader.get("checksum")}


def entries(course: Course, lesson: str) -> dict[str, Entry]:
    """Every student's scores, marks and comments for a lesson, in three queries."""
    work, notebook, grade, comment = (
        api.SubmittedAssignment,
        api.SubmittedNotebook,
        api.Grade,
        api.Comment,
    )

    def query(*columns: Any) -> Any:
        return (
            select(work.student_id, api.Notebook.name, *columns)
            .select_from(work)
            .join(api.Assignment, api.Assignment.id == work.assignment_id)
            .join(notebook, notebook.assignment_id == work.id)
            .join(api.Notebook, api.Notebook.id == notebook.notebook_id)
            .where(api.Assignment.name == lesson)
        )

    def per_cell(table: Any, *columns: Any) -> Any:
        joined = query(api.BaseCell.name, *columns).join(table, table.notebook_id == notebook.id)
        return joined.join(api.BaseCell, api.BaseCell.id == table.cell_id)

    found: dict[str, Entry] = {}
    with opened(course) as book:
        for student, _, time, flagged in book.db.execute(query(work.timestamp, notebook.flagged)):
            entry = found.setdefault(student, Entry(time and time.replace(tzinfo=UTC)))
            entry.flagged |= bool(flagged)
        scores = per_cell(grade, grade.auto_score, grade.manual_score, grade.extra_credit)
        for student, name, cell, *points in book.db.execute(scores):
            found[student].marks[name, cell] = Mark(*points)
        texts = per_cell(comment, comment.manual_comment).where(comment.manual_comment != "")
        for student, name, cell, text in book.db.execute(texts):
            found[student].comments[name, cell] = text
    return found


def record(course: Course, book: Any, lesson: str, updates: list[Update]) -> None:
    """Write automatic scores in one transaction. A marker's scores and comments are untouched."""
    assignment = book.find_assignment(lesson)
    students = [update.student for update in updates]
    known = set(book.db.scalars(select(api.Student.id).where(api.Student.id.in_(students))))
    work, notebook = api.SubmittedAssignment, api.SubmittedNotebook
    parts = selectinload(notebook.grades), selectinload(notebook.comments)
    earlier = book.db.scalars(
        select(work)
        .where(work.assignment_id == assignment.id, work.student_id.in_(students))
        .options(selectinload(work.notebooks).options(*parts))
    )
    submissions = {row.student_id: row for row in earlier}
    with book.db.no_autoflush:
        for update in updates:
            if update.student not in known:
                book.db.add(api.Student(id=update.student))
            submission = submissions.get(update.student)
            if submission is None and not update.result.scores:
                continue
            submission = submission or work(assignment_id=assignment.id, student_id=update.student)
            submission.timestamp = update.handed_in and _naive_utc(update.handed_in)
            book.db.add(submission)
            for source in assignment.notebooks:
                book.db.add_all(_recorded_rows(submission, source, update))
    book.db.commit()
    if "LateSubmissionPlugin" in course.config or "AssignLatePenalties" in course.config:
        _apply_late_plugin(course, assignment, [one for one in updates if one.result.scores])


def _recorded_rows(submission: Any, source: Any, update: Update) -> list[Any]:
    row = next((one for one in submission.notebooks if one.notebook_id == source.id), None)
    row = row or api.SubmittedNotebook(notebook_id=source.id, assignment=submission)
    if update.flagged is not None:
        row.flagged = update.flagged
    scores = {one.name: one for one in update.result.scores if one.notebook == source.name}
    grades = {grade.cell_id: grade for grade in row.grades}
    for cell in (*source.grade_cells, *source.task_cells):
        grade = grades.get(cell.id) or api.Grade(cell_id=cell.id, notebook=row)
        grade.auto_score = scores[cell.name].points if cell.name in scores else None
        grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    blank = {
        name
        for score in scores.values()
        if score.outcome is Outcome.NOT_ATTEMPTED
        for name in score.answers
    }
    comments = {comment.cell_id: comment for comment in row.comments}
    for cell in (*source.solution_cells, *source.task_cells):
        comment = comments.get(cell.id) or api.Comment(cell_id=cell.id, notebook=row)
        comment.auto_comment = "No response." if cell.name in blank else None
    return [row, *row.grades, *row.comments]


def _apply_late_plugin(course: Course, assignment: Any, updates: list[Update]) -> None:
    step = AssignLatePenalties(config=course.config)
    for update in updates:
        for notebook in assignment.notebooks:
            names = {"assignment": assignment.name, "notebook": notebook.name}
            names |= {"student": update.student, "db_url": course.directories.db_url}
            step.preprocess(new_notebook(), {"nbgrader": names})


def _naive_utc(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(tzinfo=None)


def student_names(course: Course) -> dict[str, str]:
    """The names that were entered with `nbgrader db student` or in the formgrader."""
    query = select(api.Student.id, api.Student.first_name, api.Student.last_name)
    with opened(course) as book:
        return {one: " ".join(filter(None, names)) for one, *names in book.db.execute(query)}


def late_penalties(course: Course, lesson: str) -> dict[str, float]:
    """What nbgrader's own late plugin took from each student, in a course that uses it."""
    work, notebook = api.SubmittedAssignment, api.SubmittedNotebook
    query = (
        select(work.student_id, notebook.late_submission_penalty)
        .join(notebook, notebook.assignment_id == work.id)
        .join(api.Assignment, api.Assignment.id == work.assignment_id)
        .where(api.Assignment.name == lesson, notebook.late_submission_penalty > 0)
    )
    penalties: dict[str, float] = {}
    with opened(course) as book:
        for student, penalty in book.db.execute(query):
            penalties[student] = penalties.get(student, 0) + penalty
    return penalties
