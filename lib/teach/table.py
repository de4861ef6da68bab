"""CSV files as spreadsheets save them: any separator, titles above the header, empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lib.errors import CourseError
from lib.files import BYTE_ORDER_MARK, MB, read_text
from lib.teach.people import squash

MAX_BYTES = 20 * MB
MAX_ROWS = 20_000
_MAX_TITLE_ROWS = 20
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Row:
    line: int
    start: int  # Where it begins in the file's text.
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def id(self, column: int | None) -> str:
        """Without the `.0` that a whole number gains in a column of floats."""
        return re.sub(r"^(\d+)[.,]00?$", r"\1", self.cell(column))


@dataclass(frozen=True)
class Table:
    path: Path
    text: str
    separator: str
    header: Row
    rows: list[Row]

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles, whatever its case and punctuation."""
        found = [squash(title) for title in self.header.cells]
        for title in titles:
            if found.count(squash(title)) > 1:
                raise self.error(self.header, f"two columns are called {title!r}")
            if squash(title) in found:
                return found.index(squash(title))
        return None

    def error(self, row: Row, problem: str) -> CourseError:
        return CourseError(f"{self.path}, line {row.line}: {problem}.")

    def check_widths(self) -> None:
        width = max(index for index, title in enumerate(self.header.cells) if title) + 1
        for row in self.rows:
            if any(row.cells[len(self.header.cells) :]):
                raise self.error(
                    row,
                    f"there are more cells than the header's {width}. "
                    f"Put quotes round a value that holds {self.separator!r}",
                )

    def text_with(self, changes: Mapping[tuple[int, int], str]) -> str:
        """The file's text with new values at (row's start, column), and nothing else touched."""
        field = re.compile(rf'(?: *"(?:[^"]|"")*")?[^{re.escape(self.separator)}\r\n]*')
        pieces, copied = [], 0
        for (position, column), value in sorted(changes.items()):
            fields = _fields(self.text, position, field, self.separator)
            for _ in range(column):
                next(fields)
            old = next(fields)
            quote = '"' if self.separator in value or old[0].startswith('"') else ""
            pieces += [self.text[copied : old.start()], f"{quote}{value}{quote}"]
            copied = old.end()
        return "".join([*pieces, self.text[copied:]])


def _fields(
    text: str, position: int, field: re.Pattern[str], separator: str
) -> Iterator[re.Match[str]]:
    while match := field.match(text, position):
        yield match
        if not text.startswith(separator, match.end()):
            return
        position = match.end() + 1


def readings(path: Path) -> Iterator[Table]:
    """Each way to read the file, likeliest first. The caller knows the header when it sees it."""
    text = read_text(path, MAX_BYTES, save_as="CSV UTF-8")
    splits, problem = {}, None
    for separator in _SEPARATORS:
        if separator == "," or separator in text:
            try:
                splits[separator] = _rows(path, text, separator)
            except csv.Error as error:
                problem = problem or error
    for skipped in range(_MAX_TITLE_ROWS + 1):
        tables = [
            Table(path, text, separator, rows[skipped], _below(rows[skipped], rows[skipped + 1 :]))
            for separator, rows in splits.items()
            if len(rows) > skipped
        ]
        yield from sorted(tables, key=lambda table: -len(table.header.cells))
    if problem:
        raise CourseError(f"{path} could not be read as CSV: {problem}.")


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).replace("\N{NO-BREAK SPACE}", " ").strip()


def _below(header: Row, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.cells != header.cells]


def _rows(path: Path, text: str, separator: str) -> list[Row]:
    stream = io.StringIO(text, newline="")
    start = stream.seek(1 if text.startswith(BYTE_ORDER_MARK) else 0)
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            rows.append(Row(line, start, list(map(_tidy, cells))))
        if len(rows) > MAX_ROWS:
            raise CourseError(f"{path} has more than {MAX_ROWS:,} rows, which is the limit.")
        start, line = stream.tell(), reader.line_num + 1
    return rows
