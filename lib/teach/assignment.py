"""Prepare a lesson for the engine, and prove it on the model solution before anyone is graded."""

import json
from dataclasses import replace
from pathlib import Path

import lib
from lib.checks import mistakes
from lib.checks.advice import Advice
from lib.engine.cells import Role, grade_id, is_code, role
from lib.engine.grading import Assignment, grade_work
from lib.engine.launcher import Launcher
from lib.engine.reading import cells_of
from lib.engine.recovery import recover
from lib.engine.sheet import Sheet
from lib.errors import CourseError
from lib.teach import gradebook, hand_in
from lib.teach.course import Course
from lib.teach.release import Versions, read_source


def prepare(course: Course, lesson: str, notebooks: list[Versions], all_cells: bool) -> Assignment:
    for notebook in notebooks:
        language = notebook.master.metadata.get("kernelspec", {}).get("language", "python")
        if language.lower() != "python":
            raise CourseError(f"{notebook.name} is in {language}. Use `nbgrader autograde` for it.")
    folder = course.source(lesson)
    theirs = course.config.Autograde.get("exclude_overwriting", {}).get(lesson, [])
    data = {name: folder / name for name in course.data_files(lesson)}
    sentences: set[str] = set(Advice)
    if record := data.get(Path(mistakes.FILE_NAME)):
        recorded = json.loads(record.read_bytes()).values()
        sentences |= {mistake["diagnosis"] for found in recorded for mistake in found}
    timeout = course.config.ExecutePreprocessor.get("timeout", 30)
    timeout = course.config.Execute.get("timeout", timeout)
    return Assignment(
        sheets=[Sheet(one.name, _plain(one.master), one.student, one.solved) for one in notebooks],
        data=data,
        replaceable=frozenset(map(Path, theirs)),
        seconds=timeout if timeout and timeout > 0 else None,
        all_cells=all_cells,
        sentences=frozenset(sentences),
    )


def fingerprint(assignment: Assignment) -> str:
    """Of everything on the course's side that a score depends on."""
    package = Path(lib.__file__).parent
    parts = (package / name for name in ("checks", "data", "engine", "plots"))
    paths = sorted(path for part in parts for path in part.glob("*.*"))
    code = {path.relative_to(package): path for path in paths}
    cells = [
        (sheet.name, slot.cell["source"], slot.cell["metadata"])
        for sheet in assignment.sheets
        for slot in sheet.slots
    ]
    settings = [
        cells,
        assignment.seconds,
        assignment.all_cells,
        sorted(map(str, assignment.replaceable)),
    ]
    return hand_in.digest(code | assignment.data, [json.dumps(settings)])


def checks_fingerprint(course: Course, lesson: str) -> str:
    """Of the code and data that set the scores. If these change, earlier scores are void."""
    cells = (cell for path in course.notebooks(lesson) for cell in read_source(path).cells)
    code = [one.source for one in cells if is_code(one) and role(one) in (Role.TEST, Role.LOCKED)]
    names = (name for name in course.data_files(lesson) if name.name != mistakes.FILE_NAME)
    return hand_in.digest({name: course.source(lesson) / name for name in names}, code)


def private_paths(course: Course, lesson: str) -> list[Path]:
    """What stays closed to students' code even if it lies inside a folder that Python needs."""
    places = [course.root, course.source(lesson), Path.home()]
    places += [course.submitted("", ""), course.autograded("", ""), course.feedback("", "")]
    database = gradebook.sqlite_file(course.directories.db_url)
    return [*places, database] if database else places


def proven(assignment: Assignment, notebooks: list[Versions], launcher: Launcher) -> Assignment:
    """Grade the model solution, and learn from it what to import and what is normal."""
    works = {}
    for sheet, notebook in zip(assignment.sheets, notebooks, strict=True):
        answers = {slot.name for slot in sheet.answers}
        solved = {
            grade_id(cell): cell for cell in notebook.solved.cells if grade_id(cell) in answers
        }
        cells = [solved.get(grade_id(cell), cell) for cell in notebook.student.cells]
        works[sheet] = recover(sheet, cells_of({"cells": cells}))
    model = grade_work(assignment, works, {}, launcher, is_model=True)
    for score in model.result.scores:
        if not score.by_hand and score.points != score.max_points:
            said = "\n".join([score.detail, *model.result.concerns]).strip()
            raise CourseError(
                f"Nobody was graded, because the model solution earns {score.points:g} of "
                f"{score.max_points:g} points in {score.notebook}.ipynb, cell {score.name}.\n{said}"
            )
    launcher.preload(assignment.installed(model.imported))
    return replace(assignment, usual=frozenset(model.result.concerns))


def _plain(notebook: object) -> dict:
    return json.loads(json.dumps(notebook))
