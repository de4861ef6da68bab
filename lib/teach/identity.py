"""Whose hand-in each folder of submitted/ is."""

from dataclasses import dataclass, replace

from lib.teach.course import Course
from lib.teach.lms.records import Source
from lib.teach.people import Person, Roster
from lib.teach.receipt import Receipt


@dataclass(frozen=True)
class Owner:
    person: Person  # As the roster has them, if it does.
    on_roster: bool
    receipt: Receipt | None


def owners(course: Course, lesson: str, roster: Roster) -> dict[str, Owner]:
    """By folder. It is worked out afresh, so that correcting the roster corrects every lesson."""
    receipts = {one: Receipt.read(course.submitted(one, lesson)) for one in course.students(lesson)}
    listed = roster.assign({one: _evidence(one, receipts[one], roster) for one in receipts})
    return {
        folder: Owner(
            listed.get(folder) or replace(receipt.person if receipt else Person(folder), id=folder),
            folder in listed,
            receipt,
        )
        for folder, receipt in receipts.items()
    }


def _evidence(folder: str, receipt: Receipt | None, roster: Roster) -> Person:
    if receipt and receipt.source is not Source.PLAIN:
        # A folder named by Canvas's number may match someone else's number on the roster.
        is_canvas_number = receipt.person.canvas_id == folder
        if is_canvas_number or not roster.with_id(folder):
            return receipt.person
    return Person(folder, "" if folder.isdigit() else folder)
