"""A right notebook to damage, and a warm engine to grade it with."""

import json
import tempfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import nbformat

from lib.engine import sandbox
from lib.engine.cells import grade_id
from lib.engine.grading import grade
from lib.engine.launcher import Launcher
from lib.engine.result import Status
from lib.teach.assignment import prepare, private_paths, proven
from lib.teach.release import versions
from lib.teach.simulate import code_cell, filled, model_answers

CAN_CONFINE = sandbox.why_unavailable() is None


class Subject:
    """`function` is an exercise that no other relies on, `test` its check, `written` an essay."""

    def __init__(self, course, lesson, launcher, assignment, function, test, written):
        self.course, self.launcher, self.assignment = course, launcher, assignment
        self.function, self.test, self.written = function, test, written
        self.made, *others = versions(course, lesson)
        self.name = f"{self.made.name}.ipynb"
        self.model = model_answers(self.made)[function]
        self.wrong = f"def {function}(*args):\n    return [0]"
        self._right = filled(self.made, model_answers(self.made))
        self._others = {f"{one.name}.ipynb": filled(one, model_answers(one)) for one in others}

    def notebook(self, answer=None):
        notebook = deepcopy(self._right)
        if answer is not None:
            find(notebook, self.function)["source"] = answer
        return notebook

    def grade(self, notebook=None, files=None, *, with_others=True):
        contents = (self._others if with_others else {}) | (files or {self.name: notebook})
        with tempfile.TemporaryDirectory() as folder:
            for name, content in contents.items():
                is_raw = isinstance(content, bytes)
                Path(folder, name).write_bytes(content if is_raw else json.dumps(content).encode())
            paths = {Path(name): Path(folder, name) for name in contents}
            graded = grade(self.assignment, paths, self.launcher)
        for written in graded.notebooks.values():
            nbformat.validate(written)
        self.notebooks = graded.notebooks
        return graded.result


@contextmanager
def subject(course, lesson, *names, confined=CAN_CONFINE, forks=None):
    made = versions(course, lesson)
    assignment = prepare(course, lesson, made, all_cells=False)
    private = private_paths(course, lesson) if confined else None
    with Launcher(assignment.imports(), private, forks=forks) as launcher:
        assignment = replace(proven(assignment, made, launcher), seconds=1)
        yield Subject(course, lesson, launcher, assignment, *names)


def place(notebook, name):
    return [grade_id(cell) for cell in notebook["cells"]].index(name)


def find(notebook, name):
    return notebook["cells"][place(notebook, name)]


def lost(result):
    """The automatic scores that fall short."""
    assert result.scores, result.concerns
    return [one.name for one in result.scores if not one.by_hand and one.points != one.max_points]


def score(result, name):
    return next(one for one in result.scores if one.name == name)


def markdown(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def assert_full(result):
    assert (lost(result), result.status) == ([], Status.GRADED), result.concerns


def after(notebook, name, *sources):
    at = place(notebook, name) + 1
    notebook["cells"][at:at] = map(code_cell, sources)
    return notebook
