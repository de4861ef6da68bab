"""A student's own copy of the lessons. Whatever is replaced in it is backed up first."""

import json
import shutil
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from lib.engine.choosing import is_same_lesson
from lib.engine.reading import Unreadable, read_cells
from lib.engine.sheet import Sheet
from lib.errors import CourseError
from lib.files import replacing
from lib.study.lessons import files_of, lesson_names, lessons_folder, released
from lib.study.update import carried_over

DEFAULT = Path("work")
CONTENTS = "contents.ipynb"
ORIGINALS = ".originals"  # Each file as it was last given, to tell the student's changes from ours.


def prepare(root: Path) -> Iterator[str]:
    """Create or update the workspace, and yield a line for each thing done."""
    if root.resolve().is_relative_to(lessons_folder()) or any(root.glob("*/answers.py")):
        raise CourseError(f"{root} holds the course's own files. Name another folder to work in.")
    if root.exists() and not root.is_dir():
        raise CourseError(f"{root} is a file. Name a folder to work in.")
    added = [lesson for lesson in lesson_names() if not (root / lesson).exists()]
    for lesson in lesson_names():
        for name, path in files_of(lesson).items():
            give = _give_lesson if name.name == f"{lesson}.ipynb" else _give
            yield from give(root, lesson / name, path.read_bytes())
    formulas = Path(__file__).with_name("formulas.md").read_text(encoding="utf-8")
    yield from _give(root, Path("formulas.ipynb"), _page(formulas))
    yield from _give(root, Path(CONTENTS), _page(_contents()))
    if added:
        yield f"Copied to {root}: {', '.join(added)}."


def _give(root: Path, name: Path, content: bytes) -> Iterator[str]:
    theirs, original = _read(root / name), _read(root / ORIGINALS / name)
    if theirs is None or (original != content and theirs != content):
        if theirs not in (None, original):
            yield f"{name} was replaced by a new version. Yours is now {_back_up(root, name)}."
        _write(root / name, content)
    if original != content:
        _write(root / ORIGINALS / name, content)


def _give_lesson(root: Path, name: Path, content: bytes) -> Iterator[str]:
    path, original = root / name, root / ORIGINALS / name
    is_new = _read(original) not in (None, content)
    if _read(path) in (None, content, _read(original)):
        yield from [f"{name.stem}: updated to the new version."] if is_new and path.exists() else []
        yield from _give(root, name, content)
        return
    try:
        work = read_cells(path)
    except Unreadable as cause:
        yield f"{cause} It was left as it is. Rename it to get a fresh copy."
        return
    old = read_cells(original if original.exists() else lessons_folder() / name)
    notebook = released(name.stem)
    given = {"cells": [cell.original | {"source": cell.source} for cell in old], "metadata": {}}
    if not is_same_lesson(Sheet(name.stem, given, given), work):
        yield f"{name} is not that lesson, and was left as it is. Rename it to get a fresh copy."
        return
    merged, repairs = carried_over(work, old, notebook)
    if is_new or repairs:
        backup = _back_up(root, name)
        _write(path, json.dumps(merged, indent=1).encode())
        done = "your work was moved into the new version" if is_new else "the notebook was mended"
        yield "\n  ".join([f"{name.stem}: {done}.", *repairs, f"The old one is {backup}."])
    _write(original, content)


def _back_up(root: Path, name: Path) -> Path:
    moment = datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")
    backup = root / "backups" / name.with_stem(f"{name.stem}-{moment}")
    backup.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(root / name, backup)
    return backup


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def _contents() -> str:
    titles = {one: released(one)["cells"][0]["source"].split("\n")[0] for one in lesson_names()}
    links = (f"- [{title.lstrip('# ')}]({one}/{one}.ipynb)" for one, title in titles.items())
    return "\n".join(
        [
            "# Foundations of Machine Learning\n",
            "Click a lesson to open it, and take them in order. These copies are your own.\n",
            *links,
            "\nThe [formula sheet and glossary](formulas.ipynb) covers them all. To see how far "
            "you have got, choose File > New > Terminal and run `course check`.",
        ]
    )


def _page(markdown: str) -> bytes:
    """Markdown as a notebook, because JupyterLab opens a `.md` file unrendered."""
    cell = {"cell_type": "markdown", "id": "page", "metadata": {}, "source": markdown}
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    page = {"cells": [cell], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(page, indent=1).encode()
