"""A lesson's exercises, with their titles and sections. It reads the student version alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from lib.engine.cells import Role, grade_id, is_code, role
from lib.teach.course import Course
from lib.teach.gradebook import CellKey
from lib.teach.pages import markup
from lib.teach.release import versions

_POINTS = re.compile(r"\s*[(\[]\s*[\d.]+ (?:points?|pts?|marks?)\s*[)\]]\s*$", re.IGNORECASE)
_BLOCKS = MarkdownIt("commonmark").disable("inline")


@dataclass
class Exercise:
    """Some answer cells, and the cells that score them."""

    notebook: str
    title: str = ""
    section: str = ""  # The heading under which it is taught.
    task: str = ""
    answers: dict[str, bool] = field(default_factory=dict)  # Whether each is code, by grade id.
    scored: list[CellKey] = field(default_factory=list)
    by_hand: bool = False

    @cached_property
    def task_html(self) -> Markup:
        return markup.course_text(self.task)


@dataclass(frozen=True)
class Outline:
    title: str
    exercises: list[Exercise]


@dataclass(frozen=True)
class _Heading:
    level: int
    text: str


def outline(course: Course, lesson: str) -> Outline:
    notebooks = versions(course, lesson)
    exercises = [one for each in notebooks for one in _exercises(each.name, each.student.cells)]
    repeated = Counter(exercise.title for exercise in exercises)
    for exercise in exercises:
        name = next(iter(exercise.answers), exercise.scored[0][1])
        if not exercise.title or repeated[exercise.title] > 1:
            exercise.title = " · ".join(filter(None, [exercise.title, f"`{name}`"]))
        if len(notebooks) > 1:
            exercise.title = f"{exercise.notebook}: {exercise.title}"
    prose = (cell.source for cell in notebooks[0].student.cells if not is_code(cell))
    titles = (one.text for text in prose for one, _ in _headings(text) if one.level == 1)
    return Outline(next(titles, lesson) if len(notebooks) == 1 else lesson, exercises)


def _exercises(notebook: str, cells: list[Any]) -> list[Exercise]:
    found: list[Exercise] = []
    trail: list[_Heading] = []
    task: list[str] = []
    pending: Exercise | None = None  # Answers that no test has scored yet.

    def begin() -> Exercise:
        title = _POINTS.sub("", trail[-1].text) if trail and trail[-1].level > 1 else ""
        above = [one for one in trail[:-1] if one.level > 1] or trail[-1:]
        section = _POINTS.sub("", above[-1].text) if above else ""
        text = "\n\n".join(task).strip()
        task.clear()
        return Exercise(notebook, title, section, text)

    for cell in cells:
        kind, key = role(cell), (notebook, grade_id(cell))
        if not is_code(cell) and kind not in (Role.ANSWER, Role.WRITTEN):
            start = 0
            for heading, line in _headings(cell.source):
                trail[:] = [*(one for one in trail if one.level < heading.level), heading]
                task.clear()
                start = line
            task.append("\n".join(cell.source.split("\n")[start:]))
        if kind is Role.ANSWER:
            pending = pending or begin()
            pending.answers[key[1]] = is_code(cell)
        elif kind is Role.TEST:
            if pending or not found or found[-1].by_hand:
                found.append(pending or begin())
            found[-1].scored.append(key)
            pending = None
        elif kind in (Role.WRITTEN, Role.TASK):
            marked = begin()
            marked.scored, marked.by_hand = [key], True
            marked.answers = {key[1]: is_code(cell)} if kind is Role.WRITTEN else {}
            found.append(marked)
    if pending and found:
        found[-1].answers |= pending.answers
    return found


def _headings(text: str) -> Iterator[tuple[_Heading, int]]:
    """Each heading, with the line that follows it."""
    tokens = _BLOCKS.parse(text)
    for opening, content in zip(tokens, tokens[1:], strict=False):
        if opening.type == "heading_open" and opening.map:
            yield _Heading(int(opening.tag[1]), content.content), opening.map[1]
