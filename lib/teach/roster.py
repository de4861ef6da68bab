"""roster.csv, and any other file that lists the class."""

import re
from pathlib import Path

from lib.errors import CourseError
from lib.teach.course import Course
from lib.teach.lms import canvas, moodle, plain
from lib.teach.lms.records import Listing, Sheet
from lib.teach.people import Roster, fits_a_folder, id_key, squash
from lib.teach.table import readings

ROSTER_FILE = "roster.csv"
_REFORMATTED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+|\d{1,3}([,.\s]\d{3})+", re.IGNORECASE)


def roster_sheet(course: Course) -> Sheet | None:
    path = course.root / ROSTER_FILE
    return read_sheet(path) if path.exists() else None


def people_in(sheet: Sheet | None) -> Roster:
    return Roster(dict.fromkeys(listing.person for listing in sheet.listings) if sheet else ())


def read_sheet(path: Path) -> Sheet:
    """A Canvas gradebook, a Moodle worksheet or a plain class list, whichever it is."""
    for table in readings(path):
        sheet = canvas.read_sheet(table) or moodle.read_sheet(table) or plain.read_sheet(table)
        if sheet:
            table.check_widths()
            _check_ids(sheet)
            return sheet
    raise CourseError(
        f"{path} is not a Canvas gradebook or a Moodle worksheet, and has no column called "
        f"{', '.join(plain.ID_TITLES)} or email."
    )


def _check_ids(sheet: Sheet) -> None:
    table = sheet.table
    if not sheet.listings:
        raise table.error(table.header, "no students follow this header")
    seen: dict[str, Listing] = {}
    for listing in sheet.listings:
        person, row = listing.person, listing.row
        if not person.id:
            raise table.error(row, f"{person.name or 'this row'} has no id")
        if squash(person.id) in ("", "total"):
            raise table.error(row, f"{person.id!r} is not a student. Delete this row")
        if _REFORMATTED_NUMBER.fullmatch(person.id):
            raise table.error(
                row, f"a spreadsheet has turned an id into {person.id}. Format that column as text"
            )
        if any("\n" in text or "\r" in text for text in (person.id, person.name, person.email)):
            raise table.error(
                row, "an id or name runs over several lines. Look for a quote left open"
            )
        if not fits_a_folder(person.id):
            raise table.error(row, f"the id {person.id!r} cannot be the name of a folder")
        first = seen.setdefault(id_key(person.id), listing)
        if first.person != person:
            raise table.error(row, f"the id {person.id} is also on line {first.row.line}")
