"""A page for each student, and an archive of them under the names that the LMS expects."""

import zipfile

from lib.engine.result import Status
from lib.files import replacing, write_text
from lib.teach.course import Course
from lib.teach.lms.records import Source
from lib.teach.pages.items import items
from lib.teach.pages.outline import Outline, outline
from lib.teach.pages.render import render
from lib.teach.standings import Standing, cautions, graded_standings
from lib.teach.words import counted, listed

_HAS_A_PAGE = (Status.GRADED, Status.REVIEW, Status.UNREADABLE)


def write_feedback(course: Course, lesson: str) -> list[str]:
    """Write the pages and the archive, and return what to tell the instructor."""
    everyone, contents = graded_standings(course, lesson), outline(course, lesson)
    folder = course.root / course.directories.feedback_directory
    target = folder / f"{lesson}.zip"
    sources = {one.receipt.source for one in everyone if one.receipt}
    written, skipped, by_hand = [], [], []
    with replacing(target) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in everyone:
            path = course.feedback(standing.student, lesson) / f"{lesson}.html"
            if standing.status not in _HAS_A_PAGE:
                path.unlink(missing_ok=True)  # It would describe an earlier hand-in.
                skipped.append(f"{standing.person.label}: {standing.unfinished}")
                continue
            page = feedback_page(standing, contents)
            write_text(path, page)
            written.append(standing)
            lms_name = standing.receipt.feedback_name if standing.receipt else ""
            if sources - {Source.PLAIN} and not lms_name:
                by_hand.append(standing.person.label)
            else:
                archive.write(path, lms_name or f"{standing.person.id}/{path.name}")
    provisional = sum(bool(one.unfinished) and one.points is not None for one in written)
    notes = cautions(course, lesson, written)
    if provisional:
        notes.append(f"Scores that are not final, as their pages say: {provisional}.")
    if Source.CANVAS in sources:
        notes.append("Canvas shows a page under the hand-in's name. Students must rename it .html.")
    return [
        *listed("No page", skipped),
        *listed("Not in the archive, as the LMS has no upload of theirs to reply to", by_hand),
        *listed("Please check", notes),
        f"Wrote {counted(len(written), 'page')} in {folder.name}/, "
        f"and the archive {folder.name}/{target.name}.",
    ]


def feedback_page(standing: Standing, contents: Outline) -> str:
    # The template gets no result, so it cannot show what is for the instructor alone.
    return render(
        "feedback.html",
        title=contents.title,
        name=standing.name or standing.person.id,
        score=standing.score,
        max_points=standing.max_points,
        to_mark=standing.to_mark,
        in_review=standing.status is Status.REVIEW,
        late=standing.late,
        repairs=standing.result.repairs if standing.result else [],
        items=items(standing, contents.exercises),
    )
