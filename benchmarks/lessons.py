"""How long does a student wait? Time each lesson, visible check and slider in a real kernel.

python benchmarks/lessons.py [LESSON ...]
"""

import json
import subprocess
import sys
import time
from copy import deepcopy
from pathlib import Path

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from lib.engine.cells import Role, role
from lib.teach.course import Course
from lib.teach.release import versions

TIME_CELLS = """
import json, time
_cell_seconds = []
def _started(info):
    global _start
    _start = time.perf_counter()
def _ended(result):
    if "@exercise" in result.info.raw_cell:
        _cell_seconds.append((time.perf_counter() - _start, result.info.raw_cell.split('"')[1]))
get_ipython().events.register("pre_run_cell", _started)
get_ipython().events.register("post_run_cell", _ended)
"""
MOVE_SLIDERS = """
import ipywidgets
_moves = []
for _slider in list(ipywidgets.widgets.widget._instances.values()):
    if isinstance(_slider, ipywidgets.SelectionSlider):
        _home, _count = _slider.index, len(_slider.options)
        for _index in [*range(0, _count, max(1, _count // 6)), _count - 1, _home]:
            _before = time.perf_counter()
            _slider.index = _index
            _moves.append((time.perf_counter() - _before, _slider.description))
print(json.dumps([max(_cell_seconds), max(_moves, default=(0, "none"))]))
"""


def measure(course: Course, lesson: str) -> str:
    (made,) = versions(course, lesson)
    notebook = deepcopy(made.solved)
    for cell, released in zip(notebook.cells, made.student.cells, strict=True):
        if role(cell) is Role.TEST:
            cell.source = released.source
    notebook.cells = [new_code_cell(TIME_CELLS), *notebook.cells, new_code_cell(MOVE_SLIDERS)]
    starts: list[float] = []
    began = time.perf_counter()
    NotebookClient(
        notebook,
        resources={"metadata": {"path": str(course.source(lesson))}},
        on_cell_execute=lambda **_: starts.append(time.perf_counter()),
    ).execute(stderr=subprocess.DEVNULL)
    check, slider = json.loads(notebook.cells[-1].outputs[-1].text)
    return (
        f"| {lesson} | {starts[-1] - began:.1f} s | {check[0] * 1000:.0f} ms ({check[1]}) "
        f"| {slider[0] * 1000:.0f} ms ({slider[1]}) |"
    )


def main() -> None:
    course = Course(Path(__file__).parent.parent)
    print("| Lesson | Solved, from kernel start | Slowest visible check | Slowest slider move |")
    print("|---|---|---|---|")
    for lesson in map(course.lesson, sys.argv[1:] or course.lessons()):
        print(measure(course, lesson), flush=True)
    began = time.perf_counter()
    subprocess.run([Path(sys.executable).with_name("course"), "--help"], capture_output=True)
    print(f"\n`course --help`: {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main()
