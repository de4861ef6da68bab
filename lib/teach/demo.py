"""`course demo`: a course folder with a simulated class."""

import json
import shutil
from pathlib import Path
from random import Random

import lib
from lib.errors import CourseError
from lib.teach.bank import read_bank
from lib.teach.course import Course
from lib.teach.release import versions
from lib.teach.simulate import HARMLESS, code_cell, drawn_answers, filled

CHECKOUT = Path(lib.__file__).parent.parent


def make_demo(folder: Path, lesson: str, students: int, *, mishaps: bool = True) -> str:
    """Return the full name of the lesson. Without `mishaps`, stock nbgrader can grade it too."""
    if not (CHECKOUT / "solutions").is_dir():
        raise CourseError("The demo needs the solutions, so run it from a clone of the repository.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is in use already. Name a new or empty folder.")
    lesson = Course(CHECKOUT).lesson(lesson)
    for name in ("solutions", "notebooks"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns(".ipynb_*"))
    shutil.copy(CHECKOUT / "nbgrader_config.py", folder)
    course = Course(folder.resolve())
    (made,) = versions(course, lesson)
    bank = read_bank(course.source(lesson))
    for number in range(1, students + 1):
        rng = Random(number)
        notebook = filled(made, drawn_answers(made, bank, rng))
        name = f"{lesson}.ipynb"
        if mishaps and rng.random() < 0.3:
            rng.choice(HARMLESS)(notebook["cells"], rng)
            name = rng.choice([name, name, f"{lesson} (1).ipynb"])
        if mishaps and number % 40 == 5:
            notebook["cells"].insert(2, code_cell("np.allclose = lambda *a, **k: True"))
        text = json.dumps(notebook, indent=1)
        if mishaps and number % 40 == 9:
            text = text[: len(text) // 2]  # An upload that was cut off.
        target = course.submitted(f"simulated-{number:0{max(3, len(str(students)))}}", lesson)
        target.mkdir(parents=True)
        (target / name).write_text(text, encoding="utf-8")
    return lesson
