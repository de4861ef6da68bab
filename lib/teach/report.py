"""One page that says what to reteach, and who needs attention."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from lib.engine.result import Status
from lib.files import write_text
from lib.teach.course import Course
from lib.teach.intake import unplaced_folder
from lib.teach.pages.items import Item, items
from lib.teach.pages.outline import Exercise, outline
from lib.teach.pages.render import render
from lib.teach.people import Person
from lib.teach.standings import Pending, Standing, graded_standings, regrade_advice
from lib.teach.words import counted, number

SECURE = 0.7  # An exercise is worth reteaching if fewer than this share pass it.
SHARED_MISTAKE = 0.15  # Or if this share make one and the same mistake.
NEARLY_NOBODY = 0.2
ENOUGH_TO_JUDGE = 5
LOW_SCORE = 0.5
_MOST_TO_RETEACH = 3
_MOST_MISTAKES = 10
_BINS = 10


@dataclass
class Tally:
    """How the class did on one exercise."""

    exercise: Exercise
    max_points: float = 0
    scored: int = 0
    passed: int = 0
    blank: int = 0
    to_mark: int = 0
    points: float = 0
    mistakes: Counter[str] = field(default_factory=Counter)

    def add(self, item: Item) -> None:
        self.max_points = item.max_points
        self.blank += not item.attempted
        if item.points is None:
            self.to_mark += 1
            return
        self.points += item.points
        self.scored += 1
        self.passed += not item.lost_points
        if item.attempted:
            self.mistakes.update(item.diagnoses)

    @property
    def is_known(self) -> bool:
        # Blank answers get their 0 at once, so early in marking they would be the whole sample.
        return self.scored > self.to_mark

    @property
    def rate(self) -> float:
        return self.passed / self.scored

    @property
    def is_weak(self) -> bool:
        commonest = max(self.mistakes.values(), default=0)
        return self.rate < SECURE or commonest >= max(2, SHARED_MISTAKE * self.scored)

    @property
    def nearly_all_fail(self) -> bool:
        return self.scored >= ENOUGH_TO_JUDGE and self.rate <= NEARLY_NOBODY

    @property
    def tone(self) -> str:
        return "none" if self.rate <= NEARLY_NOBODY else "part" if self.is_weak else "full"


@dataclass(frozen=True)
class Spread:
    maximum: float
    partial: bool  # Whether the answers that a person marks are left out.
    totals: dict[str, float]

    @property
    def counts(self) -> list[int]:
        tenths = (int(round(total / self.maximum * _BINS, 6)) for total in self.totals.values())
        bins = Counter(min(max(tenth, 0), _BINS - 1) for tenth in tenths)
        return [bins[index] for index in range(_BINS)]

    @property
    def figures(self) -> dict[str, float]:
        totals = list(self.totals.values())
        middle = {"median": statistics.median(totals), "mean": round(statistics.mean(totals), 1)}
        return {"lowest": min(totals), "highest": max(totals), **middle}


@dataclass(frozen=True)
class Concern:
    person: Person
    kind: str
    tone: str
    reasons: list[str]


def write_report(course: Course, lesson: str) -> Path:
    everyone, contents = graded_standings(course, lesson), outline(course, lesson)
    work = {one.student: found for one in everyone if (found := items(one, contents.exercises))}
    tallies = [Tally(exercise) for exercise in contents.exercises]
    for own in work.values():
        for tally, item in zip(tallies, own, strict=True):
            tally.add(item)
    spread = _spread(work)
    mistakes = [
        (students, tally.exercise, diagnosis)
        for tally in tallies
        for diagnosis, students in tally.mistakes.items()
    ]
    concerns = filter(None, (_concern(one, spread) for one in everyone))
    strays = unplaced_folder(course, lesson)
    page = render(
        "report.html",
        title=contents.title,
        lesson=lesson,
        advice=regrade_advice(course, lesson, everyone),
        class_size=len(everyone),
        handed_in=sum(one.status is not Status.MISSING for one in everyone),
        to_mark=sum(one.to_mark for one in everyone),
        spread=spread,
        tallies=tallies,
        reteach=_to_reteach(tallies),
        secure=SECURE,
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[0])[:_MOST_MISTAKES],
        attention=sorted(concerns, key=lambda one: (one.tone, one.kind)),
        unplaced=sorted(one.relative_to(strays) for one in strays.rglob("*") if one.is_file()),
    )
    target = course.root / "reports" / f"{lesson}.html"
    write_text(target, page)
    return target


def _spread(work: dict[str, list[Item]]) -> Spread | None:
    partial = any(item.points is None for own in work.values() for item in own)
    counting = {
        student: [item for item in own if not (partial and item.exercise.by_hand)]
        for student, own in work.items()
    }
    maximum = sum(item.max_points for item in next(iter(counting.values()), []))
    totals = {student: sum(item.points or 0 for item in own) for student, own in counting.items()}
    return Spread(maximum, partial, totals) if maximum else None


def _to_reteach(tallies: list[Tally]) -> list[Tally]:
    weak = [tally for tally in tallies if tally.is_known and tally.is_weak]
    weak.sort(key=lambda tally: tally.rate)
    return [one for rank, one in enumerate(weak) if rank < _MOST_TO_RETEACH or one.nearly_all_fail]


def _concern(standing: Standing, spread: Spread | None) -> Concern | None:
    person, status = standing.person, standing.status
    doubts = [f"{doubt[0].upper()}{doubt[1:]}." for doubt in standing.doubts]
    if status is Status.MISSING:
        return Concern(person, status, "open", ["Nothing was handed in."])
    if status is Pending.UNGRADED:
        return Concern(person, status, "none", ["Run `course grade` again.", *doubts])
    if status is not Status.GRADED:
        reasons = standing.result.concerns if standing.result else []
        return Concern(person, status, "none", [*(reasons or ["A marker flagged it."]), *doubts])
    if spread and (total := spread.totals[standing.student]) < LOW_SCORE * spread.maximum:
        earned = f"Earned {number(total)} of {counted(spread.maximum, 'point')}."
        return Concern(person, "low score", "part", [earned, *doubts])
    return Concern(person, "check", "said", doubts) if doubts else None
