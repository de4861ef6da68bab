"""Take a download into submitted/. What it replaces, and what has no owner, goes to intake/."""

import filecmp
import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath

from lib.errors import CourseError
from lib.files import write_text
from lib.teach import archive
from lib.teach.archive import Member, Unpacked
from lib.teach.course import Course
from lib.teach.hand_in import TIMESTAMP, digest, handed_in_at
from lib.teach.identity import Owner, owners
from lib.teach.lms import canvas, moodle, plain
from lib.teach.lms.records import Delivery, Download, Sheet, Source
from lib.teach.people import Person, Roster, id_key, same_name
from lib.teach.receipt import RECEIPT_FILE, Receipt
from lib.teach.roster import ROSTER_FILE, people_in, read_sheet, roster_sheet
from lib.teach.term import Term, read_term
from lib.teach.times import moment
from lib.teach.words import counted, listed

_OUR_FILES = (TIMESTAMP.name, RECEIPT_FILE)
_OUT_OF_DATE = "out of date"


@dataclass
class Intake:
    source: Source
    changes: Counter[str] = field(default_factory=Counter)
    unplaced: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self, lesson: str) -> list[str]:
        changes = ", ".join(f"{number} {change}" for change, number in self.changes.items())
        total = counted(self.changes.total(), "hand-in")
        return [
            f"Took {total} from a {self.source} download{': ' if changes else ''}{changes}.",
            *listed(f"Not placed, and kept in intake/{lesson}/unplaced", self.unplaced),
            *listed("Refused", self.refused),
            *listed("Please check", self.notes),
        ]


def unplaced_folder(course: Course, lesson: str) -> Path:
    return _records(course, lesson) / "unplaced"


def _records(course: Course, lesson: str) -> Path:
    return course.root / "intake" / lesson


def take_in(course: Course, lesson: str, source: Path, worksheet: Path | None = None) -> Intake:
    term, class_list = read_term(course), roster_sheet(course)
    roster, sheet = people_in(class_list), read_sheet(worksheet) if worksheet else None
    if source.is_dir() and course.submitted("_", lesson).resolve().is_relative_to(source.resolve()):
        raise CourseError(f"{source} holds this course's own hand-ins. Leave out --from.")
    with _unpacking(course, lesson, source) as (unpacked, scratch):
        download = _recognise(course, lesson, unpacked.members, roster)
        intake = Intake(download.source, refused=unpacked.refused)
        if sheet and not _join(download, sheet):
            raise CourseError(f"{worksheet} is not the Moodle worksheet that goes with {source}.")
        if class_list and not sheet:
            _join(download, class_list)
        times = _times(download, sheet, term, lesson, intake) if sheet else {}
        folders = _folders(download, roster, owners(course, lesson, roster), intake)
        desk = _Desk(course, lesson, scratch, intake)
        for delivery in download.deliveries:
            desk.receive(delivery, folders[delivery.key], times.get(delivery.key))
        desk.keep_unplaced(unpacked.members, download.unplaced)
    if not download.deliveries:
        raise CourseError("\n".join([f"{source} holds no hand-ins.", *intake.lines(lesson)[1:]]))
    return intake


def take_one(course: Course, lesson: str, student: str, source: Path) -> list[str]:
    """Take in one student's own upload, and say what was refused."""
    with _unpacking(course, lesson, source) as (unpacked, scratch):
        intake = Intake(Source.PLAIN, refused=unpacked.refused)
        delivery = Delivery(student, Person(student), unpacked.members)
        _Desk(course, lesson, scratch, intake).receive(delivery, student, None)
    return intake.refused


@contextmanager
def _unpacking(course: Course, lesson: str, source: Path) -> Iterator[tuple[Unpacked, Path]]:
    # Inside the course, so that moving a hand-in into place is a rename.
    scratch = _records(course, lesson) / ".unpacking"
    with course.exclusive():
        scratch.mkdir(parents=True, exist_ok=True)
        try:
            try:
                unpacked = archive.unpack(source, scratch, archive.DOWNLOAD)
            except CourseError as reason:
                raise CourseError(f"{source} {reason}.") from None
            yield unpacked, scratch
        except OSError as error:
            raise CourseError(f"{source} was not wholly taken in: {error}") from error
        finally:
            shutil.rmtree(scratch)


def _recognise(course: Course, lesson: str, members: list[Member], roster: Roster) -> Download:
    notebooks = [path.stem for path in course.notebooks(lesson)]
    return (
        moodle.read_download(members)
        or canvas.read_download(members, notebooks)
        or plain.read_download(members, [lesson, *notebooks], roster)
    )


