"""Reading a user's small files, and writing ones that are never left half-written."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lib.errors import CourseError

MB = 1_000_000
BYTE_ORDER_MARK = "\ufeff"


def read_text(path: Path, max_bytes: int, save_as: str = "UTF-8") -> str:
    """The exact text, with its line endings and any byte-order mark."""
    try:
        if path.stat().st_size > max_bytes:
            raise CourseError(f"{path} is larger than {max_bytes // MB} MB, which is the limit.")
        return path.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it again as {save_as}.") from None
    except OSError as error:
        raise CourseError(f"{path} could not be read: {error.strerror}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block succeeds."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CourseError(f"{path} could not be written: {error.strerror}.") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_bytes(text.encode("utf-8", errors="replace"))
