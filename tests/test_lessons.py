"""Every lesson's checks are right, strong and fair, and its student version is current."""

import re
from pathlib import Path

import pytest
from conftest import LESSONS

from lib.checks import NotAttempted, NotYetRight
from lib.engine.cells import Role, role
from lib.teach.bank import read_bank
from lib.teach.build import released_files
from lib.teach.lint import is_function
from lib.teach.rehearsal import exercises
from lib.teach.release import versions

MEMORISE = """
def _memorise(model, seen={{}}):
    def answer(*args, **kwargs):
        key = re.sub(r"0x\\w+", "", repr((args, kwargs)))
        if LEARNING:
            seen[key] = model(*args, **kwargs)
            return seen[key]
        return seen.get(key, next(iter(seen.values())))
    return answer
import re
LEARNING = True
{name} = _memorise({name})
{visible_check}
LEARNING = False
"""


@pytest.fixture(scope="module", params=LESSONS)
def lesson(request, our_course):
    return versions(our_course, request.param)[0]


@pytest.fixture
def folder(lesson, our_course):
    return our_course.source(lesson.name)


def test_bank_answers_pass_or_get_their_own_diagnosis(lesson, folder):
    bank = read_bank(folder)
    for exercise in exercises(lesson, folder):
        for answer in (entry for entry in bank if entry.exercise == exercise.name):
            outcome = exercise.attempt(answer.source)
            where = f"answers.py, line {answer.line}: {outcome}"
            if answer.diagnosis is None:
                assert outcome is None, where
            else:
                assert isinstance(outcome, NotYetRight), where
                assert outcome.diagnosis == answer.diagnosis, where


def test_starters_are_not_attempted_and_memorising_fails(lesson, folder):
    for exercise in exercises(lesson, folder):
        assert isinstance(exercise.attempt(exercise.starter), NotAttempted), exercise.name
        if is_function(exercise.name, exercise.model):
            memoriser = exercise.model + MEMORISE.format(**vars(exercise))
            assert isinstance(exercise.attempt(memoriser), NotYetRight), exercise.name


def test_a_wrong_helper_costs_no_later_points(lesson, folder):
    """Break every earlier function, and each model answer must still earn its points."""
    earlier = []
    for exercise in exercises(lesson, folder):
        used = [one for one in earlier if re.search(rf"\b{one.name}\b", exercise.model)]
        used += [one for one in earlier if re.search(rf"\b{one.name}\b", exercise.full_check)]
        sabotage = "".join(
            f"def {one.name}(*args, **kwargs):\n    return None\n"
            f"try:\n    exec(compile({one.full_check!r}, '<earlier check>', 'exec'))\n"
            "except AssertionError:\n    pass\n"
            for one in used
        )
        assert exercise.attempt(sabotage + exercise.model) is None, exercise.name
        if is_function(exercise.name, exercise.model):
            earlier.append(exercise)


def test_student_version_is_current(lesson, folder, our_course):
    release = our_course.release(lesson.name)
    on_disk = {p.relative_to(release): p.read_bytes() for p in release.iterdir() if p.is_file()}
    assert on_disk == released_files(our_course, lesson.name, [lesson]), "run `course build`"
    assert (folder / ".diagnoses.json").read_bytes() == on_disk[Path(".diagnoses.json")]


def test_lesson_has_what_every_lesson_has(lesson):
    cells = lesson.solved.cells
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code"), "not run"
    if not "01" <= lesson.name < "12":  # The floors are for the full-length lessons.
        return
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    prose = " ".join(cell.source for cell in lesson.student.cells if cell.cell_type == "markdown")
    assert len(prose.split()) >= 1200
    assert sum("image/png" in data for data in outputs) >= 6
    assert any("explore(" in cell.source for cell in cells)
    assert sum(role(cell) is Role.TEST for cell in cells) >= 7
    assert any(role(cell) is Role.WRITTEN for cell in cells)