def _join(download: Download, sheet: Sheet) -> bool:
    """Say who Moodle's participants are, if this is the worksheet of their assignment."""
    if not download.source is sheet.source is Source.MOODLE:
        return False
    listings = {listing.key: listing for listing in sheet.listings}
    numbered = [delivery for delivery in download.deliveries if delivery.key in listings]
    agreed = [one for one in numbered if moodle.describes(listings[one.key], one.person.name)]
    if len(agreed) <= len(numbered) / 2:
        return False
    for delivery in agreed:
        delivery.person = listings[delivery.key].person
    return True


def _times(
    download: Download, sheet: Sheet, term: Term, lesson: str, intake: Intake
) -> dict[str, datetime]:
    if term.zone is None and lesson not in term.due:
        return {}
    people = {delivery.key: delivery.person for delivery in download.deliveries}
    times = {}
    for listing in sheet.listings:
        if people.get(listing.key) == listing.person:
            try:
                times[listing.key] = moment(listing.handed_in, term.zone)
            except ValueError as error:
                problem = sheet.table.error(listing.row, str(error))
                if term.zone is None and listing.handed_in.strip("-"):
                    raise problem from None
                intake.notes.append(f"{listing.person.label} has no hand-in time. {problem}")
    return times


def _folders(
    download: Download, roster: Roster, present: dict[str, Owner], intake: Intake
) -> dict[str, str]:
    """The folder for each delivery. One that is in use stays, since marks are tied to it."""
    people = {delivery.key: delivery.person for delivery in download.deliveries}
    on_roster = roster.assign(people)
    by_person = {owner.person: folder for folder, owner in present.items() if owner.on_roster}
    by_key = {
        owner.receipt.key: folder
        for folder, owner in present.items()
        if owner.receipt and owner.receipt.source is download.source
    }
    in_use, claimed = set(by_key.values()), {by_key[key] for key in people if key in by_key}
    by_spelling = {id_key(folder): folder for folder in present}
    shared = Counter(person.id for person in people.values())
    folders = {}
    for key, person in people.items():
        earlier = present[by_key[key]].receipt if key in by_key else None
        student = on_roster.get(key)
        if earlier and _is_same(earlier.person, person, download.source):
            folders[key] = by_key[key]
        elif student and student in by_person and by_person[student] not in claimed:
            folders[key] = by_person[student]
        else:
            wanted = by_spelling.get(id_key((student or person).id), (student or person).id)
            is_anothers = wanted in in_use or (wanted in present and present[wanted].on_roster)
            is_unclear = not student and (shared[person.id] > 1 or roster.with_id(wanted))
            apart = f"canvas-{key}" if download.source is Source.CANVAS else f"{wanted}-{key}"
            folders[key] = apart if is_anothers or is_unclear else wanted
        if roster and not student:
            intake.notes.append(_stranger(replace(person, id=folders[key]), person, roster))
    return folders


def _is_same(earlier: Person, now: Person, source: Source) -> bool:
    # Moodle numbers its participants afresh in each assignment.
    if source is not Source.MOODLE or earlier.keys & now.keys or not (earlier.name and now.name):
        return True
    return same_name(earlier.name, now.name)


def _stranger(placed: Person, person: Person, roster: Roster) -> str:
    found = " or ".join(one.label for one in roster.matches(person))
    remedy = f"give {ROSTER_FILE} a canvas_id column" if person.canvas_id else "add --worksheet"
    problem = f"could be {found}: {remedy}" if found else "is not on the roster"
    return f"{placed.label} is graded, but {problem}."


