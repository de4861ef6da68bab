"""A small plain nbgrader course, a simulated class, and the `course` command run in it."""

import csv
import json
import shutil
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell
from plain_course import answer, cell, check, function, write_notebook
from typer.testing import CliRunner

from lib.cli import app
from lib.engine import sandbox
from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.lms.simulated import Student
from lib.teach.release import versions
from lib.teach.simulate import filled

CAN_CONFINE = sandbox.why_unavailable() is None
SANDBOX_OPTION = [] if CAN_CONFINE else ["--no-sandbox"]
BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
needs_browser = pytest.mark.skipif(BROWSER is None, reason="no chromium or chrome on PATH")

ZOE, SAM, OTHER_SAM, LI, ABSENT = CLASS = [
    Student(101, "Zoë", "Müller"),
    Student(102, "Sam", "Lee"),
    Student(103, "Sam", "Lee"),
    Student(104, "明", "李"),
    Student(105, "Ana", "O'Neil"),
]
RIGHT = {
    "double": "def double(x):\n    return x + x",
    "half": "def half(x):\n    return x * 0.5",
    "why": "Because $x^2 \\ge 0$.",
}
SECRETS = ["HIDDEN-4242", "MODEL-ANSWER", "RUBRIC-LINE", "x / 2"]


def write_lesson(folder, name, half_of_three="1.5"):
    """Worth 2 + 3 automatic points, and 5 by hand."""
    model = "MODEL-ANSWER: $(-1)^2 = 1$.\n\n**Rubric**\n\n- RUBRIC-LINE"
    hidden = (
        "### BEGIN HIDDEN TESTS\nassert double(2121) == 4242, 'HIDDEN-4242'\n### END HIDDEN TESTS"
    )
    cells = [
        new_markdown_cell("# Arithmetic\n\nA lesson in three parts.", id="title"),
        new_markdown_cell("## Growing\n\n### Doubling (2 points)\n\nReturn $2x$.", id="ask1"),
        answer(function("double(x)", "return 2 * x"), "double"),
        check(f"assert double(2) == 4\n{hidden}", "test_double", 2),
        new_markdown_cell("## Shrinking\n\n### Halving (3 points)\n\nReturn half.", id="ask2"),
        answer(function("half(x)", "return x / 2"), "half"),
        check(f"assert half(3) == {half_of_three}", "test_half", 3),
        new_markdown_cell("### Squares (5 points)\n\nWhy is none negative?", id="ask3"),
        cell(model, "why", markdown=True, grade=True, solution=True, points=5),
    ]
    write_notebook(folder / "source" / name / f"{name}.ipynb", cells)


def make_course(folder, *lessons):
    for name in lessons or ["week1"]:
        write_lesson(folder, name)
    (folder / "gradebook.db").write_bytes(_empty_gradebook())
    return Course(folder)


@cache
def _empty_gradebook():
    """Made once, because nbgrader takes seconds over a new one."""
    with tempfile.TemporaryDirectory() as folder:
        gradebook.entries(Course(Path(folder)), "week1")
        return Path(folder, "gradebook.db").read_bytes()


def notebook(course, lesson="week1", **answers):
    """A hand-in's text. It is right, apart from the answers given; None leaves one blank."""
    [made] = versions(course, lesson)
    return json.dumps(
        filled(made, {name: text for name, text in (RIGHT | answers).items() if text})
    )


def run(course, *arguments, fails=False):
    with chdir(course.root):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == fails, result.output
    return result.output


def grade(course, *arguments):
    return run(course, "grade", *arguments, *SANDBOX_OPTION)


def mark(course, student, points, comment=None, lesson="week1", name="why"):
    with gradebook.opened(course) as book:
        book.find_grade(name, lesson, lesson, student).manual_score = points
        if comment:
            book.find_comment(name, lesson, lesson, student).manual_comment = comment


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def exported(course, lesson="week1"):
    run(course, "export", "--to", "grades.csv")
    rows = read_csv(course.root / "grades.csv")
    return {row["student_id"]: row for row in rows if row["assignment"] == lesson}


def page(course, student, lesson="week1"):
    return (course.feedback(student, lesson) / f"{lesson}.html").read_text(encoding="utf-8")
