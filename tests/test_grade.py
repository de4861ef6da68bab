"""`course grade` on a plain nbgrader course: the same as stock, and safe to stop and repeat."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from datetime import UTC, datetime

import nbformat
import plain_course
import psutil
import pytest
from conftest import SCRIPTS, run
from plain_course import LESSON, answer, check, first_notebook, hand_in, write_notebook
from subject import CAN_CONFINE, lost, score, subject

from lib.engine import sandbox
from lib.engine.result import Status
from lib.errors import CourseError
from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.grade import Options, grade_class
from lib.teach.hand_in import handed_in_at

OPTIONS = Options(sandbox=CAN_CONFINE)
FLAGS = [] if CAN_CONFINE else ["--no-sandbox"]
WRONG = "def squares(n):\n    return [i * i for i in range(n)]"


@pytest.fixture
def course(tmp_path):
    return plain_course.make(tmp_path / "course")


def grade(course, **options):
    return grade_class(course, LESSON, replace(OPTIONS, **options))


def automatic(course, lesson=LESSON):
    entries = gradebook.entries(course, lesson).items()
    return {who: {key: one.auto for key, one in entry.marks.items()} for who, entry in entries}


def rewrite(course, change):
    cells = first_notebook()
    change(cells)
    write_notebook(course.source(LESSON) / "problem1.ipynb", cells)


def mark(course, student, points, comment):
    with gradebook.opened(course) as book:
        grade = book.find_grade("why", "problem1", LESSON, student)
        grade.manual_score, grade.needs_manual_grade = points, False
        book.find_comment("why", "problem1", LESSON, student).manual_comment = comment


def test_scores_equal_stock_nbgraders_and_its_commands_still_work(course, tmp_path):
    hand_in(course, "right")
    hand_in(course, "mixed", squares=WRONG, half="def half(x):\n    return x // 2", why=None)
    hand_in(course, "blank", squares=None, tallest="tallest = (", half=None, backwards=None)
    (hand_in(course, "one-file") / "problem2.ipynb").unlink()
    (course.submitted("right", LESSON) / "timestamp.txt").write_text("2027-01-31 23:59:00 UTC")
    stock = Course(shutil.copytree(course.root, tmp_path / "stock"))
    run("nbgrader", "generate_assignment", LESSON, cwd=stock.root)
    run("nbgrader", "autograde", LESSON, cwd=stock.root)
    printed = run("course", "grade", LESSON, *FLAGS, cwd=course.root)

    ours, theirs = automatic(course), automatic(stock)
    assert ours["mixed"]["problem1", "test_half"] == 1
    # Stock scores the task of a missing notebook 0; here it waits for a marker, like any task.
    assert theirs["one-file"].pop(("problem2", "style")) == 0
    assert ours["one-file"].pop(("problem2", "style")) is None
    assert ours == theirs
    times = [gradebook.entries(one, LESSON)["right"].handed_in for one in (course, stock)]
    assert times == [datetime(2027, 1, 31, 23, 59, tzinfo=UTC)] * 2
    assert "one-file: review. problem2.ipynb was not handed in" in printed

    run("nbgrader", "generate_feedback", LESSON, "--student", "mixed", cwd=course.root)
    assert "test_squares" in (course.feedback("mixed", LESSON) / "problem1.html").read_text()
    run("nbgrader", "autograde", LESSON, "--force", "--student", "mixed", cwd=course.root)
    assert automatic(course)["mixed"] == theirs["mixed"]


def test_a_second_run_grades_only_what_changed_and_keeps_marks(course):
    hand_in(course, "a")
    hand_in(course, "b", squares=WRONG)
    before = {path: path.read_bytes() for path in course.root.glob("submitted/*/*/*")}
    assert grade(course).graded == 2
    assert before == {path: path.read_bytes() for path in course.root.glob("submitted/*/*/*")}
    mark(course, "b", 2.5, "Nearly.")
    assert grade(course).graded == 0

    hand_in(course, "b")
    again = grade(course)
    assert (again.graded, again.changed_scores) == (1, {"b": (5, 7)})
    rewrite(course, lambda cells: cells[4].update(source="assert squares(1) == [1]"))
    assert grade(course).graded == 2
    assert grade(course, force=True).graded == 2
    with gradebook.opened(course) as book:
        why = book.find_grade("why", "problem1", LESSON, "b")
        assert (why.manual_score, why.needs_manual_grade) == (2.5, False)
        assert book.find_comment("why", "problem1", LESSON, "b").comment == "Nearly."
    assert course.result("b", LESSON).status is Status.GRADED

    hand_in(course, "b", why="Something else entirely.")
    grade(course)
    entry = gradebook.entries(course, LESSON)["b"]
    assert (entry.marks["problem1", "why"].manual, entry.flagged) == (2.5, True)
    assert "changed since it was marked" in course.result("b", LESSON).concerns[0]

    (course.root / "gradebook.db").unlink()
    assert grade(course).graded == 2


def test_an_unreadable_resubmission_leaves_no_stale_score(course):
    folder = hand_in(course, "a")
    grade(course)
    for path in folder.iterdir():
        path.write_text("")
    assert grade(course).changed_scores == {"a": (7, None)}
    assert set(automatic(course)["a"].values()) == {None}
    assert not list(course.autograded("a", LESSON).glob("*.ipynb"))


def test_work_on_an_older_version_still_grades(course):
    hand_in(course, "a")
    grade(course)
    mark(course, "a", 3, "Good.")

    def revise(cells):
        cells[5:8] = [answer("third = 1 / 3", "third"), check("assert third < 1", "test_third", 1)]

    rewrite(course, revise)
    grade(course)
    assert lost(course.result("a", LESSON)) == ["test_third"]
    marks = gradebook.entries(course, LESSON)["a"].marks
    assert ("problem1", "test_tallest") not in marks
    assert marks["problem1", "test_third"].auto == 0
    assert marks["problem1", "why"].manual == 3

    rewrite(course, lambda cells: cells.pop(-2))
    with pytest.raises(CourseError, match="would lose a marker's work"):
        grade(course)
    assert gradebook.entries(course, LESSON)["a"].marks == marks


def test_a_model_solution_that_misses_a_point_stops_everything(course):
    hand_in(course, "a")
    rewrite(course, lambda cells: cells[4].update(source="assert squares(2) == [1, 5]"))
    with pytest.raises(CourseError, match="0 of 2 points in problem1.ipynb, cell test_squares"):
        grade(course)
    assert not course.autograded("a", LESSON).exists()


@pytest.mark.parametrize(
    ("ending", "points", "status"),
    [
        ("np.float64(2 * half(3) - 1)", 1, Status.GRADED),
        ("half(3) == 1.5", 0, Status.GRADED),
        ("half(3) == 1.5 or half(4);", 2, Status.GRADED),
        ("2 if half(3) == 1.5 else 7", 0, Status.REVIEW),
        ("import sys\nif half(3) != 1.5: print('no', file=sys.stderr)", 0, Status.GRADED),
    ],
)
def test_what_a_test_ends_with(course, ending, points, status):
    rewrite(course, lambda cells: cells[10].update(source=ending))
    with subject(course, LESSON, "half", "test_half", "why") as s:
        result = s.grade(s.notebook("def half(x):\n    return x // 2"))
    assert (score(result, "test_half").points, result.status) == (points, status)


def test_the_config_file_is_honoured(course):
    root = course.root
    (root / "source").rename(root / "master")
    (root / "master" / LESSON / "notes.secret").write_text("for markers")
    (root / "nbgrader_config.py").write_text(
        "c.CourseDirectory.source_directory = 'master'\n"
        "c.CourseDirectory.submitted_directory = 'in'\n"
        "c.CourseDirectory.autograded_directory = 'out'\n"
        f"c.CourseDirectory.db_url = 'sqlite:///{root}/marks.db'\n"
        "c.CourseDirectory.ignore = ['*.secret']\n"
        "c.Execute.timeout = 1\n"
    )
    course = Course(root)
    folder = hand_in(course, "a", half="import time\ndef half(x):\n    time.sleep(5)")
    (folder / "heights.txt").write_text("9")
    (folder / "link.txt").symlink_to(root / "master" / LESSON / "notes.secret")
    grade(course)
    assert "more than 1 seconds" in score(course.result("a", LESSON), "test_half").diagnosis
    out = root / "out" / "a" / LESSON
    assert {path.name for path in out.glob("[!.]*")} == {
        "heights.txt",
        "problem1.ipynb",
        "problem2.ipynb",
    }
    assert (out / "heights.txt").read_text().startswith("1.62")
    assert (root / "marks.db").exists() and not (root / "gradebook.db").exists()


def test_illustrations_run_only_if_edited_needed_or_asked_for(course):
    def illustrate(cells):
        for name in ("skipped", "edited", "needed"):
            source = f"{name} = 2\nprint('{name} ran')"
            cells.insert(
                2, nbformat.v4.new_code_cell(source, id=name, metadata={"tags": ["illustration"]})
            )

    rewrite(course, illustrate)
    path = hand_in(course, "a", half="def half(x):\n    return x / needed") / "problem1.ipynb"
    path.write_text(path.read_text().replace("edited = 2", "edited = 3"))

    def ran(**options):
        grade(course, **options)
        cells = json.loads((course.autograded("a", LESSON) / path.name).read_text())["cells"]
        return [cell["id"] for cell in cells[2:5] if cell["outputs"]]

    assert ran() == ["needed", "edited"]
    assert lost(course.result("a", LESSON)) == []
    assert ran(all_cells=True) == ["needed", "edited", "skipped"]


def test_where_nothing_confines_code_it_must_be_asked_for(course, monkeypatch):
    monkeypatch.setattr(sandbox, "why_unavailable", lambda: "only Linux can")
    hand_in(course, "a", squares="import os\ndef squares(n):\n    os._exit(1)")
    with pytest.raises(CourseError, match="only Linux can. With --no-sandbox"):
        grade(course, sandbox=True)
    grade(course, sandbox=False, forks=False)  # As on macOS and Windows.
    assert lost(course.result("a", LESSON)) == ["test_squares"]


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_a_busy_machine_does_not_time_out_a_right_answer(course):
    slow = (
        "import time\nstart, wall = time.process_time(), time.time()\n"
        "while time.process_time() < start + 0.5: pass\nassert time.time() > wall + 1.5\n"
    )
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    hogs = []
    try:
        with subject(course, LESSON, "squares", "test_squares", "why") as s:
            spin = "import time\nwhile time.process_time() < 20: pass"
            command = [sys.executable, "-c", spin]
            hogs = [subprocess.Popen(command, start_new_session=True) for _ in range(4)]
            assert lost(s.grade(s.notebook(slow + s.model))) == []
    finally:
        os.sched_setaffinity(0, cores)
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_is_finished_by_the_same_command(course, stop):
    first = hand_in(course, "s00", half="import time\ntime.sleep(0.05)\nhalf = lambda x: x / 2")
    for number in range(1, 45):
        shutil.copytree(first, course.submitted(f"s{number:02}", LESSON))
    command = [SCRIPTS / "course", "grade", LESSON, "--jobs", "2", *FLAGS]
    with subprocess.Popen(command, cwd=course.root, stderr=subprocess.DEVNULL) as grader:
        while not list(course.root.glob("autograded/*/*/.result.json")):
            assert grader.poll() is None
            time.sleep(0.01)
        grader.send_signal(signal.SIGSTOP)
        with pytest.raises(CourseError, match="Another `course` command"):
            grade(course)
        children = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(stop)
        grader.send_signal(signal.SIGCONT)
    assert grader.returncode != 0
    _, alive = psutil.wait_procs(children, timeout=3)
    assert children and all(child.status() == "zombie" for child in alive)

    assert 0 < grade(course).graded < 45
    scores = automatic(course)
    assert [sum(filter(None, one.values())) for one in scores.values()] == [7] * 45
    assert {course.result(student, LESSON).status for student in scores} == {Status.GRADED}


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-02 04:59:00 UTC",
        "2027-01-02 04:59:00",
        "2027-01-01 23:59:00 -0500",
        "2027-01-01T23:59:00-05:00\n",
        "2027-01-01 23:59:00.000000 America/New_York",
    ],
)
def test_timestamps(tmp_path, text):
    (tmp_path / "t").write_text(text)
    assert handed_in_at(tmp_path / "t") == datetime(2027, 1, 2, 4, 59, tzinfo=UTC)


def test_a_timestamp_in_an_unknown_zone_goes_to_a_person(course):
    (hand_in(course, "a") / "timestamp.txt").write_text("2027-01-01 23:59:00 Mars")
    grade(course)
    result = course.result("a", LESSON)
    assert (result.status, lost(result)) == (Status.REVIEW, [])
    assert "'Mars'" in result.concerns[0]
