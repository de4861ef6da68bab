"""Lift a student's work out of their notebook and place it in the instructor's.

Four rules cover the damage that notebooks come with:

1. The instructor's cells come back as released, in their order. What the student added is kept.
2. A cell of the student's own stays behind the instructor's cell that it followed.
3. An empty answer cell adopts the student's work that belongs in it (`adoption`).
4. A cell that defines something is moved above the answer or test that needs it (`ordering`).
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from lib.engine.adoption import adopt_any_prose, adopt_code, adopt_prose
from lib.engine.cells import Role
from lib.engine.code import analyse
from lib.engine.layout import Layout, Placed, joined, lines_added, own
from lib.engine.matching import match
from lib.engine.ordering import as_written, hoisted
from lib.engine.reading import Handed
from lib.engine.sheet import Sheet, Slot, squeezed


@dataclass
class Recovered:
    cells: list[Placed]
    repairs: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)
    doubts: dict[Slot, str] = field(default_factory=dict)  # Concerns if that answer loses points.
    as_written: list[Placed] | None = None  # The student's own order, where it differs.
    is_absent: bool = False  # The notebook was not handed in, so there is nothing to run.


def recover(sheet: Sheet, cells: list[Handed], *, unfinished: bool = False) -> Recovered:
    """In an `unfinished` notebook, which its student goes on using, no line is dropped, and
    their own cells are not moved or taken for written answers."""
    return _Recovery(sheet, cells, unfinished).run()


class _Recovery:
    def __init__(self, sheet: Sheet, cells: list[Handed], unfinished: bool) -> None:
        self.sheet, self.handed, self.unfinished = sheet, cells, unfinished
        self.matched = match(sheet, cells)
        self.copies: dict[Slot, list[Handed]] = defaultdict(list)
        self.layout = Layout(sheet, present=set(self.matched.values()))
        self.behind, self._repair = self.layout.behind, self.layout.repairs.append

    def run(self) -> Recovered:
        layout = self.layout
        self._sort_cells()
        layout.filled = {slot: self._fill(slot) for slot in self.sheet.slots}
        for slot in self.sheet.answers:
            if slot.is_code:
                adopt_code(layout, slot)
        for slot in self.sheet.answers:
            if not slot.is_code and not (self.unfinished and slot in layout.present):
                adopt_prose(layout, slot)
        for slot in self.sheet.answers:
            if not slot.is_code and not self.unfinished:
                adopt_any_prose(layout, slot)
        placed = layout.cells()
        cells = placed if self.unfinished else hoisted(placed)
        if cells != placed:
            self._repair("A cell was moved above the code that needs it.")
        order = [slot.index for slot in self.copies if slot.name]  # In order of first appearance.
        if order != sorted(order):
            self._repair("Cells were put back in the lesson's order.")
        repairs = list(dict.fromkeys(layout.repairs))
        theirs = as_written(cells, self.handed)
        return Recovered(cells, repairs, _stray_prose(cells), self._rival_answers(), theirs)

    def _sort_cells(self) -> None:
        stubs = {slot.squeezed for slot in self.sheet.answers} | {""}
        anchor = -1
        for cell in self.handed:
            if slot := self.matched.get(cell):
                self.copies[slot].append(cell)
                anchor = slot.index
            elif squeezed(cell.source) not in stubs or cell.attachments:
                source = self._without_tests(cell.source) if cell.kind == "code" else cell.source
                if cell.grade_id and cell.grade_id in self.sheet.by_name:
                    self._repair(f"A copy of `{cell.grade_id}` was taken as a cell of your own.")
                elif cell.was_locked and not self.unfinished:
                    # It is from another version of the lesson, unless it was reused for an answer.
                    source = source if analyse(source).binds & self.sheet.answer_names else ""
                if source.strip() or cell.attachments:
                    self.behind[anchor].append(own(cell, source))

    def _fill(self, slot: Slot) -> Placed:
        copies = self.copies.get(slot, [])
        self._note_damage(slot, copies)
        handed = copies[-1] if copies else None
        as_released = Placed(slot, slot.cell["cell_type"], slot.cell["source"], False, handed)
        changed = [one for one in copies if not slot.is_untouched(one.source) or one.attachments]
        if slot.role is not Role.PLAIN and not slot.takes_answer:
            for copy in changed:
                self._salvage(slot, copy)
            return as_released
        versions = [own(one) for one in changed if one.source.strip() or one.attachments]
        if not versions:
            return as_released
        if not slot.is_code:
            return joined(slot, versions)
        versions = [
            replace(one, kind="code", source=self._without_tests(one.as_code)) for one in versions
        ]
        defined = analyse(versions[-1].source).binds
        if (
            slot.role is Role.PLAIN
            and analyse(slot.released).binds - defined
            and not self.unfinished
        ):
            self._repair("A course cell that had lost lines was also run as it was given.")
            self.behind[slot.index][:0] = versions
            return as_released
        # Of several copies, the last that defines the answer counts. All of them run.
        defining = [one for one in versions if analyse(one.source).binds & slot.names]
        at = versions.index((defining or versions)[-1])
        self.behind[slot.index - 1] += versions[:at]
        self.behind[slot.index][:0] = versions[at + 1 :]
        return replace(versions[at], slot=slot)

    def _note_damage(self, slot: Slot, copies: list[Handed]) -> None:
        kind = slot.cell["cell_type"]
        if slot.name and len(copies) > 1:
            self._repair(f"The cell `{slot.name}` appeared {len(copies)} times.")
        if slot.name and any(copy.kind != kind for copy in copies):
            self._repair(f"The cell `{slot.name}` was turned back into {kind}.")
        if slot.name and copies and not any(copy.grade_id for copy in copies):
            self._repair("Cells that had lost their nbgrader labels were recognised.")
        if not copies and slot.is_code:
            self._repair("Course cells that were missing were put back.")

    def _without_tests(self, source: str) -> str:
        """`source` without any whole test that was merged or pasted into it."""
        for test in self.sheet.tests:
            if test.lines and all(line in source for line in test.lines):
                source, count = test.pattern.subn("", source)
                if count:
                    self._repair(f"The check `{test.name}` was separated from the code around it.")
        return source

    def _salvage(self, slot: Slot, copy: Handed) -> None:
        """Keep what the student added to a cell that was not theirs to change."""
        self._repair(f"The course cell `{slot.name}` had been edited, and was restored.")
        code = self._definitions_added(slot, copy) if slot.is_code else ""
        kept = [own(copy, code, "code")] if code.strip() else []
        rest = lines_added(copy.source, slot.released, code)
        if rest and (self.unfinished or not slot.is_code):
            kept.append(own(copy, rest, "raw" if slot.is_code else "markdown"))
        if slot.role is Role.TEST:
            self.behind[slot.index - 1] += kept
        else:
            self.behind[slot.index][:0] = kept

    def _definitions_added(self, slot: Slot, copy: Handed) -> str:
        source = self._without_tests(own(copy).as_code)
        if source != own(copy).as_code:  # The test was there whole, so all the rest is theirs.
            return source
        owned = analyse(slot.cell["source"]).binds - self.sheet.answer_names
        kept = {
            one.node.lineno: one.text  # Statements that share a line share its text.
            for one in analyse(source).statements
            if one.shape not in slot.shapes
            and (one.binds - owned if one.is_import else one.binds and not one.binds & owned)
        }
        return "\n".join(kept.values())

    def _rival_answers(self) -> dict[Slot, str]:
        """With one version above a check and another below, only the student knows which counts."""
        above: dict[str, set[str]] = defaultdict(set)
        checked: dict[str, Slot] = {}
        doubts = {}
        for cell in self.handed:
            slot = self.matched.get(cell)
            if slot in self.sheet.answers_to:
                checked |= {name: one for one in self.sheet.answers_to[slot] for name in one.names}
            elif cell.kind == "code" and not (slot and slot.is_untouched(cell.source)):
                for name in analyse(cell.source).binds & self.sheet.answer_names:
                    answer = checked.get(name)
                    if answer and above[name] - {cell.source} and slot in (None, answer):
                        doubt = f"`{answer.name}` has different versions above and below its check."
                        doubts[answer] = doubt
                    above[name].add(cell.source)
        return doubts


def _stray_prose(cells: list[Placed]) -> list[str]:
    has_prose = any(
        not (one.slot or one.is_code) and len(one.source.split()) >= 15 for one in cells
    )
    return [
        f"The written answer `{cell.slot.name}` is empty, but there is text in another cell."
        for cell in cells
        if has_prose and cell.slot and cell.slot.role is Role.WRITTEN and not cell.is_theirs
    ]
