"""Stock nbgrader works on this course, and `course grade` agrees with it."""

import json
import shutil

import pytest
from conftest import LESSONS, ROOT, run
from subject import CAN_CONFINE

from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.demo import make_demo
from lib.teach.grade import Options, grade_class
from lib.teach.release import versions
from lib.teach.simulate import filled, model_answers


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    root = tmp_path_factory.mktemp("clone")
    for name in ("solutions", "notebooks"):
        shutil.copytree(ROOT / name, root / name)
    shutil.copy(ROOT / "nbgrader_config.py", root)
    run("course", "build", cwd=root)
    return Course(root)


def automatic(course, lesson):
    entries = gradebook.entries(course, lesson).items()
    return {who: {key: one.auto for key, one in entry.marks.items()} for who, entry in entries}


@pytest.mark.parametrize("lesson", LESSONS)
def test_solutions_get_every_point_and_untouched_lessons_none(clone, lesson):
    (made,) = versions(clone, lesson)
    for student, answers in ("solved", model_answers(made)), ("untouched", {}):
        clone.submitted(student, lesson).mkdir(parents=True)
        path = clone.submitted(student, lesson) / f"{lesson}.ipynb"
        path.write_text(json.dumps(filled(made, answers)))
    run("nbgrader", "autograde", lesson, cwd=clone.root)
    stock = automatic(clone, lesson)
    with gradebook.opened(clone) as book:
        cells = book.find_notebook(lesson, lesson).grade_cells
        full = {
            (lesson, one.name): one.max_score if one.cell_type == "code" else None for one in cells
        }
    assert stock["solved"] == full
    assert stock["untouched"] == dict.fromkeys(full, 0)

    ran = json.loads((clone.autograded("untouched", lesson) / f"{lesson}.ipynb").read_text())
    for cell in ran["cells"]:
        for error in (one for one in cell.get("outputs", []) if one["output_type"] == "error"):
            assert (error["ename"], len(error["traceback"])) == ("NotAttempted", 1)
            assert "raises-exception" in cell["metadata"]["tags"]

    grade_class(clone, lesson, Options(sandbox=CAN_CONFINE))
    assert automatic(clone, lesson) == stock


def test_stock_release_is_the_same_as_ours(clone, tmp_path):
    lesson = "03-rescaling"
    where = f"--CourseDirectory.release_directory={tmp_path}"
    run("nbgrader", "generate_assignment", lesson, "--no-db", where, cwd=clone.root)
    for path in (ROOT / "notebooks" / lesson).iterdir():
        assert json.loads((tmp_path / lesson / path.name).read_bytes()) == json.loads(
            path.read_bytes()
        )
    assert not (tmp_path / lesson / "answers.py").exists()


def test_a_simulated_class_scores_the_same_cell_for_cell(tmp_path):
    lesson = make_demo(tmp_path, "00", 5, mishaps=False)
    course = Course(tmp_path)
    grade_class(course, lesson, Options(sandbox=CAN_CONFINE))
    ours = automatic(course, lesson)
    run("nbgrader", "autograde", lesson, "--force", cwd=tmp_path)
    assert automatic(course, lesson) == ours
    assert len({str(scores) for scores in ours.values()}) > 1
