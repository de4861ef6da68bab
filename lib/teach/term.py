"""term.toml: due dates, extensions and the late policy."""

import math
import tomllib
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo
from typing import Any

from lib.errors import CourseError, choose
from lib.files import BYTE_ORDER_MARK, MB, read_text
from lib.teach.course import Course
from lib.teach.people import Person, Roster
from lib.teach.times import between, moment, zone_named

TERM_FILE = "term.toml"
_LATE_LIMITS = {"grace_minutes": 60 * 24 * 365, "percent_per_day": 100}

TimesByStudent = dict[str, datetime]


@dataclass(frozen=True)
class Term:
    zone: tzinfo | None = None
    grace_minutes: float = 0
    percent_per_day: float = 0
    due: dict[str, datetime] = field(default_factory=dict)
    extensions: dict[str, TimesByStudent] = field(default_factory=dict)
    handed_in: dict[str, TimesByStudent] = field(default_factory=dict)

    def days_late(self, deadline: datetime, handed_in: datetime) -> int:
        """Each 24 hours begun since the deadline, or none within the grace period."""
        delay = between(deadline, handed_in)
        is_late = delay > timedelta(minutes=self.grace_minutes)
        return math.ceil(delay / timedelta(days=1)) if is_late else 0

    def penalty(self, days_late: int, points: float, max_points: float) -> float:
        return min(max(points, 0), max_points * days_late * self.percent_per_day / 100)

    def times_for(self, table: str, lesson: str, students: Roster) -> dict[Person, datetime]:
        """A lesson's `extensions` or `handed_in`, with each entry tied to one student."""
        times = {}
        for typed, time in getattr(self, table).get(lesson, {}).items():
            entry, found = f"{table}.{lesson}.{typed}", students.called(typed)
            if not found:
                raise _error(entry, "nobody on the roster or among the hand-ins is called that")
            if len(found) > 1:
                choices = " or ".join(one.label for one in found)
                raise _error(entry, f"this could be {choices}. Use the id")
            if found[0] in times:
                raise _error(entry, f"{found[0].label} has two entries")
            times[found[0]] = time
        return times


def read_term(course: Course) -> Term:
    path = course.root / TERM_FILE
    if not path.exists():
        return Term()
    try:
        settings = tomllib.loads(read_text(path, MB).removeprefix(BYTE_ORDER_MARK))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CourseError(
            f'{TERM_FILE}: {error}. Times and names go in quotes: "2027-01-15 23:59".'
        ) from None
    _only(settings, ["timezone", "late", "due", "extensions", "handed_in"])
    try:
        zone = zone_named(str(settings["timezone"])) if "timezone" in settings else None
    except ValueError as error:
        raise _error("timezone", str(error)) from None
    lessons = course.lessons()

    def by_student(table: str) -> dict[str, TimesByStudent]:
        return {
            lesson: {
                student: _time(f"{table}.{lesson}.{student}", value, zone)
                for student, value in _table(f"{table}.{lesson}", entries).items()
            }
            for lesson, entries in _by_lesson(settings, table, lessons).items()
        }

    due = _by_lesson(settings, "due", lessons)
    term = Term(
        zone=zone,
        due={lesson: _time(f"due.{lesson}", value, zone) for lesson, value in due.items()},
        extensions=by_student("extensions"),
        handed_in=by_student("handed_in"),
        **_late_policy(_table("late", settings.get("late", {}))),
    )
    _check_extensions(term)
    return term


def _late_policy(late: dict[str, Any]) -> dict[str, float]:
    _only(late, list(_LATE_LIMITS), within="late.")
    for name, value in late.items():
        if type(value) not in (int, float) or not 0 <= value <= _LATE_LIMITS[name]:
            raise _error(
                f"late.{name}", f"{value!r} is not a number from 0 to {_LATE_LIMITS[name]}"
            )
    return late


def _check_extensions(term: Term) -> None:
    for lesson, extensions in term.extensions.items():
        for student, time in extensions.items():
            entry = f"extensions.{lesson}.{student}"
            if lesson not in term.due:
                raise _error(entry, f"{lesson} has no date under [due]")
            if time < term.due[lesson]:
                raise _error(entry, "this is earlier than the due date")


def _by_lesson(settings: dict[str, Any], table: str, lessons: list[str]) -> dict[str, Any]:
    found = {}
    for typed, value in _table(table, settings.get(table, {})).items():
        try:
            lesson = choose(typed, lessons)
        except CourseError as error:
            raise _error(f"{table}.{typed}", str(error).rstrip(".")) from None
        if lesson in found:
            raise _error(f"{table}.{typed}", f"{lesson} has two entries")
        found[lesson] = value
    return found


def _time(entry: str, value: Any, zone: tzinfo | None) -> datetime:
    if isinstance(value, dict):
        raise _error(entry, "this should be a time. Put quotes round a name that holds a dot")
    try:
        return moment(str(value), zone)
    except ValueError as error:
        raise _error(entry, str(error)) from None


def _table(entry: str, value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _error(entry, f"this should be a table that starts with the line [{entry}]")
    return value


def _only(table: dict[str, Any], known: list[str], within: str = "") -> None:
    for name in table:
        if name not in known:
            raise _error(within + name, f"there is no such setting. Choose from {', '.join(known)}")


def _error(entry: str, problem: str) -> CourseError:
    return CourseError(f"{TERM_FILE}, {entry}: {problem}.")
