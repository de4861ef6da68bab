"""The nbgrader course in a folder: its settings, and where everything is."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from jupyter_core.paths import jupyter_config_path
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import find_all_files
from traitlets.config import Application

from lib.engine.result import Result
from lib.errors import CourseError, choose

RESULT_FILE = ".result.json"


class Course:
    def __init__(self, folder: Path) -> None:
        loader = Application(raise_config_file_errors=True)
        try:
            loader.load_config_file("nbgrader_config", [str(folder), *jupyter_config_path()])
        except Exception as error:
            raise CourseError(f"nbgrader_config.py could not be loaded: {error!r}") from error
        self.config = loader.config
        self.config.CourseDirectory.root = str(folder / self.config.CourseDirectory.get("root", ""))
        self.directories = CourseDirectory(config=self.config)
        self.root = Path(self.directories.root)
        self._lock = FileLock(self.root / ".course.lock")

    def source(self, lesson: str) -> Path:
        return self._path(self.directories.source_directory, ".", lesson)

    def release(self, lesson: str) -> Path:
        return self._path(self.directories.release_directory, ".", lesson)

    def submitted(self, student: str, lesson: str) -> Path:
        return self._path(self.directories.submitted_directory, student, lesson)

    def autograded(self, student: str, lesson: str) -> Path:
        return self._path(self.directories.autograded_directory, student, lesson)

    def feedback(self, student: str, lesson: str) -> Path:
        return self._path(self.directories.feedback_directory, student, lesson)

    def lessons(self) -> list[str]:
        return [name for name in _fillers(self.source(_BLANK)) if self.notebooks(name)]

    def lesson(self, typed: str) -> str:
        """The lesson that `typed` names, in full or by a beginning such as `03`."""
        lessons = self.lessons()
        if not lessons:
            raise CourseError(f"No lessons in {self.source('')}. Run this in the course's folder.")
        return choose(typed, lessons)

    def notebooks(self, lesson: str) -> list[Path]:
        return sorted(self.source(lesson).glob("[!.]*.ipynb"))

    def data_files(self, lesson: str) -> list[Path]:
        """The files that are released beside a lesson's notebooks, relative to its folder."""
        folder = self.source(lesson)
        found = find_all_files(str(folder), [*self.directories.ignore, "*.ipynb"])
        return sorted(Path(name).relative_to(folder) for name in found)

    def students(self, lesson: str) -> list[str]:
        """Everyone who has a folder of submitted work for this lesson."""
        excluded = self.directories.student_id_exclude.split(",")
        return [name for name in _fillers(self.submitted(_BLANK, lesson)) if name not in excluded]

    def result(self, student: str, lesson: str) -> Result | None:
        """What `course grade` last made of this hand-in."""
        path = self.autograded(student, lesson) / RESULT_FILE
        return Result.from_json(path.read_bytes()) if path.is_file() else None

    @contextmanager
    def exclusive(self, wait: float = 0) -> Iterator[None]:
        """Keep other `course` commands from changing this course meanwhile. It may be nested."""
        try:
            self._lock.acquire(timeout=wait)
        except Timeout:
            raise CourseError("Another `course` command is at work here. Let it finish.") from None
        try:
            yield
        finally:
            self._lock.release()

    def _path(self, step: str, student: str, lesson: str) -> Path:
        return Path(self.directories.format_path(step, student, lesson))


_BLANK = "\0"


def _fillers(template: Path) -> list[str]:
    """The names that give an existing folder when put in the blank of `template`."""
    before, _, after = str(template).partition(_BLANK)
    pattern = re.compile(f"{re.escape(before)}(.+){re.escape(after)}")
    folders = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}")  # noqa: PTH207
    matches = (pattern.fullmatch(folder) for folder in folders if Path(folder).is_dir())
    return sorted(match[1] for match in matches if match)
