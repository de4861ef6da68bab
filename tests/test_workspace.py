"""A student's workspace: `course start` never loses work, and `course check` reports on it."""

import json
import shutil
from pathlib import Path
from random import Random

import nbformat
import pytest
from conftest import ROOT, run
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from subject import after, find, place

from lib.errors import CourseError
from lib.study import lessons, workspace
from lib.study.start import split_arguments
from lib.teach.release import versions
from lib.teach.simulate import HARMLESS, code_cell, filled, model_answers

LESSON = "03-rescaling"
NAME = Path(LESSON, f"{LESSON}.ipynb")


@pytest.fixture(scope="module")
def made(our_course):
    return versions(our_course, LESSON)[0]


@pytest.fixture
def released(tmp_path, monkeypatch):
    folder = tmp_path / "released"
    shutil.copytree(ROOT / "notebooks" / LESSON, folder / LESSON)
    for module in (lessons, workspace):
        monkeypatch.setattr(module, "lessons_folder", lambda: folder)
    return folder


@pytest.fixture
def work(tmp_path, released):
    prepare(tmp_path / "work")
    return tmp_path / "work"


def prepare(folder):
    return "\n".join(workspace.prepare(folder))


def save(folder, notebook):
    (folder / NAME).write_text(json.dumps(notebook))


def load(folder):
    return nbformat.read(folder / NAME, 4)


def test_work_is_left_byte_for_byte(work, made):
    notebook = filled(made, model_answers(made))
    notebook["cells"].insert(5, code_cell("mine = 1"))
    save(work, notebook)
    before = (work / NAME).read_bytes()
    assert prepare(work) == ""
    assert (work / NAME).read_bytes() == before


def test_an_update_keeps_answers_and_own_cells_and_a_backup(work, released, made):
    answers = model_answers(made)
    del answers["distance"]
    notebook = filled(made, answers)
    notebook["cells"][1 + place(notebook, "setup")]["source"] += "\nMy note in the margin."
    notebook["cells"].insert(place(notebook, "min_max"), code_cell("mine = 1"))
    save(work, notebook)
    before = (work / NAME).read_bytes()

    new = load(released)
    for at in (0, place(new, "setup") + 1, place(new, "distance"), place(new, "check_min_max")):
        new.cells[at].source += "\n# Revised."
    del new.cells[place(new, "wild") - 1 : place(new, "wild") + 2]
    new.cells.insert(4, nbformat.v4.new_markdown_cell("A new paragraph.", id="new"))
    save(released, new)

    assert "your work was moved into the new version" in prepare(work)
    merged = load(work)
    nbformat.validate(merged)
    sources = [cell.source for cell in merged.cells]
    expected = [answers.get(cell.id, cell.source) for cell in new.cells]
    assert [text for text in sources if text in expected] == expected
    own = [text for text in sources if text not in expected]
    assert own[0].endswith("margin.") and own[1:] == ["mine = 1", answers["wild"]]
    assert sources[place(merged, "min_max") - 1] == "mine = 1"
    assert [path.read_bytes() for path in work.glob("backups/*/*")] == [before]
    assert prepare(work) == ""


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(0, 2**32))
def test_damage_is_mended_once_and_every_answer_survives(work, made, seed):
    rng, answers = Random(seed), model_answers(made)
    notebook = filled(made, answers)
    for edit in rng.sample(HARMLESS, 3):
        edit(notebook["cells"], rng)
    save(work, notebook)
    prepare(work)
    mended = json.loads((work / NAME).read_text())
    for name, answer in answers.items():
        code = [line for line in answer.split("\n") if line.strip()]
        assert all(line in find(mended, name)["source"] for line in code), name
    assert prepare(work) == ""


@pytest.mark.parametrize("where", ["copied check", "check", "set-up", "merged"])
def test_mending_drops_no_line_that_the_student_wrote(work, made, where):
    notebook = filled(made, model_answers(made))
    answer, test = find(notebook, "to_range"), find(notebook, "check_to_range")
    mine = (
        "# my notes\nprint(to_range(1, 2, 3))" if where == "merged" else "# my notes\nhalf = (x -"
    )
    if where == "copied check":
        notebook["cells"].append(test | {"id": "copy", "source": mine})
    elif where == "merged":
        answer["source"] = f"{answer['source']}\n{test['source']}\n{mine}"
        notebook["cells"].remove(test)
    else:
        (test if where == "check" else find(notebook, "setup"))["source"] += f"\n{mine}"
    save(work, notebook)
    assert "mended" in prepare(work)
    assert any(mine in cell.source for cell in load(work).cells)
    assert prepare(work) == ""


def test_an_answer_over_two_new_cells_keeps_its_order(work, made):
    steps = ["def to_range(U, low, high):\n    return low", "to_range = np.vectorize(to_range)"]
    save(work, after(filled(made, {}), "to_range", *steps))
    prepare(work)
    assert [cell.source for cell in load(work).cells if cell.source in steps] == steps


@pytest.mark.parametrize("content", ['{"cells": [', '{"cells": []}'])
def test_a_file_that_is_not_the_lesson_is_left_alone(work, content):
    (work / NAME).write_text(content)
    assert "left as it is" in prepare(work)
    assert (work / NAME).read_text() == content


@pytest.mark.parametrize("folder", ["notebooks", "solutions"])
def test_the_courses_own_folders_are_not_workspaces(folder):
    with pytest.raises(CourseError, match="course's own files"):
        prepare(ROOT / folder)


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "work", ""),
        ("--port 9000", "work", "--port 9000"),
        ("mine --no-browser", "mine", "--no-browser"),
        ("--no-browser mine --port=1", "mine", "--no-browser --port=1"),
    ],
)
def test_options_go_to_jupyter(typed, folder, options):
    assert split_arguments(typed.split()) == (Path(folder), options.split())


def test_course_check(tmp_path, made):
    prepare(work := tmp_path / "work")
    answers = model_answers(made)
    notebook = filled(
        made, answers | {"distance": "def distance(a, b):\n    return sum((a - b) ** 2)"}
    )
    notebook["cells"].remove(find(notebook, "check_wild"))
    save(work, notebook)
    printed = run("course", "check", "03", cwd=tmp_path, succeeds=False)
    assert "Try next: distance" in printed and "This is the squared distance" in printed
    assert "On handing in: Course cells that were missing were put back." in printed
    shutil.copy(work / NAME, work / LESSON / f"{LESSON}-Copy1.ipynb")
    save(work, filled(made, answers))
    assert "Everything passes" in run("course", "check", "03", cwd=work / LESSON)
    assert "Try next" in run("course", "check", cwd=work, succeeds=False)
