"""The instructor's notebook, with what recovery needs to know about it worked out once."""

import builtins
import re
from dataclasses import dataclass
from functools import cached_property

from lib.engine.cells import Cell, Notebook, Role, grade_id, is_code, role
from lib.engine.code import analyse, union

BUILTINS = frozenset(dir(builtins)) | {"display", "get_ipython"}
_STUB_LINE = re.compile(r"#? ?YOUR (CODE|ANSWER) HERE|raise NotImplementedError(\(\))?")


def squeezed(text: str) -> str:
    """`text` without the blank lines and line-end spaces that editors add and remove."""
    return "\n".join(filter(None, map(str.rstrip, text.split("\n"))))


def telling_lines(text: str) -> frozenset[str]:
    """The lines that say which cell this is: not stubs, imports or scraps of markup."""
    lines = (line.strip() for line in text.split("\n"))
    common = ("import ", "from ", "<")
    return frozenset(
        line
        for line in lines
        if len(line) > 3 and not line.startswith(common) and not _STUB_LINE.fullmatch(line)
    )


@dataclass(eq=False)
class Slot:
    """One of the instructor's cells."""

    index: int
    cell: Cell  # As graded, with any hidden tests.
    released: str  # As students were given it.
    role: Role
    names: frozenset[str] = frozenset()  # What an answer here is expected to define.

    @cached_property
    def name(self) -> str:
        return grade_id(self.cell)

    @cached_property
    def is_code(self) -> bool:
        return is_code(self.cell)

    @cached_property
    def takes_answer(self) -> bool:
        return self.role in (Role.ANSWER, Role.WRITTEN)

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.released)

    @cached_property
    def lines(self) -> frozenset[str]:
        return telling_lines(self.released)

    @cached_property
    def shapes(self) -> frozenset[str]:
        return frozenset(one.shape for one in analyse(self.released).statements)

    def is_untouched(self, text: str) -> bool:
        return text == self.released or squeezed(text) == self.squeezed


class Sheet:
    def __init__(self, name: str, master: Notebook, released: Notebook) -> None:
        self.name = name
        self.metadata = master["metadata"]
        pairs = enumerate(zip(master["cells"], released["cells"], strict=True))
        self.slots = [Slot(at, cell, given["source"], role(cell)) for at, (cell, given) in pairs]
        self.answers = [slot for slot in self.slots if slot.takes_answer]
        self.tests = [slot for slot in self.slots if slot.role is Role.TEST and slot.is_code]
        self.answers_to: dict[Slot, list[Slot]] = {}
        self._link_tests_to_answers()
        self.answer_names = union(slot.names for slot in self.answers)
        self.tested_names = union(analyse(test.cell["source"]).reads for test in self.tests)

    def _link_tests_to_answers(self) -> None:
        """A test is for the run of answer cells that comes last before it."""
        course_code = (one for one in self.slots if one.is_code and one.role is not Role.WRITTEN)
        defined = set(BUILTINS)
        group: list[Slot] = []
        has_been_tested = False
        for slot in course_code:
            code = analyse(slot.cell["source"])
            if slot.role is Role.ANSWER:
                group, has_been_tested = [*([] if has_been_tested else group), slot], False
                slot.names = union(one.binds for one in code.statements if not one.is_import)
            elif slot.role is Role.TEST:
                self.answers_to[slot], has_been_tested = group, True
                # A stub may define nothing. What its test needs then shows what it should.
                if group:
                    group[-1].names |= code.reads - code.binds - defined
                    defined |= group[-1].names
            defined |= code.binds