class _Desk:
    """Moves one lesson's files. Each hand-in is assembled aside, then swapped in whole."""

    def __init__(self, course: Course, lesson: str, scratch: Path, intake: Intake) -> None:
        self.course, self.lesson, self.scratch, self.intake = course, lesson, scratch, intake

    def receive(self, delivery: Delivery, student: str, time: datetime | None) -> None:
        folder = self.course.submitted(student, self.lesson)
        history = _records(self.course, self.lesson) / "earlier" / student
        label = replace(delivery.person, id=student).label
        for member in delivery.superseded:
            _copy(member, history / "uploads", PurePosixPath(member.name.name))
            self.intake.notes.append(f"{label}: a later upload replaces {member.name.name}.")
        with tempfile.TemporaryDirectory(dir=self.scratch) as workspace:
            new = Path(workspace, "hand-in")
            self._assemble(delivery, new, label)
            if time:
                write_text(new / TIMESTAMP, time.isoformat())
            facts = (delivery.person, delivery.feedback_name, delivery.late, delivery.serial)
            receipt = Receipt(self.intake.source, delivery.key, *facts, _contents(new))
            receipt.write(new)
            change = _swap(new, receipt, folder, history)
        self.intake.changes[change] += 1
        if change == _OUT_OF_DATE:
            self.intake.notes.append(f"{label}: this is an earlier hand-in, so the later stays.")

    def keep_unplaced(self, members: list[Member], unplaced: list[tuple[Member, str]]) -> None:
        folder, strays = unplaced_folder(self.course, self.lesson), dict(unplaced)
        for member in members:
            kept = folder / member.name
            if member in strays:
                _copy(member, folder, member.name)
                self.intake.unplaced.append(f"{member.name}: {strays[member]}")
            elif kept.is_file() and filecmp.cmp(kept, member.path, shallow=False):
                kept.unlink()  # It has an owner now.

    def _assemble(self, delivery: Delivery, folder: Path, label: str) -> None:
        folder.mkdir()
        if delivery.timestamp:
            shutil.copyfile(delivery.timestamp, folder / TIMESTAMP)
        opened = [inner for member in delivery.files for inner in self._opened(member, label)]
        for member in _without_wrapping(opened):
            first, *rest = member.name.parts
            is_ours = first.casefold() in _OUR_FILES
            _copy(member, folder, PurePosixPath(f"their-{first}" if is_ours else first, *rest))

    def _opened(self, member: Member, label: str) -> list[Member]:
        """A student's own archive gives way to its contents, if there is a notebook in it."""
        if not archive.is_archive(member.name.name):
            return [member]
        try:
            # The names in it identify nobody, and this encoding reads any bytes.
            inside = archive.unpack(member.path, self.scratch, archive.HAND_IN, names_in="cp437")
        except CourseError as reason:
            self.intake.refused.append(f"{label}: {member.name} {reason}. It is kept unopened.")
            return [member]
        self.intake.refused += [f"{label}: {refusal}" for refusal in inside.refused]
        has_notebook = any(one.name.suffix.lower() == ".ipynb" for one in inside.members)
        return _without_wrapping(inside.members) if has_notebook else [member]


def _swap(new: Path, receipt: Receipt, folder: Path, history: Path) -> str:
    """Put the later of two hand-ins in `folder`, and the other in `history`."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(new, folder)
        return "new"
    earlier = Receipt.read(folder)
    if (earlier and earlier.digest == receipt.digest) or _contents(folder) == receipt.digest:
        if not _is_later(folder, than=new, by_time=False):
            _fuller(receipt, earlier).write(folder)
            if (new / TIMESTAMP).exists():
                shutil.move(new / TIMESTAMP, folder / TIMESTAMP)
        return "unchanged"
    versions = [path for path in history.glob("*") if path.name.isdigit()]
    is_known = any(_contents(version) == receipt.digest for version in versions)
    aside = history / str(max((int(path.name) for path in versions), default=0) + 1)
    history.mkdir(parents=True, exist_ok=True)
    if _is_later(folder, than=new) or (is_known and not _is_later(new, than=folder)):
        if not is_known:
            shutil.move(new, aside)
        return _OUT_OF_DATE
    _fuller(receipt, earlier).write(new)
    shutil.move(folder, aside)
    shutil.move(new, folder)
    return "resubmitted"


def _fuller(receipt: Receipt, earlier: Receipt | None) -> Receipt:
    """Keep what an LMS or a worksheet said before, where this download says less."""
    if earlier and receipt.source is Source.PLAIN and earlier.source is not Source.PLAIN:
        return earlier
    if earlier and earlier.person.email and not receipt.person.email:
        return replace(receipt, person=earlier.person)
    return receipt


def _is_later(one: Path, than: Path, by_time: bool = True) -> bool:
    """Whether the LMS's upload numbers or times show that one hand-in followed another."""
    receipts = [Receipt.read(folder) for folder in (one, than)]
    mine, theirs = (receipt.serial if receipt else 0 for receipt in receipts)
    if mine and theirs:
        return mine > theirs
    time, other = _stamp(one), _stamp(than)
    return bool(by_time and time and other and time > other)


def _stamp(folder: Path) -> datetime | None:
    try:
        return handed_in_at(folder / TIMESTAMP)
    except (OSError, ValueError):
        return None


def _without_wrapping(members: list[Member]) -> list[Member]:
    shared = len(os.path.commonprefix([member.name.parent.parts for member in members]))
    return [replace(one, name=PurePosixPath(*one.name.parts[shared:])) for one in members]


def _copy(member: Member, folder: Path, name: PurePosixPath) -> None:
    """Copy a file in. If something else has its name, it goes in a numbered folder."""
    for attempt in count(1):
        target = folder / ("" if attempt == 1 else f"copy-{attempt}") / name
        if target.is_file() and filecmp.cmp(target, member.path, shallow=False):
            return
        if not target.exists() and not any(parent.is_file() for parent in target.parents):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(member.path, target)
            return


def _contents(folder: Path) -> str:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return digest({name: folder / name for name in sorted(files) if str(name) not in _OUR_FILES})
