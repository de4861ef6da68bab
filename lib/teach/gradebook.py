"""The one module that talks to nbgrader's gradebook."""

from nbgrader.api import Gradebook
from nbgrader.preprocessors import SaveCells

from lib.teach.course import Course
from lib.teach.release import Versions


def register(course: Course, lesson: str, notebooks: list[Versions]) -> None:
    with Gradebook(course.directories.db_url, course.directories.course_id) as book:
        book.update_or_create_assignment(lesson)
    for notebook in notebooks:
        names = {"assignment": lesson, "notebook": notebook.name}
        SaveCells()(notebook.master, {"nbgrader": names | {"db_url": course.directories.db_url}})
