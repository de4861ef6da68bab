"""Grade one Gradescope submission, as a class of one, and write results.json."""

import json
import shutil
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lib.engine.result import Status
from lib.errors import CourseError
from lib.files import write_text
from lib.teach.course import Course
from lib.teach.grade import Options, grade_class
from lib.teach.intake import take_one
from lib.teach.pages.items import Item, items
from lib.teach.pages.outline import outline
from lib.teach.standings import Standing, standings

SETTINGS_FILE = "settings.json"
_UNREADABLE = (
    "This submission could not be read, so it has not been graded. "
    "Check that it is this lesson's .ipynb file and that it opens in Jupyter, then submit again."
)


@dataclass(frozen=True)
class Settings:
    lesson: str
    sandbox: bool
    after_published: bool


def run(root: Path) -> None:
    """A fault of the grader's writes no results, so that Gradescope shows a failure and not a 0."""
    started, target = time.monotonic(), root / "results" / "results.json"
    target.unlink(missing_ok=True)
    settings = Settings(**json.loads((root / "source" / SETTINGS_FILE).read_bytes()))
    with tempfile.TemporaryDirectory(dir=root / "source") as scratch:
        course = Course(shutil.copytree(root / "source" / "course", Path(scratch, "course")))
        refused = take_one(course, settings.lesson, "student", root / "submission")
        grade_class(course, settings.lesson, Options(False, False, settings.sandbox, 1))
        [standing] = standings(course, settings.lesson)
        if standing.status not in (Status.GRADED, Status.REVIEW, Status.UNREADABLE):
            raise CourseError(standing.unfinished)
        work = items(standing, outline(course, settings.lesson).exercises)
    results = _results(standing, work, refused, settings)
    results["execution_time"] = round(time.monotonic() - started)
    write_text(target, json.dumps(results, indent=1))


def _results(
    standing: Standing, work: list[Item], refused: list[str], settings: Settings
) -> dict[str, Any]:
    assert standing.result
    visibility = "after_published" if settings.after_published else "visible"
    automatic = [item for item in work if not item.exercise.by_hand]
    tests = [_test(number, item, visibility) for number, item in enumerate(automatic, start=1)]
    notes = [_UNREADABLE] if standing.status is Status.UNREADABLE else []
    if standing.status is Status.REVIEW:
        notes.append("Your instructor has yet to confirm this score.")
    if len(automatic) < len(work):
        notes.append("Written answers are marked separately, by hand.")
    if standing.result.concerns:
        concerns = "\n".join(standing.result.concerns)
        name = f"For the instructor: {standing.status}"
        tests.append({"name": name, "output": concerns, "visibility": "hidden"})
    return {
        "score": sum(item.points or 0 for item in automatic),
        "output": "\n".join([*notes, *standing.result.repairs, *refused]),
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": standing.status},
        "tests": tests,
    }


def _test(number: int, item: Item, visibility: str) -> dict[str, Any]:
    section = item.exercise.section
    reread = [f"To reread: {section}"] if item.lost_points and section else []
    return {
        "number": str(number),
        "name": item.exercise.title.replace("`", ""),
        "score": item.points,
        "max_score": item.max_points,
        "output": "\n".join([*item.diagnoses, *reread]) or "Passed.",
        "visibility": visibility,
    }


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except CourseError as error:
        sys.exit(f"Not graded: {error}")
