"""Decide what the site shows of a lesson: the student's cells, and outputs that hold no answer."""

import ast
import re
from copy import deepcopy
from typing import Any

import nbformat

PRINTS = "Run this cell in your notebook to see what it prints."
WITHHELD = "Run this cell in your notebook to see its result."
STILL = "This is a still. The slider works in your notebook."
WRITE = "Write your answer in your notebook."


def page(student: Any, solved: Any) -> Any:
    """The student's notebook, with the outputs of `solved` that may be published."""
    answers = [cell for cell in solved.cells if _role(cell).get("solution")]
    names = {_role(cell)["grade_id"] for cell in answers if cell.cell_type == "code"}
    functions = {_role(cell)["grade_id"] for cell in answers if _is_function(cell)}
    stored = {cell.id: cell.get("outputs", []) for cell in solved.cells}
    cells = []
    for cell in deepcopy(student.cells):
        role = _role(cell)
        notes: list[str] = []
        if cell.cell_type != "code":
            cell.source = _note(WRITE) if role.get("solution") else cell.source
        elif role.get("grade"):
            cell.source = _folded("The visible check", f"````python\n{cell.source}\n````")
            cell = nbformat.v4.new_markdown_cell(cell.source, id=cell.id)
        elif _may_have_outputs(cell):
            used = names & _names_in(cell.source)
            cell.outputs, notes = _published(stored[cell.id], used, functions)
            notes += [STILL] if cell.outputs and "explore(" in cell.source else []
        cell.metadata = _alt_text(cell)
        cells.append(cell)
        cells += [nbformat.v4.new_markdown_cell(_note(" ".join(notes)))] if notes else []
    return nbformat.v4.new_notebook(cells=cells, metadata=student.metadata)


def _published(
    outputs: list[Any], used: set[str], functions: set[str]
) -> tuple[list[Any], list[str]]:
    """The outputs to show of a cell that relies on the answers `used`, and notes on the rest."""
    if used - functions:  # Whatever is made from a graded value may give it away.
        return [], [WITHHELD]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    printed = [output for output in outputs if _is_text(output)]
    if used:  # Written answers are marked on these numbers, which students must earn.
        return pictures, [PRINTS] if printed else []
    return [output for output in outputs if output in pictures + printed], []


def _role(cell: Any) -> dict[str, Any]:
    return cell.metadata.get("nbgrader", {})


def _is_function(answer: Any) -> bool:
    name = re.escape(_role(answer)["grade_id"])
    return bool(re.search(rf"^def {name}\(", answer.source, re.MULTILINE))


def _may_have_outputs(cell: Any) -> bool:
    role = _role(cell)
    is_set_up = role.get("locked", False)
    is_illustration = "illustration" in cell.metadata.get("tags", [])
    return (is_set_up or is_illustration) and not role.get("solution")


def _names_in(source: str) -> set[str]:
    """The names that a cell mentions or waits for, so that a forgotten `needs` leaks nothing."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(id=name):
                found.add(name)
            case ast.Call(func=ast.Name(id="needs"), args=arguments):
                found.update(map(ast.literal_eval, arguments))
    return found


def _is_text(output: Any) -> bool:
    return output.get("name") == "stdout" or set(output.get("data", {})) == {"text/plain"}


def _alt_text(cell: Any) -> dict[str, Any]:
    """myst-nb reads alt text from the cell's metadata, and not from the picture's."""
    pictures = (output.get("metadata", {}).get("image/png") for output in cell.get("outputs", []))
    alt = " ".join(picture.get("alt", "") for picture in pictures if picture)
    return nbformat.from_dict({"mystnb": {"image": {"alt": alt}}} if alt else {})


def _folded(summary: str, markdown: str) -> str:
    return f'<details class="check"><summary>{summary}</summary>\n\n{markdown}\n\n</details>'


def _note(text: str) -> str:
    return f'<p class="in-notebook">{text}</p>'
