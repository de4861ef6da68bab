"""nbgrader's formgrader, with the model answer and rubric beside each answer to mark.

They are added as each page is served, so they are never in autograded/, which feedback is made
from. Maths is drawn here too, so that marking needs no network.
"""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_server.serverapp import ServerApp
from nbformat.v4 import new_markdown_cell

from lib.engine.cells import Role, grade_id, is_code, role
from lib.errors import CourseError
from lib.teach.course import Course
from lib.teach.pages import markup
from lib.teach.pages.render import render
from lib.teach.release import read_source
from lib.teach.standings import graded_standings

_REMOTE_SCRIPT = re.compile(r'<script[^>]* src="https?://[^>]*>\s*</script>')
_REGION_MARKER = re.compile(r"^.*\b(BEGIN|END) (SOLUTION|MARK SCHEME)\b.*\n?", re.MULTILINE)


def open_formgrader(course: Course, lesson: str, options: list[str]) -> None:
    """Serve the formgrader until it is stopped. `options` are Jupyter's."""
    waiting = sum(standing.to_mark for standing in graded_standings(course, lesson))
    notebooks = course.notebooks(lesson)
    page = "/".join([lesson, notebooks[0].stem] if len(notebooks) == 1 else [lesson])
    server = ServerApp.instance(open_browser=True, log_level="WARN")
    server.initialize(
        [
            f"--ServerApp.root_dir={os.path.commonpath([Path.cwd(), course.root])}",
            f"--ServerApp.default_url=/formgrader/gradebook/{quote(page)}",
            *options,
        ]
    )
    # Otherwise a login that lands on the formgrader counts for that one page alone.
    server.identity_provider.cookie_options.setdefault("path", server.base_url)
    # The formgrader complains of the exchange on every page, and marking does not use it.
    server.log.addFilter(lambda record: "Unwritable directory" not in str(record.msg))
    settings = server.web_app.settings
    if "nbgrader_exporter" not in settings:
        raise CourseError(
            "nbgrader's formgrader is switched off. Run "
            "`jupyter server extension enable nbgrader.server_extensions.formgrader`."
        )
    settings["nbgrader_exporter"] = MarkingPages(course, settings["nbgrader_exporter"])
    print(f"Answers to mark: {waiting}. Marks are saved as you go; Ctrl+C stops.", flush=True)
    server.start()


class MarkingPages:
    """Stands in for the formgrader's exporter, and hands it a notebook made fit to show."""

    def __init__(self, course: Course, exporter: Any) -> None:
        self.course, self.exporter = course, exporter
        exporter.filters = {"markdown2html": lambda html: html}  # Every cell is HTML by then.

    def from_filename(self, filename: str, resources: dict[str, Any]) -> tuple[str, Any]:
        lesson, name = resources["assignment_id"], resources["notebook_id"]
        notebook = nbformat.read(filename, as_version=4)
        source = read_source(self.course.source(lesson) / f"{name}.ipynb").cells
        models = {
            grade_id(cell): cell for cell in source if role(cell) in (Role.WRITTEN, Role.TASK)
        }
        result = self.course.result(resources["student"], lesson)
        cells = [new_markdown_cell(render("marking.html", result=result, names=list(models)))]
        for cell in notebook.cells:
            cells.append(cell if is_code(cell) else _rendered(cell))
            if grade_id(cell) in models:
                cells.append(_rubric(models[grade_id(cell)]))
        notebook.cells = cells
        page, resources = self.exporter.from_notebook_node(notebook, resources=resources)
        return _REMOTE_SCRIPT.sub("", page), resources


def _rendered(cell: Any) -> Any:
    html = markup.with_pictures(cell.source, cell.get("attachments", {}))
    return new_markdown_cell(str(html), metadata=cell.metadata)


def _rubric(model: Any) -> Any:
    text = _REGION_MARKER.sub("", model.source)
    pictures = model.get("attachments", {})
    body = markup.code(text) if is_code(model) else markup.with_pictures(text, pictures)
    return new_markdown_cell(render("rubric.html", body=body))
