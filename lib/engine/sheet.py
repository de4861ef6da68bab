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
    may_change: frozenset[str] = frozenset()  # What the model answer defines or alters.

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

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds this cell's lines, all together, inside another cell."""
        lines = r"\s*\n".join(map(re.escape, self.squeezed.split("\n")))
        return re.compile(rf"^{lines}[ \t]*$", re.MULTILINE)

    def is_untouched(self, text: str) -> bool:
        return text == self.released or squeezed(text) == self.squeezed


class Sheet:
    def __init__(
        self, name: str, master: Notebook, released: Notebook, solved: Notebook | None = None
    ) -> None:
        self.name = name
        self.metadata = master["metadata"]
        pairs = enumerate(zip(master["cells"], released["cells"], strict=True))
        self.slots = [Slot(at, cell, given["source"], role(cell)) for at, (cell, given) in pairs]
        self.by_name = {slot.name: slot for slot in self.slots if slot.name}
        self.by_id = {slot.cell["id"]: slot for slot in self.slots if "id" in slot.cell}
        self.by_text: dict[str, list[Slot]] = {}
        for slot in (slot for slot in self.slots if slot.squeezed):
            self.by_text.setdefault(slot.squeezed, []).append(slot)
        self.answers = [slot for slot in self.slots if slot.takes_answer]
        self.tests = [slot for slot in self.slots if slot.role is Role.TEST and slot.is_code]
        self.answers_to: dict[Slot, list[Slot]] = {}
        self._link_tests_to_answers()
        self.answer_names = union(slot.names for slot in self.answers)
        self.tested_names = union(analyse(test.cell["source"]).reads for test in self.tests)
        for cell in solved["cells"] if solved else ():
            if is_code(cell) and (answer := self.by_name.get(grade_id(cell))) in self.answers:
                statements = analyse(cell["source"]).statements
                answer.may_change = union(one.binds | one.changes for one in statements)

    def _link_tests_to_answers(self) -> None:
        """A test is for the run of answer cells that comes last before it."""
        given, answered = set(BUILTINS), set[str]()
        group: list[Slot] = []
        has_been_tested = False
        for slot in (slot for slot in self.slots if slot.is_code):
            code = analyse(slot.cell["source"])
            if slot.takes_answer:
                group, has_been_tested = [*([] if has_been_tested else group), slot], False
                slot.names = union(one.binds for one in code.statements if not one.is_import)
                given |= code.binds - slot.names
                answered |= slot.names
                continue
            if slot.role is Role.TEST:
                self.answers_to[slot], has_been_tested = group, True
            if slot.role is Role.TEST and group:
                # A stub may define nothing. What its test needs then shows what it should.
                needed = code.reads - code.binds - given
                group[-1].names = (group[-1].names | needed - answered) or needed
                answered |= needed
            given |= code.binds - answered
