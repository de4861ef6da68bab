"""`course bundle`: one archive for students, made from an allow-list."""

import zipfile
from pathlib import Path

import lib
from lib.errors import CourseError
from lib.teach.build import refuse_slips, released_files
from lib.teach.course import Course
from lib.teach.release import versions

_FROM_THE_ROOT = ("pyproject.toml", "environment.yml", "LICENSE")
_LIB_SUFFIXES = {".py", ".md", ".txt", ".csv", ".png", ".html", ".css"}


def make_bundle(course: Course, lessons: list[str], archive: Path) -> None:
    if not all((course.root / name).is_file() for name in _FROM_THE_ROOT):
        raise CourseError("Run `course bundle` in a clone of the course's repository.")
    files = {Path(name): (course.root / name).read_bytes() for name in _FROM_THE_ROOT}
    package = Path(lib.__file__).parent
    for path in package.rglob("*"):
        if path.suffix in _LIB_SUFFIXES:
            files[path.relative_to(package.parent)] = path.read_bytes()
    for path in Path(__file__).with_name("bundled").glob("*.*"):
        files[Path(path.name)] = path.read_bytes()
    for lesson in map(course.lesson, lessons or course.lessons()):
        # Made afresh, because someone may have worked in notebooks/ and saved their answers.
        refuse_slips(course, lesson)
        for name, content in released_files(course, lesson, versions(course, lesson)).items():
            files[Path("notebooks", lesson, name)] = content
    archive.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in sorted(files.items()):
            bundle.writestr(f"ml-course/{name.as_posix()}", content)
