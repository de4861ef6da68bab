"""Put final grades in the file that an LMS gave the instructor, and change nothing else."""

from collections.abc import Iterator
from pathlib import Path

from lib.errors import CourseError
from lib.files import write_text
from lib.teach.course import Course
from lib.teach.export import handed_in_lessons
from lib.teach.identity import owners
from lib.teach.lms import canvas, moodle
from lib.teach.lms.records import GradeColumn, Listing, Sheet, Source
from lib.teach.people import Roster
from lib.teach.receipt import Receipt
from lib.teach.roster import ROSTER_FILE, people_in, read_sheet
from lib.teach.standings import Standing, cautions, standings
from lib.teach.words import counted, listed, number

_EXCUSED = ("ex", "excused")

Changes = dict[tuple[int, int], str]


def fill_sheet(
    course: Course, lessons: list[str], original: Path, target: Path, column: str | None = None
) -> list[str]:
    """Write the filled copy, and return what to tell the instructor."""
    if target.suffix.lower() != ".csv" or target.resolve() == (course.root / ROSTER_FILE).resolve():
        raise CourseError(f"--to should name a .csv file other than {ROSTER_FILE}.")
    if column and len(lessons) != 1:
        raise CourseError("--column needs one --lesson to go with it.")
    sheet = read_sheet(original)
    lines: list[str] = []
    if sheet.source is Source.CANVAS:
        columns = _canvas_columns(course, sheet, lessons, column, lines)
    elif sheet.source is Source.MOODLE:
        columns = {_moodle_lesson(course, sheet, lessons): moodle.grade_column(sheet.table)}
    else:
        raise CourseError(f"{original} is not a Canvas gradebook or a Moodle grading worksheet.")
    changes: Changes = {}
    for lesson, grades in columns.items():
        lines += _fill(course, lesson, sheet, grades, changes)
    write_text(target, sheet.table.text_with(changes))
    return [*lines, f"Wrote {target}, to upload to {sheet.source}."]


def _canvas_columns(
    course: Course, sheet: Sheet, lessons: list[str], title: str | None, lines: list[str]
) -> dict[str, GradeColumn]:
    table, columns, absent = sheet.table, {}, []
    advice = (
        "Name one with --lesson LESSON --column TITLE. Its assignments are: "
        f"{', '.join(canvas.assignment_titles(table)) or 'none'}."
    )
    for lesson in lessons or handed_in_lessons(course):
        found = canvas.assignment_columns(table, title or lesson)
        if len(found) > 1 or (lessons and not found):
            how_many = "more than one column" if found else "no column"
            raise CourseError(f"{table.path} has {how_many} for {title or lesson}. {advice}")
        if found:
            columns[lesson] = canvas.grade_column(table, found[0])
        else:
            absent.append(lesson)
    if not columns:
        raise CourseError(f"{table.path} has no column for {', '.join(absent)}. {advice}")
    if len({column.index for column in columns.values()}) < len(columns):
        raise CourseError(f"Two lessons match one column of {table.path}. {advice}")
    lines += listed("Left out, because no column has its name (see --column)", absent)
    return columns


def _moodle_lesson(course: Course, sheet: Sheet, asked: list[str]) -> str:
    """The lesson that a worksheet is for. Its participants' numbers give it away."""
    listings = {listing.key: listing for listing in sheet.listings}
    from_moodle, fitting = [], []
    for lesson in handed_in_lessons(course):
        receipts = [owner.receipt for owner in owners(course, lesson, Roster()).values()]
        theirs = [one for one in receipts if one and one.source is Source.MOODLE]
        if theirs:
            from_moodle.append(lesson)
        if any(_listing_for(one, sheet, listings) for one in theirs):
            fitting.append(lesson)
    candidates = asked or fitting
    if len(candidates) != 1:
        raise CourseError(f"{sheet.table.path} is for one lesson. Say which with --lesson.")
    if candidates[0] not in fitting and (fitting or candidates[0] in from_moodle):
        belongs = f"It is the worksheet of {fitting[0]}" if fitting else "Its participants differ"
        raise CourseError(f"{sheet.table.path} does not go with {candidates[0]}. {belongs}.")
    return candidates[0]


def _listing_for(
    receipt: Receipt | None, sheet: Sheet, listings: dict[str, Listing]
) -> Listing | None:
    if not receipt or receipt.source is not sheet.source or receipt.key not in listings:
        return None
    listing = listings[receipt.key]
    is_them = sheet.source is Source.CANVAS or listing.person == receipt.person
    return listing if is_them or moodle.describes(listing, receipt.person.name) else None


def _with_rows(sheet: Sheet, everyone: list[Standing]) -> Iterator[tuple[Standing, Listing | None]]:
    """Go by the LMS's own number where the hand-in came with one, and otherwise by identity."""
    by_key = {listing.key: listing for listing in sheet.listings}
    rows = {one.student: _listing_for(one.receipt, sheet, by_key) for one in everyone}
    taken = {listing.key for listing in rows.values() if listing}
    by_person = {one.person: one for one in sheet.listings if one.key not in taken}
    from_elsewhere = {
        one.student: one.person
        for one in everyone
        if not (one.receipt and one.receipt.source is sheet.source)
    }
    for student, person in people_in(sheet).assign(from_elsewhere).items():
        rows[student] = by_person.get(person)
    return ((one, rows[one.student]) for one in everyone)


def _fill(
    course: Course, lesson: str, sheet: Sheet, column: GradeColumn, changes: Changes
) -> list[str]:
    left_out, notes, filled = [], [], []
    for standing, listing in _with_rows(sheet, standings(course, lesson)):
        label, old = standing.person.label, listing.row.cell(column.index) if listing else ""
        if listing and len(listing.row.cells) <= column.index:
            raise sheet.table.error(listing.row, "the row stops short of the grade's column")
        if standing.unfinished or standing.score is None or not standing.max_points:
            stays = f" (the {old} already there stays)" if old else ""
            left_out.append(f"{label}: {standing.unfinished or 'no points to give'}{stays}")
        elif listing is None:
            left_out.append(f"{label}: no row in {sheet.table.path.name} is clearly theirs")
        elif old.casefold() in _EXCUSED:
            left_out.append(f"{label}: excused")
        else:
            grade = standing.score / standing.max_points * column.maximum
            if sheet.source is Source.MOODLE and not 0 <= round(grade, 2) <= column.maximum:
                notes.append(f"{label}: Moodle would skip {number(grade)}, so it is capped")
                grade = min(max(grade, 0), column.maximum)
            new = changes[listing.row.start, column.index] = column.written(grade)
            if old and old != new:
                notes.append(f"{label}: {new} replaces {old}")
            filled.append(standing)
    title = sheet.table.header.cell(column.index)
    return [
        f"{lesson}: {counted(len(filled), 'grade')} in {title!r}, out of {number(column.maximum)}.",
        *listed("Left out", left_out),
        *listed("Please check", [*notes, *cautions(course, lesson, filled)]),
    ]
