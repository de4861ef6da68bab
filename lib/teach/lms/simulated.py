"""A simulated class, and the files that Canvas and Moodle would give for it."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lib.files import BYTE_ORDER_MARK, write_text


@dataclass(frozen=True)
class Student:
    number: int
    first: str
    last: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        return f"s{self.number}@example.edu"

    def canvas_file(self, attachment: int, name: str, *, late: bool = False) -> str:
        letters = "".join(filter(str.isalnum, f"{self.last}{self.first}".lower()))
        return f"{letters}{'_LATE' * late}_{self.number}_{attachment}_{name}"

    def moodle_file(self, week: int, name: str) -> str:
        return f"{self.name}_{self.participant(week)}_assignsubmission_file/{name}"

    def participant(self, week: int) -> int:
        return week * 100_000 + self.number


def write_zip(path: Path, files: Mapping[str, str | bytes]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def canvas_gradebook(path: Path, students: Iterable[Student], maxima: Mapping[str, float]) -> Path:
    """`maxima` gives the points possible under each assignment's title."""
    titles = [f"{title} ({number})" for number, title in enumerate(maxima, start=501)]
    possible = [f"{maximum:.2f}" for maximum in maxima.values()]
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Current Score"],
        ["", "", "", "", "", *["Manual Posting"] * len(titles), ""],
        ["    Points Possible", "", "", "", "", *possible, "(read only)"],
    ]
    for one in students:
        who = [f"{one.last}, {one.first}", str(one.number), f"S{one.number}", one.email, "A"]
        rows.append([*who, *[""] * len(titles), ""])
    return _write_csv(path, rows)


def moodle_worksheet(path: Path, week: int, times: Mapping[Student, str]) -> Path:
    """`times` says when each student handed in, in Moodle's words, or `-` if they did not."""
    titles = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    rows = [titles.split(",")]
    for one, time in times.items():
        status = "No submission" if time == "-" else "Submitted for grading"
        who = [f"Participant {one.participant(week)}", one.name, one.email]
        rows.append([*who, status, "", "100.00", "Yes", time, "-", ""])
    return _write_csv(path, rows)


def _write_csv(path: Path, rows: list[list[str]]) -> Path:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    write_text(path, BYTE_ORDER_MARK + text.getvalue())
    return path
