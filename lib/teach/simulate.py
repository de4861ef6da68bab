"""Simulated hand-ins: answers from a lesson's bank, and the damage that notebooks come with."""

import json
from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

from lib.engine.cells import Cell, Notebook, Role, grade_id, is_code, role
from lib.teach.bank import Answer
from lib.teach.release import Versions

Cells = list[Cell]


def filled(lesson: Versions, answers: dict[str, str]) -> Notebook:
    """The student version with `answers` typed in, and the outputs that running it leaves."""
    notebook = json.loads(json.dumps(lesson.student))
    outputs = {cell.get("id"): cell.get("outputs", []) for cell in lesson.solved.cells}
    for cell in notebook["cells"]:
        cell["source"] = answers.get(grade_id(cell), cell["source"])
        if is_code(cell):
            cell["outputs"] = outputs.get(cell.get("id"), [])
    return notebook


def model_answers(lesson: Versions) -> dict[str, str]:
    def as_typed(source: str) -> str:
        lines = source.partition("**Rubric**")[0].split("\n")
        return "\n".join(line for line in lines if " SOLUTION" not in line).strip()

    cells = (cell for cell in lesson.solved.cells if role(cell) in (Role.ANSWER, Role.WRITTEN))
    return {grade_id(cell): as_typed(cell.source) for cell in cells}


def drawn_answers(lesson: Versions, bank: list[Answer], rng: Random) -> dict[str, str]:
    """One simulated student's answers. Later exercises are harder, and some mistakes commoner."""
    skill = rng.betavariate(6, 2)
    models = model_answers(lesson)
    answers = {}
    for place, (name, model) in enumerate(models.items()):
        entries = [entry for entry in bank if entry.exercise == name]
        right = [model, *(entry.source for entry in entries if not entry.diagnosis)]
        wrong = [entry.source for entry in entries if entry.diagnosis]
        if rng.random() < skill ** (0.3 + 1.5 * place / len(models)):
            answers[name] = rng.choice(right)
        elif wrong and rng.random() < 0.8:
            answers[name] = rng.choices(wrong, [1 / rank for rank in range(1, len(wrong) + 1)])[0]
        if name in answers and entries:  # No two students' code is the same to the letter.
            answers[name] += f"\n# attempt {rng.randrange(10**6)}"
    return answers


def code_cell(source: str) -> Cell:
    empty: dict[str, Any] = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, **empty}


def _pick(cells: Cells, rng: Random, *roles: Role) -> int | None:
    places = [at for at, cell in enumerate(cells) if role(cell) in roles and is_code(cell)]
    return rng.choice(places) if places else None


def _paste_twice(cells: Cells, rng: Random) -> None:
    if (at := _pick(cells, rng, Role.ANSWER, Role.TEST)) is not None:
        cells.insert(at, deepcopy(cells[at]))


def _delete_course_cell(cells: Cells, rng: Random) -> None:
    at = _pick(cells, rng, Role.TEST, Role.LOCKED)
    if at is not None and not cells[at]["metadata"].get("editable"):  # Not one with work in it.
        del cells[at]


def _retype_answer(cells: Cells, rng: Random) -> None:
    if (at := _pick(cells, rng, Role.ANSWER)) is not None:
        cells[at] = code_cell(cells[at]["source"])


def _merge_with_check(cells: Cells, rng: Random) -> None:
    at = _pick(cells[:-1], rng, Role.ANSWER)
    if at is not None and role(cells[at + 1]) is Role.TEST:
        merged = f"{cells[at]['source']}\n\n{cells[at + 1]['source']}"
        cells[at : at + 2] = [rng.choice(cells[at : at + 2]) | {"source": merged}]
        cells[at]["metadata"]["editable"] = True


def _move_cell(cells: Cells, rng: Random) -> None:
    if (at := _pick(cells, rng, Role.ANSWER, Role.TEST)) is not None:
        cell = cells.pop(at)
        cells.insert(rng.randrange(len(cells)), cell)


def _turn_into_markdown(cells: Cells, rng: Random) -> None:
    if (at := _pick(cells, rng, Role.ANSWER)) is not None:
        kept = {
            key: value for key, value in cells[at].items() if key in ("id", "metadata", "source")
        }
        cells[at] = kept | {"cell_type": "markdown"}


def _add_scratch_cell(cells: Cells, rng: Random) -> None:
    scraps = ["print('so far so good')", "1 / 0", "import math\nmath.sqrt(2)", "sum = 3", "exit()"]
    cells.insert(rng.randrange(len(cells)), code_cell(rng.choice(scraps)))


def _leave_interactive_line(cells: Cells, rng: Random) -> None:
    lines = ["!pip install numpy", "%matplotlib widget", "%%time", "from google.colab import drive"]
    if (at := _pick(cells, rng, Role.ANSWER)) is not None:
        cells[at]["source"] = f"{rng.choice(lines)}\n{cells[at]['source']}"


def _lose_metadata(cells: Cells, rng: Random) -> None:
    keeps_ids = rng.random() < 0.5
    for cell in cells:
        cell["metadata"] = {}
        if not keeps_ids:
            cell.pop("id", None)


# None of these should change a score.
HARMLESS: list[Callable[[Cells, Random], None]] = [
    _paste_twice,
    _delete_course_cell,
    _retype_answer,
    _merge_with_check,
    _move_cell,
    _turn_into_markdown,
    _add_scratch_cell,
    _leave_interactive_line,
    _lose_metadata,
]
