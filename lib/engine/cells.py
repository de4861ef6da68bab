"""What a cell is for, read from nbgrader's metadata without importing nbgrader."""

from enum import Enum, auto
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

ILLUSTRATION_TAG = "illustration"


class Role(Enum):
    ANSWER = auto()  # The student writes code here, and a test scores it.
    WRITTEN = auto()  # The student writes here, and a person marks it.
    TEST = auto()
    TASK = auto()  # A person marks work that is somewhere else.
    LOCKED = auto()
    PLAIN = auto()  # Prose, or code that the student may change.


def role(cell: Cell) -> Role:
    flags = cell["metadata"].get("nbgrader", {})
    if flags.get("solution"):
        return Role.WRITTEN if flags.get("grade") else Role.ANSWER
    if flags.get("task"):
        return Role.TASK
    if flags.get("grade"):
        return Role.TEST
    return Role.LOCKED if flags.get("locked") else Role.PLAIN


def grade_id(cell: Cell) -> str:
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def max_points(cell: Cell) -> float:
    return float(cell["metadata"]["nbgrader"]["points"])


def is_code(cell: Cell) -> bool:
    return cell["cell_type"] == "code"


def is_illustration(cell: Cell) -> bool:
    return ILLUSTRATION_TAG in cell["metadata"].get("tags", [])
