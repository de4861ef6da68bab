"""Grades as a table of our own: a row for each student and lesson."""

import csv
import io
import re
from pathlib import Path

from lib.errors import CourseError
from lib.files import BYTE_ORDER_MARK, write_text
from lib.teach.course import Course
from lib.teach.standings import Standing, cautions, standings
from lib.teach.words import counted, listed, number

COLUMNS = [
    "student_id",
    "name",
    "assignment",
    "status",
    "score",
    "max_score",
    "to_mark",
    "final",
    "late_penalty",
    "days_late",
    "handed_in",
    "note",
]
# Where lists are separated by semicolons, a spreadsheet starts a new cell after one.
_FORMULA_START = re.compile(r"(^|;)(?=[ \"]*[-=+@＝＋－＠])")


def export_table(course: Course, lessons: list[str], target: Path) -> list[str]:
    """Write the table, and return what to tell the instructor."""
    _check_target(target)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    lines = []
    for lesson in lessons or handed_in_lessons(course):
        everyone = standings(course, lesson)
        writer.writerows(_row(lesson, standing) for standing in everyone)
        final = sum(not standing.unfinished for standing in everyone)
        lines.append(f"{lesson}: {counted(len(everyone), 'student')}, {final} with a final grade.")
        lines += listed("Please check", cautions(course, lesson, everyone))
    write_text(target, BYTE_ORDER_MARK + text.getvalue())  # Or Excel garbles accented names.
    return [*lines, f"Wrote {target}."]


def handed_in_lessons(course: Course) -> list[str]:
    lessons = [lesson for lesson in course.lessons() if course.students(lesson)]
    if not lessons:
        raise CourseError("Nothing has been handed in here. Run `course grade LESSON --from PATH`.")
    return lessons


def _check_target(target: Path) -> None:
    if target.suffix.lower() != ".csv":
        raise CourseError(f"The export is CSV, so {target} should end in .csv.")
    if target.is_file():
        with target.open(encoding="utf-8-sig", errors="replace") as file:
            header = file.readline(1000)
        if header.strip() and not all(title in header for title in ("max_score", "to_mark")):
            raise CourseError(
                f"{target} is not an earlier export, so it was left alone. To put grades in a "
                "file from Canvas or Moodle, give it with --fill and choose another name for --to."
            )


def _row(lesson: str, standing: Standing) -> list[str]:
    late, score = standing.late, standing.score
    notes = [
        standing.unfinished if standing.unfinished != standing.status else "",
        *standing.doubts,
    ]
    return [
        _as_text(standing.person.id),
        _as_text(standing.name),
        _as_text(lesson),
        standing.status,
        "" if score is None else number(score),
        number(standing.max_points),
        str(standing.to_mark),
        "no" if standing.unfinished else "yes",
        "" if score is None else number(late.penalty),
        str(late.days) if late.handed_in and late.deadline else "",
        late.handed_in.isoformat() if late.handed_in else "",
        _as_text(", and ".join(filter(None, notes))),
    ]


def _as_text(value: str) -> str:
    """One line that no spreadsheet will take for a formula."""
    return _FORMULA_START.sub(r"\1'", " ".join(value.split()))
