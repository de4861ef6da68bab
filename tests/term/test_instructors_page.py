"""The files and commands in docs/instructors.md, as written."""

import re
import shlex
from pathlib import Path

from term_support import exported, grade, make_course, notebook, run

from lib.teach.lms.simulated import Student, canvas_gradebook, moodle_worksheet, write_zip

PAGE = (Path(__file__).parents[2] / "docs" / "instructors.md").read_text(encoding="utf-8")
LESSON = "03-rescaling"


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_every_command_on_the_page_runs(tmp_path):
    course = make_course(tmp_path, LESSON)
    student, work = Student(1001, "Simulated", "Student"), notebook(course, LESSON, why=None)
    (tmp_path / "roster.csv").write_text(block("text"))
    (tmp_path / "term.toml").write_text(block("toml"))
    (tmp_path / "hand-ins").mkdir()
    (tmp_path / "hand-ins" / "s1001.ipynb").write_text(work)
    write_zip(tmp_path / "submissions.zip", {student.moodle_file(1, "work.ipynb"): work})
    moodle_worksheet(tmp_path / "worksheet.csv", 1, {student: "Friday, 15 January 2027, 9:00 AM"})
    canvas_gradebook(tmp_path / "gradebook.csv", [student], {"03 Rescaling": 10, "Homework 3": 10})
    lines = re.findall(r"^course ([^#\n]+)|`course ([^`]+)`", PAGE, re.MULTILINE)
    commands = [shlex.split(one or other) for one, other in lines]
    assert len(commands) > 10
    for name, *arguments in commands:
        if name == "grade":
            grade(course, *arguments)
        elif name not in ("mark", "demo"):  # Each has a test of its own.
            said = run(course, name, *arguments)
            assert "--fill" not in arguments or "1 grade in" in said
    row = exported(course, LESSON)["s1001"]
    assert (row["score"], row["days_late"], row["final"]) == ("5", "0", "yes")
