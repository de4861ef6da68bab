"""`course grade` beside stock `nbgrader autograde`, as whole commands, in one run.

    python benchmarks/grading.py [LESSON ...] [--students 300] [--large 3000] [--sample 12]

Every hand-in is simulated, differs from the others, and holds stored figures as real ones do.
Stock nbgrader is timed on a sample, and its time for each hand-in is scaled up to the class.
"""

import argparse
import os
import shutil
import subprocess
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from joblib import cpu_count

from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.demo import make_demo

LIGHTEST_AND_HEAVIEST = ["00", "08"]
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


# Side by side, scikit-learn's threads fight over the cores and make stock nbgrader far slower.
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def timed(
    command: list[str], *folders: Path, watch_memory: bool = False, **options: Any
) -> tuple[float, float]:
    """Seconds for `command` to finish in all the folders at once, and its peak memory in GB."""
    began, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    running = [psutil.Popen(command, cwd=folder, **quiet, **options) for folder in folders]
    while watch_memory and running[0].poll() is None:
        with suppress(psutil.Error):
            family = [running[0], *running[0].children(recursive=True)]
            peak = max(peak, sum(one.memory_full_info().pss for one in family))
        time.sleep(0.5)
    if any([process.wait() for process in running]):  # noqa: C419
        raise SystemExit(f"{' '.join(command)} failed in {folders[0]}")
    return time.perf_counter() - began, peak / 1e9


def automatic(folder: Path, lesson: str) -> dict[str, list[float | None]]:
    entries = gradebook.entries(Course(folder), lesson).items()
    return {name: [one.marks[key].auto for key in sorted(one.marks)] for name, one in entries}


def measure(scratch: Path, typed: str, students: int, large: int, sample: int) -> dict[str, str]:
    def new_class(name: str, size: int) -> Path:
        make_demo(scratch / name, typed, size, mishaps=False)
        return scratch / name

    lesson = Course(Path(__file__).parent.parent).lesson(typed)
    ours, autograde = ["course", "grade", lesson], ["nbgrader", "autograde", lesson]
    stock = new_class("stock", sample)
    timed(["nbgrader", "generate_assignment", lesson, "--force"], stock)
    cores = [shutil.copytree(stock, scratch / f"core{core}") for core in range(cpu_count())]
    alone = timed(autograde, stock)[0]
    start_up = timed(autograde, stock)[0]  # With nothing left to grade; paid once, not scaled.
    alone = start_up + (alone - start_up) * students / sample
    split = start_up + (
        timed(autograde, *cores, env=ONE_THREAD)[0] - start_up
    ) * students / sample / len(cores)

    folder = new_class("class", students)
    first = timed(ours, folder)[0]
    again = timed(ours, folder)[0]
    if not automatic(stock, lesson).items() <= automatic(folder, lesson).items():
        raise SystemExit("The scores differ from stock nbgrader's.")
    every_cell = timed([*ours, "--all-cells"], new_class("all-cells", students))[0]
    rows = {
        "Lesson": lesson,
        f"Stock nbgrader, {students} (from {sample})": f"{alone:.0f} s",
        f"Stock split over {len(cores)} cores": f"{split:.0f} s",
        f"`course grade`, {students}": f"{first:.1f} s",
        "Against stock": f"{alone / first:.0f} times",
        "Against stock, split": f"{split / first:.0f} times",
        "`--all-cells`, against stock": f"{alone / every_cell:.1f} times ({every_cell:.0f} s)",
        "Again, nothing changed": f"{again:.1f} s",
    }
    if large:
        folder = new_class("large", large)
        seconds, memory = timed(ours, folder, watch_memory=True)
        rows[f"{large:,} hand-ins"] = (
            f"{seconds:.0f} s ({seconds / first:.1f} times), {memory:.2f} GB"
        )
        rows[f"{large:,} again"] = f"{timed(ours, folder)[0]:.1f} s"
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=LIGHTEST_AND_HEAVIEST)
    for name, default in ("students", 300), ("large", 3000), ("sample", 12):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    columns = []
    for lesson in given.lessons:
        with tempfile.TemporaryDirectory() as scratch:
            columns.append(
                measure(Path(scratch), lesson, given.students, given.large, given.sample)
            )
    lines = [f"| {' | '.join([row, *(one[row] for one in columns)])} |" for row in columns[0]]
    print(lines[0], "|---" * (len(columns) + 1) + "|", *lines[1:], sep="\n")


if __name__ == "__main__":
    main()
