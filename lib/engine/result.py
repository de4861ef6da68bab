"""The one record of how a hand-in went. Every export, page and summary is made from it."""

import json
from dataclasses import asdict, dataclass, field
from enum import StrEnum


class Status(StrEnum):
    GRADED = "graded"
    REVIEW = "review"  # Scored, and a person should look.
    UNREADABLE = "unreadable"
    MISSING = "missing"
    ERROR = "error"  # The grader's own fault.


class Outcome(StrEnum):
    PASSED = "passed"
    PARTIAL = "partly right"
    FAILED = "not yet right"
    NOT_ATTEMPTED = "not attempted"
    STOPPED = "stopped"  # It ran out of time or memory, or ended the process.
    TO_MARK = "to mark"


@dataclass
class Score:
    """One cell that carries points."""

    notebook: str  # Its file name, without `.ipynb`.
    name: str  # nbgrader's grade id.
    outcome: Outcome
    points: float | None  # None until a person marks it.
    max_points: float
    by_hand: bool = False  # Whether a person marks it.
    # The student's text in each answer cell that this score is for, by grade id.
    answers: dict[str, str] = field(default_factory=dict)
    # Safe to show the student: made only of text that the course released or the grader wrote.
    diagnosis: str = ""
    # Whatever the run said. It can hold hidden checks, so it is for the instructor alone.
    detail: str = ""


@dataclass
class Result:
    status: Status
    scores: list[Score] = field(default_factory=list)  # Empty unless graded or review.
    repairs: list[str] = field(default_factory=list)  # Safe to show the student.
    concerns: list[str] = field(default_factory=list)  # Why it is not `graded`; instructor only.
    fingerprint: str = ""  # Of everything that this result depends on.

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Result":
        data = json.loads(text)
        scores = [Score(**one | {"outcome": Outcome(one["outcome"])}) for one in data["scores"]]
        return cls(**data | {"status": Status(data["status"]), "scores": scores})
