"""Canvas: its download of submissions, and its gradebook."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath

from lib.errors import CourseError
from lib.teach.archive import Member
from lib.teach.lms.records import Delivery, Download, GradeColumn, Listing, Sheet, Source
from lib.teach.people import Person, squash
from lib.teach.table import Table

_FILE_NAME = re.compile(
    r"(?P<prefix>(?:(?P<name>.*?)_(?P<late>LATE_)?(?P<user>[1-9]\d*)"
    r"|(?P<anonymous_late>LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5}))"
    r"_(?:(?P<attachment>[1-9]\d*)_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
_UPLOADED_AGAIN = re.compile(r"(?:-\d+| ?\(\d+\))+(?=\.(?:ipynb|zip)$)")
_ASSIGNMENT = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)", re.DOTALL)
_TEST_STUDENT = "Test Student"


def read_download(members: list[Member], notebooks: Collection[str]) -> Download | None:
    """The download by student, or None if these are not Canvas's file names."""
    uploads: dict[str, list[tuple[re.Match[str], Member]]] = defaultdict(list)
    unplaced = []
    for member in members:
        parts = _FILE_NAME.fullmatch(member.name.name)
        if parts and ".ipynb_checkpoints" not in member.name.parts:
            uploads[parts["user"] or parts["anonymous"]].append((parts, member))
        else:
            unplaced.append((member, "its name is not in Canvas's form"))
    # In names like ada_2027_1_lesson.ipynb, many people would share one "user id".
    one_name_each = all(len({parts["name"] for parts, _ in own}) == 1 for own in uploads.values())
    stray_notebooks = sum(member.name.suffix == ".ipynb" for member, _ in unplaced)
    if not uploads or not one_name_each or stray_notebooks > len(uploads):
        return None
    deliveries = [_delivery(key, own, notebooks) for key, own in uploads.items()]
    return Download(Source.CANVAS, deliveries, unplaced)


def _delivery(
    key: str, uploads: list[tuple[re.Match[str], Member]], notebooks: Collection[str]
) -> Delivery:
    uploads.sort(key=lambda upload: -int(upload[0]["attachment"] or 0))
    newest = uploads[0][0]
    person = Person(key, newest["name"], canvas_id=key) if newest["user"] else Person(key)
    delivery = Delivery(key, person, late=bool(newest["late"] or newest["anonymous_late"]))
    if newest["attachment"]:
        delivery.serial = int(newest["attachment"])
        delivery.feedback_name = f"{newest['prefix']}feedback.html"
    seen = set()
    for parts, member in uploads:
        name = parts["file"]
        original = name if PurePosixPath(name).stem in notebooks else _UPLOADED_AGAIN.sub("", name)
        if original in seen:
            delivery.superseded.append(member)
        else:
            delivery.add(member, name)
        seen.add(original)
    return delivery


def read_sheet(table: Table) -> Sheet | None:
    canvas_id, name = table.column("ID"), table.column("Student")
    first, last = table.column("FirstName"), table.column("LastName")
    has_name = name is not None or last is not None
    if canvas_id is None or table.column("Section") is None or not has_name:
        return None
    aliases = [table.column(title) for title in ("SIS User ID", "SIS Login ID")]
    has_assignments = any(map(_ASSIGNMENT.fullmatch, table.header.cells))
    if name is None and not has_assignments and aliases == [None, None]:
        return None  # Any class list may have an id, names and a section.
    listings = []
    for row in table.rows:
        written = row.cell(name) or f"{row.cell(last)}, {row.cell(first)}"
        key, full_name = row.id(canvas_id), _given_name_first(written)
        is_student = key or squash(written) not in ("", "pointspossible")
        if is_student and full_name != _TEST_STUDENT:
            others = tuple(filter(None, map(row.id, aliases)))
            listings.append(Listing(Person(key, full_name, "", key, others), row, key))
    return Sheet(Source.CANVAS, table, listings)


def _given_name_first(name: str) -> str:
    family, _, given = name.partition(",")
    return f"{given.strip()} {family.strip()}".strip()


def assignment_columns(table: Table, wanted: str) -> list[int]:
    """The columns that `wanted` names: by title or id or, failing that, by all of its words."""
    titles = {
        index: parts
        for index, title in enumerate(table.header.cells)
        if (parts := _ASSIGNMENT.fullmatch(title))
    }
    exact = [
        index
        for index, parts in titles.items()
        if squash(wanted) in (squash(parts[0]), squash(parts["title"]), parts["id"])
    ]
    phrase = _words(wanted)
    return exact or [index for index, parts in titles.items() if phrase in _words(parts["title"])]


def assignment_titles(table: Table) -> list[str]:
    return [title for title in table.header.cells if _ASSIGNMENT.fullmatch(title)]


def grade_column(table: Table, index: int) -> GradeColumn:
    for row in table.rows:
        if "pointspossible" in map(squash, row.cells):
            return GradeColumn.read(table, index, row, row.cell(index))
    raise CourseError(f"{table.path} has no Points Possible row. Export it from Canvas again.")


def _words(title: str) -> str:
    words = re.findall(r"[^\W\d_]+|\d+", title.casefold())
    return f" {' '.join(word.lstrip('0') for word in words)} "
