"""Time intake, export, feedback and report as whole commands, on simulated classes.

    python benchmarks/term.py [STUDENTS ...]

Each class is graded first, untimed. Intake is then timed as `course grade --from` into an empty
submitted/, so it includes finding that nothing needs grading again.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from nbgrader import api
from sqlalchemy import update

from lib.engine.cells import Role, role
from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.demo import make_demo
from lib.teach.lms.simulated import Student, canvas_gradebook

SECONDS_FOR_300 = 10
MOST_GROWTH = 1.1  # Of the time for each student, from the smallest class to the largest.


def prepare(folder: Path, size: int) -> str:
    lesson = make_demo(folder, "03", size, mishaps=False)
    students = [Student(1000 + number, "Simulated", f"Student {number}") for number in range(size)]
    hand_ins = sorted(folder.glob("submitted/*/*/*.ipynb"))
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for student, path in zip(students, hand_ins, strict=True):
            notebook = json.loads(path.read_bytes())
            for cell in notebook["cells"]:
                if role(cell) is Role.WRITTEN:  # So that no two render from one cached page.
                    cell["source"] += f"\n\nFor instance, take $x = {student.number}$."
            download.writestr(student.canvas_file(student.number, path.name), json.dumps(notebook))
    shutil.rmtree(folder / "submitted")
    canvas_gradebook(folder / "roster.csv", students, {lesson: 100})
    seconds(folder, ["grade", lesson, "--from", "download.zip"])
    with gradebook.opened(Course(folder)) as book:
        unmarked = update(api.Grade).where(api.Grade.auto_score.is_(None))
        book.db.execute(unmarked.values(manual_score=1, needs_manual_grade=False))
    shutil.rmtree(folder / "submitted")
    return lesson


def seconds(folder: Path, arguments: list[str], expected: str = "") -> float:
    command = [str(Path(sys.executable).with_name("course")), *arguments]
    started = time.perf_counter()
    said = subprocess.check_output(command, cwd=folder, text=True)
    if expected not in said:
        sys.exit(f"Did lib change during the run? Expected {expected!r} in:\n{said[:500]}")
    return time.perf_counter() - started


def measure(size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        lesson = prepare(folder, size)
        intake = seconds(folder, ["grade", lesson, "--from", "download.zip"], " 0 graded now")
        steps = {
            "export": ["export", "--to", "grades.csv"],
            "export --fill": ["export", "--fill", "roster.csv", "--to", "upload.csv"],
            "feedback": ["feedback", lesson],
            "report": ["report", lesson],
        }
        return {"intake": intake} | {name: seconds(folder, step) for name, step in steps.items()}


def main() -> None:
    sizes = sorted(map(int, sys.argv[1:])) or [300, 3000]
    times = {size: measure(size) for size in sizes}
    print(f"| Step | {' | '.join(f'{size:,} students' for size in sizes)} |")
    print("|---" * (len(sizes) + 1) + "|")
    missed = []
    for step, smallest in times[sizes[0]].items():
        print(f"| {step} | {' | '.join(f'{times[size][step]:.1f} s' for size in sizes)} |")
        is_slow = 300 in times and times[300][step] >= SECONDS_FOR_300
        if is_slow or times[sizes[-1]][step] / sizes[-1] > MOST_GROWTH * smallest / sizes[0]:
            missed.append(step)
    if missed:
        sys.exit(f"Over {SECONDS_FOR_300} s for 300, or worse than linear: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
