"""What every source of students and hand-ins is read into."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path, PurePosixPath

from lib.teach.archive import Member
from lib.teach.people import Person
from lib.teach.table import Row, Table


class Source(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    PLAIN = "plain"


@dataclass(frozen=True)
class Listing:
    """A student's row in a roster, gradebook or worksheet."""

    person: Person
    row: Row
    key: str = ""  # What the LMS's download calls them.
    handed_in: str = ""


@dataclass(frozen=True)
class Sheet:
    source: Source
    table: Table
    listings: list[Listing]


@dataclass(frozen=True)
class GradeColumn:
    index: int
    maximum: float
    decimal_mark: str

    @classmethod
    def read(cls, table: Table, index: int, row: Row, maximum: str) -> "GradeColumn":
        title = table.header.cell(index)
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", maximum):
            raise table.error(row, f"the maximum {maximum} of {title!r} can be read in two ways")
        number = re.fullmatch(r"(\d[\d.,\s]*?)(?:([.,])(\d+))?", maximum)
        value = float(re.sub(r"\D", "", number[1]) + "." + (number[3] or "0")) if number else 0
        if not number or not value:
            raise table.error(row, f"{title!r} needs a maximum above 0, and has {maximum!r}")
        return cls(index, value, number[2] or ("," if table.separator == ";" else "."))

    def written(self, grade: float) -> str:
        return f"{grade:.2f}".replace(".", self.decimal_mark)


@dataclass
class Delivery:
    """One student's part of a download."""

    key: str
    person: Person
    files: list[Member] = field(default_factory=list)
    superseded: list[Member] = field(default_factory=list)
    feedback_name: str = ""  # What the LMS needs the feedback file to be called.
    late: bool | None = None  # What the LMS says, if it says anything.
    serial: int = 0  # Grows with each upload, where the LMS numbers them.
    timestamp: Path | None = None  # nbgrader's record of the time, never a student's own file.

    def add(self, member: Member, name: str) -> None:
        self.files.append(replace(member, name=PurePosixPath(name)))


@dataclass
class Download:
    source: Source
    deliveries: list[Delivery]
    unplaced: list[tuple[Member, str]]  # With the reason.
