"""Moodle: its download of submissions, and its grading worksheet."""

import re

from lib.teach.archive import Member
from lib.teach.lms.records import Delivery, Download, GradeColumn, Listing, Sheet, Source
from lib.teach.people import Person, id_from, same_name, squash
from lib.teach.table import Table

_FILE_NAME = re.compile(
    r"(?:[^/]*/)*?(?P<prefix>(?P<name>[^/]*?)_(?P<participant>\d+)_assignsubmission_)"
    r"[a-z]+(?P<joint>_?/|_)(?P<file>.+)"
)
_IDENTIFIER = re.compile(r"(?P<word>\D+)(?P<participant>\d+)")
_NUMBER = re.compile(r"\d[\d.,]*")
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
_TIME_OF_DAY = re.compile(r"\d:\d\d")
_COLUMNS_AFTER_MAXIMUM = 3  # Whether the grade can be changed, and two dates.


def read_download(members: list[Member]) -> Download | None:
    """The download by student, or None if these are not Moodle's file names."""
    deliveries: dict[str, Delivery] = {}
    unplaced = []
    for member in members:
        parts = _FILE_NAME.fullmatch(str(member.name))
        if not parts:
            unplaced.append((member, "its name is not in Moodle's form"))
            continue
        key, name = parts["participant"], parts["name"]
        feedback_name = f"{parts['prefix']}file{parts['joint']}feedback.html"
        new = Delivery(key, Person(id_from(name), name), feedback_name=feedback_name)
        deliveries.setdefault(key, new).add(member, parts["file"])
    return Download(Source.MOODLE, list(deliveries.values()), unplaced) if deliveries else None


def describes(listing: Listing, name: str) -> bool:
    """Whether a row has the name in a download. A group's number can equal a participant's."""
    listed = listing.person.name
    return same_name(listed, name) or squash(listed) in squash(name)


def read_sheet(table: Table) -> Sheet | None:
    maximum, identifier = _maximum_column(table), table.column("Identifier") or 0
    is_english = None not in (table.column("Identifier"), table.column("Grade can be changed"))
    if maximum is None and not is_english:
        return None
    name, email = table.column("Full name"), _column_of(table, _EMAIL, range(maximum or 0))
    handed_in = table.column("Last modified (submission)")
    if is_english:
        email = table.column("Email address")
    elif maximum is not None:
        # Blind marking leaves out the name, and the status then takes its place.
        names = {row.cell(1) for row in table.rows}
        name = 1 if email is not None or len(names) > len(table.rows) / 2 else None
        dates = range(maximum + 1, len(table.header.cells))
        handed_in = _column_of(table, _TIME_OF_DAY, dates)
    aliases = [table.column(title) for title in ("Username", "ID number")]
    listings = []
    for row in table.rows:
        parts = _IDENTIFIER.fullmatch(row.cell(identifier))
        if not parts:
            raise table.error(row, f"{row.cell(identifier)!r} is not a participant's identifier")
        address, others = row.cell(email).lower(), tuple(filter(None, map(row.id, aliases)))
        made_up = f"{id_from(row.cell(name) or parts['word'])}-{parts['participant']}"
        student_id = address or next(iter(others), made_up)
        person = Person(student_id, row.cell(name), address, aliases=others)
        listings.append(Listing(person, row, parts["participant"], row.cell(handed_in)))
    return Sheet(Source.MOODLE, table, listings)


def grade_column(table: Table) -> GradeColumn:
    maximum = _maximum_column(table)
    if maximum is None:
        raise table.error(table.header, "there is no maximum grade. Grade by points, not a scale")
    grade, row = table.column("Grade"), table.rows[0]
    return GradeColumn.read(table, maximum - 1 if grade is None else grade, row, row.cell(maximum))


def _maximum_column(table: Table) -> int | None:
    if table.column("Identifier") is not None:
        return table.column("Maximum Grade")
    # Headers are translated, so go by shape: "<word><number>" first, later one number throughout.
    identifiers = [_IDENTIFIER.fullmatch(row.cell(0)) for row in table.rows]
    words = {parts and parts["word"] for parts in identifiers}
    is_header = not _IDENTIFIER.fullmatch(table.header.cell(0))
    if not is_header or len(words) != 1 or None in words:
        return None
    for index in reversed(range(3, len(table.header.cells) - _COLUMNS_AFTER_MAXIMUM)):
        values = {row.cell(index) for row in table.rows}
        if len(values) == 1 and _NUMBER.fullmatch(values.pop()):
            return index
    return None


def _column_of(table: Table, pattern: re.Pattern[str], among: range) -> int | None:
    found = (index for index in among if any(pattern.search(row.cell(index)) for row in table.rows))
    return next(found, None)
