"""Find an author's slips in a lesson, and name the cell of each."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lib.engine.cells import Role, grade_id, is_code, is_illustration, max_points, role
from lib.teach.bank import FILE_NAME, Answer

_HINT = re.compile(r"<summary>\s*Hint")
_POINTS = re.compile(r"^#+ .*\((\d+(?:\.\d+)?) points?\)", re.MULTILINE)
_MARKER = re.compile(r"(begin|end)[ _-]*(solution|hidden[ _-]*tests?)\W*$", re.IGNORECASE)
_EXACT_MARKER = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS)")


def slips(notebook: Any, bank: list[Answer]) -> list[str]:
    cells = notebook.cells
    repeats = Counter(filter(None, map(grade_id, cells)))
    found = []
    for place, cell in enumerate(cells):
        problems = list(_cell_slips(cells, place, bank))
        if repeats[grade_id(cell)] > 1:
            problems.append("another cell has the same grade id")
        label = grade_id(cell) or cell.source.partition("\n")[0][:40]
        found += [f"cell {place + 1} ({label}): {problem}" for problem in problems]
    names = {grade_id(cell) for cell in cells if role(cell) is Role.ANSWER}
    for answer in bank:
        if answer.exercise not in names:
            found.append(f"{FILE_NAME}, line {answer.line}: no exercise is named {answer.exercise}")
    return found


def is_function(name: str, source: str) -> bool:
    return bool(re.search(rf"^def {name}\(", source, re.MULTILINE))


def _cell_slips(cells: list[Any], place: int, bank: list[Answer]) -> Iterator[str]:
    cell = cells[place]
    yield from _marker_slips(cell)
    before = cells[place - 1] if place else None
    after = cells[place + 1] if place + 1 < len(cells) else None
    prompt = before.source if before and not is_code(before) else ""
    if is_code(cell) and not is_illustration(cell):
        try:
            ast.parse(cell.source)
        except SyntaxError as error:
            yield f"line {error.lineno} is not plain Python ({error.msg})"
    match role(cell):
        case Role.ANSWER if after is None or role(after) is not Role.TEST:
            yield "this exercise has no check: the next cell must be an autograder test"
        case Role.ANSWER:
            yield from _exercise_slips(cell, after, prompt, bank)
            yield from _points_slips(prompt, after)
        case Role.WRITTEN:
            yield from _points_slips(prompt, cell)
            if "Rubric" not in cell.source:
                yield "a written answer needs a model answer and a **Rubric**"
        case Role.TEST if before is None or role(before) is not Role.ANSWER:
            yield "this check does not follow an answer cell"
        case Role.PLAIN if is_code(cell) and not is_illustration(cell):
            yield "tag this code `illustration`, or make it read-only if exercises rely on it"


def _marker_slips(cell: Any) -> Iterator[str]:
    """A marker that nbgrader does not see would release what it was meant to hide."""
    for line in cell.source.splitlines():
        if _MARKER.search(line) and not _EXACT_MARKER.search(line):
            yield f"nbgrader does not recognise the marker {line.strip()!r}"
    for region, homes in ("SOLUTION", (Role.ANSWER, Role.WRITTEN)), ("HIDDEN TESTS", (Role.TEST,)):
        ends = re.findall(f"(BEGIN|END) {region}", cell.source)
        if ends != ["BEGIN", "END"] * (len(ends) // 2):
            yield f"BEGIN {region} and END {region} do not pair up"
        elif ends and role(cell) not in homes:
            yield f"BEGIN {region} does not belong in this type of cell"


def _exercise_slips(answer: Any, check: Any, prompt: str, bank: list[Answer]) -> Iterator[str]:
    name = grade_id(answer)
    if len(_HINT.findall(prompt)) < 2:
        yield "the markdown cell above it needs at least two folded hints"
    if "BEGIN SOLUTION" not in answer.source:
        yield "it has no BEGIN SOLUTION region"
    if not re.search(rf"""@exercise\(\s*["']{name}["']""", check.source):
        yield f'its check must start with @exercise("{name}")'
    if is_function(name, answer.source):
        diagnoses = [entry.diagnosis for entry in bank if entry.exercise == name]
        if "check.hidden(" not in check.source:
            yield "a function exercise needs hidden checks"
        if None not in diagnoses or len(set(diagnoses) - {None}) < 3:
            yield f"{FILE_NAME} needs three wrong answers and one right answer for it"
    visible = re.sub(r"BEGIN HIDDEN TESTS.*?END HIDDEN TESTS", "", check.source, flags=re.DOTALL)
    if re.search(r"check\.(hidden|stand_in)", visible):
        yield "its check uses `hidden` or `stand_in` outside BEGIN HIDDEN TESTS"


def _points_slips(prompt: str, graded: Any) -> Iterator[str]:
    stated = _POINTS.findall(prompt)
    if not stated or float(stated[-1]) != max_points(graded):
        yield f"the heading in the cell above must end with ({max_points(graded):g} points)"
