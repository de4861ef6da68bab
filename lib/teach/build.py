"""`course build`: make the student version of lessons, and register them in the gradebook."""

import json
import shutil
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from lib.checks import mistakes
from lib.errors import CourseError
from lib.teach import gradebook, lint
from lib.teach.bank import read_bank
from lib.teach.course import Course
from lib.teach.rehearsal import record_mistakes
from lib.teach.release import Versions, read_source, versions


def build(course: Course, lessons: list[str], *, run: bool = False) -> None:
    """Build `lessons`, or all if there are none. Nothing is released unless every one builds."""
    chosen = [course.lesson(name) for name in lessons or course.lessons() or [""]]
    for lesson in chosen:
        refuse_slips(course, lesson)
    for path in (path for lesson in chosen for path in course.notebooks(lesson) if run):
        store_outputs(path)
    made = {lesson: versions(course, lesson) for lesson in chosen}
    files = {lesson: released_files(course, lesson, made[lesson]) for lesson in chosen}
    with course.exclusive(wait=60):
        for lesson in chosen:
            gradebook.register(course, lesson, made[lesson])
        for lesson in chosen:
            # Stock nbgrader releases what lies beside the source, so the record is kept there.
            record = files[lesson][Path(mistakes.FILE_NAME)]
            (course.source(lesson) / mistakes.FILE_NAME).write_bytes(record)
            _replace(course.release(lesson), files[lesson])
        if not lessons:
            for notebook in course.release("").glob("*/*.ipynb"):
                if notebook.parent.name not in chosen:
                    shutil.rmtree(notebook.parent)


def released_files(course: Course, lesson: str, notebooks: list[Versions]) -> dict[Path, bytes]:
    folder = course.source(lesson)
    files = {name: (folder / name).read_bytes() for name in course.data_files(lesson)}
    recorded: dict[str, list[mistakes.Mistake]] = {}
    for notebook in notebooks:
        files[Path(f"{notebook.name}.ipynb")] = f"{nbformat.writes(notebook.student)}\n".encode()
        recorded |= record_mistakes(notebook, folder, read_bank(folder))
    entries = (
        f"{json.dumps(name)}: [\n " + ",\n ".join(map(json.dumps, found)) + "\n]"
        for name, found in recorded.items()
    )
    files[Path(mistakes.FILE_NAME)] = ("{" + ",\n".join(entries) + "}\n").encode()
    return files


def store_outputs(path: Path) -> None:
    """Run a solution from the top and save what nbval will compare against."""
    notebook = read_source(path)
    where = {"metadata": {"path": str(path.parent)}}
    client = NotebookClient(
        notebook,
        resources=where,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise CourseError(f"{path.name} stopped at an error. {error}") from error
    # A stored widget is dead, and its id changes with every run. Its still remains.
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    path.write_text(f"{nbformat.writes(notebook)}\n", encoding="utf-8", newline="\n")


def refuse_slips(course: Course, lesson: str) -> None:
    if [path.stem for path in course.notebooks(lesson)] != [lesson]:
        raise CourseError(f"{course.source(lesson)} must hold one notebook, called {lesson}.ipynb.")
    bank = read_bank(course.source(lesson))
    for path in course.notebooks(lesson):
        if found := lint.slips(read_source(path), bank):
            raise CourseError("\n".join(f"{path.name}, {slip}" for slip in found))


def _replace(folder: Path, files: dict[Path, bytes]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".building-") as scratch:
        for name, content in files.items():
            target = Path(scratch, "new", name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)
