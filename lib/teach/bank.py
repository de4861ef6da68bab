"""Read a lesson's `answers.py`: other right answers, and wrong ones with their diagnoses."""

import re
from dataclasses import dataclass
from pathlib import Path

from lib.errors import CourseError

FILE_NAME = "answers.py"
_HEADER = re.compile(r"# %% (right|wrong) (\w+)\n((?:#.*\n)*)")


@dataclass(frozen=True)
class Answer:
    exercise: str
    source: str  # What a student would have in the answer cell.
    diagnosis: str | None  # None for a right answer.
    line: int


def read_bank(folder: Path) -> list[Answer]:
    path = folder / FILE_NAME
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    starts = [match.start() for match in re.finditer(r"^# %%", text, re.MULTILINE)]
    answers = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        line = text.count("\n", 0, start) + 1
        header = _HEADER.match(text, start, end)
        if not header or (header[1] == "wrong" and not header[3]):
            raise CourseError(
                f"{path}, line {line}: an entry starts `# %% right NAME`, or `# %% wrong NAME` "
                "with its diagnosis on the comment lines below."
            )
        comment = " ".join(row.lstrip("# ") for row in header[3].splitlines())
        diagnosis = comment if header[1] == "wrong" else None
        answers.append(Answer(header[2], text[header.end() : end].strip(), diagnosis, line))
    return answers
