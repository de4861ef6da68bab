"""What intake knows about a hand-in. It lies beside the files, so that both move as one."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from lib.errors import CourseError
from lib.files import write_text
from lib.teach.lms.records import Source
from lib.teach.people import Person

RECEIPT_FILE = ".receipt.json"


@dataclass(frozen=True)
class Receipt:
    source: Source
    key: str  # What the download called the student.
    person: Person
    feedback_name: str
    late: bool | None
    serial: int
    digest: str  # Of the files as they came, which the instructor may have mended since.

    def write(self, folder: Path) -> None:
        write_text(folder / RECEIPT_FILE, json.dumps(asdict(self), indent=1))

    @classmethod
    def read(cls, folder: Path) -> "Receipt | None":
        path = folder / RECEIPT_FILE
        if not path.is_file():
            return None
        try:
            data = json.loads(path.read_bytes())
            person = Person(**data["person"] | {"aliases": tuple(data["person"]["aliases"])})
            return cls(**data | {"source": Source(data["source"]), "person": person})
        except (ValueError, KeyError, TypeError):
            raise CourseError(f"{path} is damaged. Delete it and use --from again.") from None
