"""Turn a handed-in file into cells, or say why it is not a notebook."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MAX_BYTES = 50_000_000
MAX_CELLS = 2_000
MAX_CODE = 500_000  # Characters, over all the code cells.
MAX_NESTING = 100

_DISGUISES = {
    b"%pdf": "a PDF",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"pk\x03\x04": "a zip archive",
}


class Unreadable(Exception):
    """The message names the file and the cause."""


@dataclass(eq=False)
class Handed:
    """All that is believed of a cell in a hand-in. Its outputs, tags and points are not."""

    kind: str
    source: str
    cell_id: str = ""
    grade_id: str = ""
    was_locked: bool = False
    attachments: dict[str, Any] = field(default_factory=dict)
    original: dict[str, Any] = field(default_factory=dict)


def read_cells(path: Path) -> list[Handed]:
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB.")
    content = path.read_bytes()
    try:
        return cells_of(_parsed(content))
    except Unreadable as cause:
        raise Unreadable(f"{path.name} {cause}.") from None


def cells_of(notebook: Any) -> list[Handed]:
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise Unreadable("is not a Jupyter notebook of format 4")
    if len(cells) > MAX_CELLS:
        raise Unreadable(f"has more than the limit of {MAX_CELLS:,} cells")
    handed = [_handed(cell) for cell in cells]
    if sum(len(cell.source) for cell in handed if cell.kind == "code") > MAX_CODE:
        raise Unreadable(f"has more than the limit of {MAX_CODE:,} characters of code")
    return handed


def _parsed(content: bytes) -> Any:
    start = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if not start:
        raise Unreadable("is empty")
    for signature, kind in _DISGUISES.items():
        if start.startswith(signature):
            raise Unreadable(f"is {kind}, not a notebook")
    too_deep = Unreadable(f"is nested past the limit of {MAX_NESTING} levels")
    try:
        notebook = json.loads(content)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        cause = f"is cut off or damaged ({error})" if start[:1] == b"{" else "is not a notebook"
        raise Unreadable(cause) from None
    level = [notebook] if isinstance(notebook, dict) else []
    for _ in range(MAX_NESTING):
        inside = (one.values() if type(one) is dict else one for one in level)
        level = [item for items in inside for item in items if type(item) in (dict, list)]
        if not level:
            return notebook
    raise too_deep


def _handed(cell: dict[str, Any]) -> Handed:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    text = text.replace("\r\n", "\n").encode(errors="replace").decode()  # Lone surrogates.
    metadata = _mapping(cell.get("metadata"))
    flags = _mapping(metadata.get("nbgrader"))
    return Handed(
        kind=cell["cell_type"] if cell.get("cell_type") in ("code", "raw") else "markdown",
        source=text,
        cell_id=str(cell.get("id") or metadata.get("id") or ""),  # Colab keeps it in metadata.
        grade_id=str(flags.get("grade_id") or ""),
        was_locked=bool((flags.get("locked") or flags.get("grade")) and not flags.get("solution")),
        attachments=_mapping(cell.get("attachments")),
        original=cell,
    )


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
