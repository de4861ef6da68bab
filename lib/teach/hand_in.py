"""One student's folder in submitted/: its files, its time, and whether it has changed."""

import hashlib
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from fnmatch import fnmatch
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from lib.engine.grading import excess
from lib.engine.result import Result
from lib.engine.scratch import Files
from lib.teach.course import Course

TIMESTAMP = Path("timestamp.txt")


def files(course: Course, lesson: str, student: str) -> Files:
    """Links are left out: one could point at a solution or a classmate's work."""
    ignored = [*course.directories.ignore, ".*", "__MACOSX"]

    def is_wanted(path: Path) -> bool:
        return not any(fnmatch(path.name, one) for one in ignored) and not path.is_symlink()

    root = course.submitted(student, lesson)
    found: Files = {}
    for folder, folders, names in os.walk(root) if not root.is_symlink() else ():
        folders[:] = [name for name in folders if is_wanted(Path(folder, name))]
        paths = (Path(folder, name) for name in names)
        found |= {
            path.relative_to(root): path for path in paths if is_wanted(path) and path.is_file()
        }
    return dict(sorted(found.items()))


def digest(found: Files, also: Iterable[str] = ()) -> str:
    total = hashlib.sha256("\0".join(also).encode())
    for name, path in found.items():
        with path.open("rb") as file:
            total.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:24]


def fingerprint(found: Files) -> str:
    return "too-large" if excess(found) else digest(found)


def is_current(course: Course, lesson: str, student: str, result: Result, checks: str) -> bool:
    """Whether `result` was made from the files in submitted/ and the checks as they are now."""
    return result.fingerprint.startswith(f"{fingerprint(files(course, lesson, student))}:{checks}:")


def handed_in_at(path: Path) -> datetime | None:
    """The time in a timestamp file: ISO 8601, or nbgrader's `2027-01-31 23:59:00 UTC`.

    With no zone it is in UTC, as in nbgrader. A zone that is not known raises ValueError.
    """
    text = path.read_text(encoding="utf-8-sig").strip()
    if not text:
        return None
    moment, _, zone = text.rpartition(" ")
    if zone[0].isalpha():
        try:
            return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone))
        except ZoneInfoNotFoundError:
            raise ValueError(f"the time zone {zone!r} is unknown or ambiguous") from None
    time = datetime.fromisoformat(moment + zone if zone[0] in "+-" else text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)
