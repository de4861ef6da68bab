"""Where each student stands on a lesson now: the grader's result, the marker's work, lateness."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from lib.engine.cells import Role, grade_id, max_points, role
from lib.engine.result import Result, Status
from lib.errors import CourseError
from lib.teach import gradebook
from lib.teach.assignment import checks_fingerprint, fingerprint, prepare
from lib.teach.course import Course
from lib.teach.gradebook import CellKey, Entry
from lib.teach.hand_in import is_current
from lib.teach.identity import Owner, owners
from lib.teach.people import Person, Roster
from lib.teach.receipt import Receipt
from lib.teach.release import read_source, versions
from lib.teach.roster import people_in, roster_sheet
from lib.teach.term import Term, read_term
from lib.teach.words import counted


class Pending(StrEnum):
    UNGRADED = "ungraded"  # Never graded, or changed since.


@dataclass(frozen=True)
class Lateness:
    handed_in: datetime | None = None
    deadline: datetime | None = None
    days: int | None = 0  # None where it may be late and there is no time to tell by.
    penalty: float = 0
    lms_says_late: bool = False


@dataclass(frozen=True)
class Standing:
    student: str  # The folder's name and the gradebook's id.
    person: Person  # Its `id` is the one that lasts the term.
    status: Status | Pending
    max_points: float
    result: Result | None = None  # None unless it is of the files that are there now.
    marks: dict[CellKey, float | None] = field(default_factory=dict)
    comments: dict[CellKey, str] = field(default_factory=dict)
    late: Lateness = Lateness()
    receipt: Receipt | None = None
    off_roster: bool = False

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def points(self) -> float | None:
        """Earned so far, before any penalty. None for work with no score."""
        return sum(mark or 0 for mark in self.marks.values()) if self.marks else None

    @property
    def score(self) -> float | None:
        return None if self.points is None else self.points - self.late.penalty

    @property
    def to_mark(self) -> int:
        return sum(mark is None for mark in self.marks.values())

    @property
    def unfinished(self) -> str:
        """Why this is not a final grade, for the instructor. Empty if it is one."""
        if self.status is Status.GRADED:
            return f"{counted(self.to_mark, 'answer')} to mark" if self.to_mark else ""
        if self.status is Pending.UNGRADED:
            return "not graded as it is now: run `course grade`"
        return ": ".join([self.status, *(self.result.concerns[:1] if self.result else [])])

    @property
    def doubts(self) -> list[str]:
        """What the instructor should know, though it does not hold the grade back."""
        doubts = ["not on the roster"] if self.off_roster else []
        if self.late.days is None and self.points is not None:
            lms = "the LMS calls it late, but " if self.late.lms_says_late else ""
            doubts.append(f"{lms}it has no hand-in time, so no late penalty was taken")
        return doubts


def standings(course: Course, lesson: str) -> list[Standing]:
    """Everyone who handed in this lesson or is on the roster, in order of id."""
    roster, term = people_in(roster_sheet(course)), read_term(course)
    present = owners(course, lesson, roster)
    entries, worth = gradebook.entries(course, lesson), _worth(course, lesson)
    names, checks = gradebook.student_names(course), checks_fingerprint(course, lesson)
    plugin_penalties = {} if lesson in term.due else gradebook.late_penalties(course, lesson)
    everyone = Roster(dict.fromkeys([*roster.people, *(one.person for one in present.values())]))
    extensions = term.times_for("extensions", lesson, everyone)
    stated_times = term.times_for("handed_in", lesson, everyone)

    found = []
    for student, owner in present.items():
        entry, person = entries.get(student), owner.person
        standing = _as_marked(course, lesson, student, owner, entry, worth, checks)
        time = stated_times.get(person) or (entry.handed_in if entry and standing.result else None)
        late = _lateness(standing, term, time, term.due.get(lesson), extensions.get(person))
        if student in plugin_penalties and standing.points is not None:
            late = replace(late, penalty=min(plugin_penalties[student], standing.points))
        known_as = "" if owner.on_roster else names.get(student)
        named = replace(person, name=known_as or person.name)
        off_roster = bool(roster) and not owner.on_roster
        found.append(replace(standing, person=named, late=late, off_roster=off_roster))
    handed_in = {owner.person for owner in present.values()}
    found += [
        Standing(person.id, person, Status.MISSING, sum(worth.values()))
        for person in roster.people
        if person not in handed_in
    ]
    return sorted(found, key=lambda standing: standing.person.id)


def graded_standings(course: Course, lesson: str) -> list[Standing]:
    """The standings, for a command that has nothing to work on until some work is graded."""
    everyone = standings(course, lesson)
    if not any(standing.result for standing in everyone):
        raise CourseError(f"Nothing in {lesson} is graded as it is now. Run `course grade` first.")
    return everyone


def regrade_advice(course: Course, lesson: str, everyone: list[Standing]) -> str:
    """A warning if lib, or the lesson apart from its checks, has changed since grading."""
    assignment = prepare(course, lesson, versions(course, lesson), all_cells=False)
    stamps = tuple(fingerprint(replace(assignment, all_cells=way)) for way in (False, True))
    if all(one.result.fingerprint.endswith(stamps) for one in everyone if one.result):
        return ""
    return f"{lesson} or lib has changed since grading. Run `course grade {lesson}` to apply that."


def cautions(course: Course, lesson: str, everyone: list[Standing]) -> list[str]:
    """What to tell the instructor whenever these grades go out."""
    doubts = [f"{one.person.label}: {doubt}" for one in everyone for doubt in one.doubts]
    return list(filter(None, [*doubts, regrade_advice(course, lesson, everyone)]))


def _worth(course: Course, lesson: str) -> dict[CellKey, float]:
    return {
        (path.stem, grade_id(cell)): max_points(cell)
        for path in course.notebooks(lesson)
        for cell in read_source(path).cells
        if role(cell) in (Role.TEST, Role.WRITTEN, Role.TASK)
    }


def _as_marked(
    course: Course,
    lesson: str,
    student: str,
    owner: Owner,
    entry: Entry | None,
    worth: dict[CellKey, float],
    checks: str,
) -> Standing:
    total = sum(worth.values())
    ungraded = Standing(student, owner.person, Pending.UNGRADED, total, receipt=owner.receipt)
    result = course.result(student, lesson)
    if result is None or not is_current(course, lesson, student, result, checks):
        return ungraded
    if result.status not in (Status.GRADED, Status.REVIEW):
        return replace(ungraded, status=result.status, result=result)
    scored = {(score.notebook, score.name): score.max_points for score in result.scores}
    if entry is None or scored != worth or not worth.keys() <= entry.marks.keys():
        return ungraded
    return replace(
        ungraded,
        status=Status.REVIEW if entry.flagged else Status.GRADED,
        result=result,
        marks={key: entry.marks[key].points for key in worth},
        comments=entry.comments,
    )


def _lateness(
    standing: Standing,
    term: Term,
    time: datetime | None,
    due: datetime | None,
    extension: datetime | None,
) -> Lateness:
    deadline = extension or due
    verdict = standing.receipt.late if standing.receipt else None
    if time is None:
        in_doubt = verdict or (verdict is None and deadline and term.percent_per_day)
        return Lateness(None, deadline, None if in_doubt else 0, lms_says_late=bool(verdict))
    zone = term.zone or (deadline or time).tzinfo
    if deadline is None:
        return Lateness(time.astimezone(zone))
    days = term.days_late(deadline, time)
    penalty = term.penalty(days, standing.points or 0, standing.max_points)
    return Lateness(time.astimezone(zone), deadline.astimezone(zone), days, penalty)
