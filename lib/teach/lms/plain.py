"""No LMS: a file or folder for each student, and a class list that someone typed."""

import re
from collections.abc import Callable, Collection
from os.path import commonprefix

from lib.teach.archive import Member, is_archive, stem
from lib.teach.hand_in import TIMESTAMP
from lib.teach.lms.records import Delivery, Download, Listing, Sheet, Source
from lib.teach.people import Person, Roster, fits_a_folder, id_key
from lib.teach.table import Table

ID_TITLES = ("student_id", "id", "student number", "id number", "sid", "username", "login")
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_FIELD_BREAK = re.compile(r"_+| - ")
_SHORT_NUMBER = re.compile(r"\d{1,4}")  # Likelier a week or a year than an id.

Parts = tuple[str, ...]


def read_download(members: list[Member], lesson_names: Collection[str], roster: Roster) -> Download:
    longest_first = sorted(lesson_names, key=len, reverse=True)
    names = "|".join(map(re.escape, longest_first))
    lesson_name = re.compile(rf"(?<![^\W_])(?:{names})(?:-\d)?(?![^\W_])", re.IGNORECASE)

    def owner(path: Parts) -> str:
        label = path[0] if len(path) > 1 else stem(path[0])
        if roster.with_id(label) or label.startswith("."):
            return label
        return lesson_name.sub("", _COPY_NUMBER.sub("", label)).strip(" _-.")

    paths = [member.name.parts for member in members]
    depth = _wrapping(paths, owner, roster)
    paths = [path[depth:] for path in paths]
    with_work = {id_key(owner(path)) for path in paths if _could_be_work(path)}
    deliveries: dict[str, Delivery] = {}
    unplaced = []
    for member, path in zip(members, paths, strict=True):
        label = owner(path)
        found = _students_called(label, roster)
        if not roster and fits_a_folder(label) and id_key(label) in with_work:
            found = [Person(label)]
        if len(found) == 1:
            key = id_key(found[0].id)
            delivery = deliveries.setdefault(key, Delivery(key, found[0]))
            if path[-1] == TIMESTAMP.name and set(path[1:-1]) <= set(lesson_names):
                delivery.timestamp = member.path
            else:
                delivery.add(member, "/".join(path[1:] or path))
        elif found:
            unplaced.append((member, f"it could be {' or '.join(one.label for one in found)}"))
        else:
            whom = "anyone on the roster" if roster else "a student"
            unplaced.append((member, f"it is not named after {whom}"))
    return Download(Source.PLAIN, list(deliveries.values()), unplaced)


def _could_be_work(path: Parts) -> bool:
    return len(path) > 1 or path[0].lower().endswith(".ipynb") or is_archive(path[0])


def _wrapping(paths: list[Parts], owner: Callable[[Parts], str], roster: Roster) -> int:
    """How many folders hold the whole class, as against being a lone student's."""
    depth = 0
    for level in range(len(commonprefix([path[:-1] for path in paths]))):
        label = owner(paths[0][level:])
        inside = {owner(rest) for path in paths if _could_be_work(rest := path[level + 1 :])}
        if _students_called(label, roster) or (not label and depth < level):
            break
        if roster or not label or (len(inside) > 1 and "" not in inside):
            depth = level + 1
    return depth


def _students_called(label: str, roster: Roster) -> list[Person]:
    if whole := roster.called(label):
        return whole
    fields = [field for field in _FIELD_BREAK.split(label) if not _SHORT_NUMBER.fullmatch(field)]
    by_id = dict.fromkeys(one for field in fields for one in roster.with_id(field))
    return list(by_id or dict.fromkeys(one for field in fields for one in roster.called(field)))


def read_sheet(table: Table) -> Sheet | None:
    email = table.column("email", "email address")
    ids = [column for title in ID_TITLES if (column := table.column(title)) is not None]
    if not ids and email is None:
        return None
    name = table.column("name", "full name", "student name", "student")
    first = table.column("first name", "given name", "forename", "first")
    last = table.column("last name", "family name", "surname", "last")
    canvas_id = table.column("canvas_id")
    listings = []
    for row in table.rows:
        address = row.cell(email).lower()
        student_id, *others = [row.id(column) for column in ids] or [address]
        full_name = row.cell(name) or f"{row.cell(first)} {row.cell(last)}"
        aliases = tuple(filter(None, others))
        person = Person(student_id, full_name.strip(), address, row.id(canvas_id), aliases)
        listings.append(Listing(person, row))
    return Sheet(Source.PLAIN, table, listings)
