"""The student versions that came with this installation."""

import json
from pathlib import Path

import lib
from lib.engine.cells import Notebook


def lessons_folder() -> Path:
    package = Path(lib.__file__).parent
    in_a_wheel = package / "lessons"
    return in_a_wheel if in_a_wheel.is_dir() else package.parent / "notebooks"


def lesson_names() -> list[str]:
    folders = sorted(lessons_folder().iterdir())
    return [folder.name for folder in folders if (folder / f"{folder.name}.ipynb").is_file()]


def released(lesson: str) -> Notebook:
    notebook = json.loads((lessons_folder() / lesson / f"{lesson}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def files_of(lesson: str) -> dict[Path, Path]:
    folder = lessons_folder() / lesson
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    names = (path.relative_to(folder) for path in paths)
    return {name: folder / name for name in names if ".ipynb_checkpoints" not in name.parts}
