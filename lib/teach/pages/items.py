"""One student's work on each exercise, holding only what is safe to show them."""

from dataclasses import dataclass

from lib.engine.result import Outcome, Score
from lib.teach.gradebook import CellKey
from lib.teach.pages.outline import Exercise
from lib.teach.standings import Standing

_WITHOUT_A_DIAGNOSIS = {
    Outcome.NOT_ATTEMPTED: "This was not attempted.",
    Outcome.STOPPED: "This ran out of time or memory, or stopped Python.",
    Outcome.PARTIAL: "This passed some of its checks.",
    Outcome.FAILED: "This did not pass its checks.",
}


@dataclass(frozen=True)
class Item:
    exercise: Exercise
    points: float | None  # None until it is marked.
    max_points: float
    answers: list[tuple[str, bool]]  # Each text, and whether it is code.
    diagnoses: list[str]
    comments: list[str]
    attempted: bool
    adjusted: bool  # Whether a marker changed an automatic score.

    @property
    def lost_points(self) -> bool:
        return self.points is not None and round(self.max_points - self.points, 6) > 0

    @property
    def tone(self) -> str:
        if self.points is None:
            return "open"
        return ("part" if self.points > 0 else "none") if self.lost_points else "full"


def items(standing: Standing, exercises: list[Exercise]) -> list[Item]:
    """Empty for work with no score."""
    if standing.result is None or standing.points is None:
        return []
    scores = {(score.notebook, score.name): score for score in standing.result.scores}
    texts = {
        (score.notebook, name): text
        for score in scores.values()
        for name, text in score.answers.items()
    }
    return [
        _item(standing, exercise, {key: scores[key] for key in exercise.scored}, texts)
        for exercise in exercises
    ]


def _item(
    standing: Standing, exercise: Exercise, scores: dict[CellKey, Score], texts: dict[CellKey, str]
) -> Item:
    marks = {key: standing.marks[key] for key in scores}
    given = {key: mark for key, mark in marks.items() if mark is not None}
    short = [scores[key] for key, mark in given.items() if mark < scores[key].max_points]
    diagnoses = (one.diagnosis or _WITHOUT_A_DIAGNOSIS.get(one.outcome, "") for one in short)
    cells = {(exercise.notebook, name): is_code for name, is_code in exercise.answers.items()}
    return Item(
        exercise,
        points=sum(given.values()) if given == marks else None,
        max_points=sum(score.max_points for score in scores.values()),
        answers=[(texts[key], is_code) for key, is_code in cells.items() if texts.get(key)],
        diagnoses=list(dict.fromkeys(filter(None, diagnoses))),
        comments=[standing.comments[key] for key in cells | scores if key in standing.comments],
        attempted=any(score.outcome is not Outcome.NOT_ATTEMPTED for score in scores.values()),
        adjusted=not exercise.by_hand and any(marks[key] != scores[key].points for key in marks),
    )
