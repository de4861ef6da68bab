"""Take a source notebook through nbgrader's own release steps, in memory."""

from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import SaveCells
from traitlets.utils.importstring import import_item

from lib.errors import CourseError
from lib.teach.course import Course


@dataclass(frozen=True)
class Versions:
    name: str  # The file's name, without `.ipynb`.
    solved: Any  # The source.
    master: Any  # Stubs and hidden tests: what the gradebook holds and hand-ins are placed in.
    student: Any  # Stubs and no hidden tests.


def versions(course: Course, lesson: str) -> list[Versions]:
    return [_versions(course, lesson, path) for path in course.notebooks(lesson)]


def read_source(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except Exception as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from error


def _versions(course: Course, lesson: str, path: Path) -> Versions:
    solved = read_source(path)
    notebook = master = deepcopy(solved)
    resources = {
        "metadata": {"path": str(path.parent), "name": path.stem},
        "nbgrader": {"assignment": lesson, "notebook": path.stem, "student": "."},
    }
    converter = GenerateAssignment(coursedir=course.directories, config=course.config)
    for entry in converter.preprocessors:
        step = import_item(entry) if isinstance(entry, str) else entry
        if issubclass(step, SaveCells):
            master = deepcopy(notebook)
            continue
        try:
            notebook, resources = step(parent=converter)(notebook, resources)
        except Exception as error:
            raise CourseError(f"{path.name}: nbgrader's {step.__name__} says: {error}") from error
    return Versions(path.stem, solved, master, notebook)
