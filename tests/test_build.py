"""`course build`, and the messages that an author's slips get."""

import shutil

import nbformat
import pytest
from conftest import ROOT
from subject import find, place

from lib.errors import CourseError
from lib.teach import gradebook
from lib.teach.build import build
from lib.teach.course import Course

LESSON = "03-rescaling"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    shutil.copytree(ROOT / "solutions" / LESSON, root / "solutions" / LESSON)
    shutil.copy(ROOT / "nbgrader_config.py", root)
    build(Course(root), [])
    return root


@pytest.fixture
def course(built, tmp_path):
    return Course(shutil.copytree(built, tmp_path / "course"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_builds_are_identical_and_register_the_lesson(course):
    (course.release(LESSON) / "stray.txt").write_text("left over")
    build(course, [])
    assert contents(course.release(LESSON)) == contents(ROOT / "notebooks" / LESSON)
    with gradebook.opened(course) as book:
        assert book.find_grade_cell("check_min_max", LESSON, LESSON).max_score == 2


def replacing(name, old, new, offset=0):
    def change(notebook):
        cell = notebook.cells[place(notebook, name) + offset]
        assert old in cell.source
        cell.source = cell.source.replace(old, new)

    return change


def repeat_an_id(notebook):
    find(notebook, "to_range").metadata.nbgrader.grade_id = "min_max"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (repeat_an_id, r"cell \d+ \(min_max\): another cell has the same grade id"),
        (replacing("min_max", "<summary>Hint", "<summary>", -1), r"\(min_max\).*hints"),
        (
            lambda nb: nb.cells.remove(find(nb, "check_wild")),
            r"\(wild\): this exercise has no check",
        ),
        (replacing("min_max", "(2 points)", "(3 points)", -1), r"\(min_max\).*\(2 points\)"),
        (replacing("check_min_max", "BEGIN HIDDEN TESTS", "begin hidden tests"), "check_min_max"),
        (replacing("min_max", "### END SOLUTION", ""), r"\(min_max\).*do not pair up"),
        (
            replacing("min_max", "X - low", "X + low"),
            "cell check_min_max: the model solution fails",
        ),
        (replacing("proof", "Rubric", "Notes"), r"\(proof\).*Rubric"),
        (replacing("check_to_range", "[0.0, 0.25, 1.0], 10, 30", "[0.0, 0.25, 1.0], 10,"), "range"),
    ],
)
def test_a_slip_names_its_cell_and_releases_nothing(course, slip, message):
    before = contents(course.release(LESSON))
    (path,) = course.notebooks(LESSON)
    notebook = nbformat.read(path, 4)
    slip(notebook)
    nbformat.write(notebook, path)
    with pytest.raises(CourseError, match=message):
        build(course, [])
    assert contents(course.release(LESSON)) == before


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("# %% wrong wild\n# Too big.\nwild = 1e6", "no visible case of wild catches"),
        ("# %% wrong wild\n# Another reason.\nwild = 300", "cannot tell this wrong answer"),
        ("# %% wrong wild\nwild = 1", "with its diagnosis"),
        ("# %% right tame\ntame = 1", "no exercise is named tame"),
    ],
)
def test_a_slip_in_the_bank_names_its_line(course, entry, message):
    with (course.source(LESSON) / "answers.py").open("a") as file:
        file.write(f"\n{entry}\n")
    with pytest.raises(CourseError, match=rf"answers.py, line \d+.*{message}"):
        build(course, [])
