"""Make the archive: two scripts, lib, and a course that has one lesson."""

import json
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

import lib
from lib.engine.cells import Role, max_points, role
from lib.errors import CourseError
from lib.files import MB, read_text, replacing
from lib.teach.course import Course
from lib.teach.gradescope.run import SETTINGS_FILE, Settings
from lib.teach.release import versions
from lib.teach.words import counted, number

_DISTRIBUTION = "ml-foundations-course"
_SCRIPTS = ("setup.sh", "run_autograder")
_EXECUTABLE_FILE = 0o100755 << 16
_OWN_PLACES = """
# Added for Gradescope, where the course has its own folders and gradebook.
c.CourseDirectory.root = ""
c.CourseDirectory.directory_structure = "{nbgrader_step}/{student_id}/{assignment_id}"
c.CourseDirectory.source_directory = "source"
c.CourseDirectory.release_directory = "release"
c.CourseDirectory.submitted_directory = "submitted"
c.CourseDirectory.autograded_directory = "autograded"
c.CourseDirectory.pop("db_url", None)
"""


def build_autograder(course: Course, settings: Settings, target: Path | None) -> list[str]:
    """Write the archive, and return what to tell the instructor."""
    target = target or Path("dist", f"{settings.lesson}-gradescope.zip")
    if target.suffix.lower() != ".zip":
        raise CourseError(f"Gradescope takes a zip archive, so {target} should end in .zip.")
    cells = [cell for one in versions(course, settings.lesson) for cell in one.master.cells]
    automatic = sum(max_points(cell) for cell in cells if role(cell) is Role.TEST)
    by_hand = sum(max_points(cell) for cell in cells if role(cell) in (Role.WRITTEN, Role.TASK))
    texts = {
        SETTINGS_FILE: json.dumps(asdict(settings)),
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirements.txt": "\n".join([*_pinned(), _own_text(course, "requirements.txt")]),
        "course/nbgrader_config.py": _own_text(course, "nbgrader_config.py") + _OWN_PLACES,
    }
    with (
        replacing(target) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name in _SCRIPTS:
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, _EXECUTABLE_FILE
            archive.writestr(script, Path(__file__).with_name(name).read_text(encoding="utf-8"))
        for name, text in texts.items():
            archive.writestr(name, text)
        for path, name in _files(course, settings.lesson):
            archive.write(path, name)
    manual = f"Add {counted(by_hand, 'point')} of manual grading for the written answers."
    return [
        f"Wrote {target}. It holds the solutions: upload it to Gradescope and nowhere else.",
        f"Set the autograder's points to {number(automatic)}. {manual if by_hand else ''}".strip(),
    ]


def _own_text(course: Course, name: str) -> str:
    path = course.root / name
    return read_text(path, MB) if path.is_file() else ""


def _pinned() -> Iterator[str]:
    """The versions that grade here, so that Gradescope gives the same scores."""
    for requirement in map(Requirement, metadata.requires(_DISTRIBUTION) or []):
        marker, requirement.marker = requirement.marker, None
        if marker is None:
            yield f"{requirement.name}=={metadata.version(requirement.name)}"
        elif marker.evaluate({"extra": "", "sys_platform": "linux"}):
            yield str(requirement)


def _files(course: Course, lesson: str) -> Iterator[tuple[Path, str]]:
    package, source = Path(lib.__file__).parent, course.source(lesson)
    for path in sorted(package.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield path, f"lib/{path.relative_to(package).as_posix()}"
    for path in [*course.notebooks(lesson), *(source / one for one in course.data_files(lesson))]:
        yield path, f"course/source/{lesson}/{path.relative_to(source).as_posix()}"
    for part in ("header", "footer"):
        if name := course.config.IncludeHeaderFooter.get(part):
            yield course.root / name, f"course/{name}"
