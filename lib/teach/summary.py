"""What `course grade` prints when it has finished."""

from collections import Counter

from rich.console import Console

from lib.engine.result import Status
from lib.teach.course import Course
from lib.teach.grade import ClassRun
from lib.teach.standings import Standing, standings
from lib.teach.words import counted


def print_summary(course: Course, lesson: str, run: ClassRun) -> None:
    everyone = standings(course, lesson)
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    console.print(f"{lesson}: {run.graded} graded now, {run.unchanged} unchanged.", style="bold")
    counts: Counter[str] = Counter(standing.status for standing in everyone)
    for status in dict.fromkeys([*Status, *counts]):
        console.print(f"  {counts[status]:>5}  {status}")
    if to_mark := sum(standing.to_mark for standing in everyone):
        console.print(f"{counted(to_mark, 'answer')} to mark: course mark {lesson}")
    changes = [
        f"{student}: {_points(before)} -> {_points(now)}"
        for student, (before, now) in sorted(run.changed_scores.items())
    ]
    attention = [line for standing in everyone if (line := _attention(standing))]
    for heading, lines in (
        ("Automatic scores that changed", changes),
        ("Needs attention", attention),
    ):
        if lines:
            console.print(f"\n{heading}", style="bold")
        for line in lines:
            # File names are the students' own, and could hold a terminal's control codes.
            console.print("  " + "".join(letter for letter in line if letter.isprintable()))


def _points(points: float | None) -> str:
    return "no score" if points is None else f"{points:g}"


def _attention(standing: Standing) -> str:
    if standing.status is Status.GRADED and not standing.doubts:
        return ""
    is_open = standing.result and standing.status is not Status.GRADED
    reasons = standing.result.concerns if standing.result and is_open else []
    if standing.status is Status.REVIEW and not reasons:
        reasons = ["Flagged in the formgrader."]
    who = f"{standing.student} ({standing.name})" if standing.name else standing.student
    return f"{who}: {standing.status}. {' '.join([*reasons, *standing.doubts])}".strip()
