"""Lift a student's work out of their notebook and place it in the instructor's.

Four rules cover the damage that notebooks come with:

1. The instructor's cells come back as released, in their order. What the student added is kept.
2. A cell of the student's own stays behind the instructor's cell that it followed.
3. An empty answer cell adopts the student's cell that defines its names, or that lies in its place.
4. A cell that defines something is moved above the answer or test that needs it.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from lib.engine.cells import Role
from lib.engine.code import Statement, analyse, union
from lib.engine.matching import match
from lib.engine.reading import Handed
from lib.engine.sheet import BUILTINS, Sheet, Slot, squeezed

_FENCE = re.compile(r"^\s*```\w*\s*$", re.MULTILINE)


@dataclass(eq=False)
class Placed:
    """A cell of the mended notebook."""

    slot: Slot | None  # None for a cell of the student's own.
    kind: str
    source: str
    is_theirs: bool  # Whether the student wrote or changed it.
    handed: Handed | None = None
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def is_code(self) -> bool:
        return self.kind == "code"


@dataclass
class Recovered:
    cells: list[Placed]
    repairs: list[str]
    concerns: list[str]
    doubts: dict[Slot, str]  # Concerns that matter only if this answer then loses points.
    is_absent: bool = False  # The notebook was not handed in, so there is nothing to run.


def recover(sheet: Sheet, cells: list[Handed]) -> Recovered:
    return _Recovery(sheet, cells).run()


class _Recovery:
    def __init__(self, sheet: Sheet, cells: list[Handed]) -> None:
        self.sheet = sheet
        self.handed = cells
        self.matched = match(sheet, cells)
        self.copies: dict[Slot, list[Handed]] = defaultdict(list)
        self.behind: dict[int, list[Placed]] = defaultdict(list)  # By the index of a slot.
        self.result = Recovered([], [], [], {})

    def run(self) -> Recovered:
        self._sort_cells()
        filled = {slot: self._fill(slot) for slot in self.sheet.slots}
        for slot in self.sheet.answers:
            if not filled[slot].is_theirs and slot.is_code:
                filled[slot] = self._adopt_by_name(slot) or filled[slot]
        for slot in self.sheet.answers:
            filled[slot] = self._adopt_by_place(slot, filled)
        cells = list(self.behind[-1])
        for slot in self.sheet.slots:
            cells += [filled[slot], *self.behind[slot.index]]
        self.result.cells = self._hoisted(cells)
        self._note_layout()
        self._note_rival_answers()
        self.result.repairs = list(dict.fromkeys(self.result.repairs))
        return self.result

    def _repair(self, text: str) -> None:
        self.result.repairs.append(text)

    def _sort_cells(self) -> None:
        stubs = {slot.squeezed for slot in self.sheet.answers} | {""}
        anchor = -1
        for cell in self.handed:
            if slot := self.matched.get(cell):
                self.copies[slot].append(cell)
                anchor = slot.index
            elif squeezed(cell.source) not in stubs or cell.attachments:
                source = self._without_tests(cell.source) if cell.kind == "code" else cell.source
                # A locked cell that matches nothing is from another version of the lesson.
                if not cell.was_locked or analyse(source).binds & self.sheet.answer_names:
                    self.behind[anchor].append(_own(cell, source))

    def _fill(self, slot: Slot) -> Placed:
        """Rule 1."""
        copies = self.copies.get(slot, [])
        changed = [one for one in copies if not slot.is_untouched(one.source) or one.attachments]
        kind = slot.cell["cell_type"]
        as_released = Placed(slot, kind, slot.cell["source"], False, copies[-1] if copies else None)
        if slot.name and len(copies) > 1:
            self._repair(f"The cell `{slot.name}` appeared {len(copies)} times.")
        if slot.name and any(copy.kind != kind for copy in copies):
            self._repair(f"The cell `{slot.name}` was turned back into {kind}.")
        if slot.name and copies and not any(copy.grade_id for copy in copies):
            self._repair("Cells that had lost their nbgrader labels were recognised.")
        if not copies and slot.is_code and not slot.takes_answer:
            self._repair("Course cells that were missing were put back.")
        if slot.role is not Role.PLAIN and not slot.takes_answer:
            for copy in changed:
                self._salvage(slot, copy)
            return as_released
        changed = [one for one in changed if one.source.strip() or one.attachments]
        if not changed:
            return as_released
        if not slot.is_code:
            return _joined(slot, [_own(copy, copy.source) for copy in changed])
        versions = [_own(copy, self._as_code(copy), "code") for copy in changed]
        if slot.role is Role.PLAIN:
            if not versions[-1].source.strip():
                return as_released
            self.behind[slot.index - 1] += versions[:-1]
            return replace(versions[-1], slot=slot)
        return self._last_in_force(slot, versions)

    def _last_in_force(self, slot: Slot, versions: list[Placed]) -> Placed:
        """Of several copies of an answer, the last that defines it counts. All of them run."""
        defining = [one for one in versions if analyse(one.source).binds & slot.names] or versions
        chosen = defining[-1]
        at = versions.index(chosen)
        self.behind[slot.index - 1] += versions[:at]
        self.behind[slot.index][:0] = versions[at + 1 :]
        return replace(chosen, slot=slot)

    def _as_code(self, cell: Handed) -> str:
        source = cell.source if cell.kind == "code" else _FENCE.sub("", cell.source)
        return self._without_tests(source)

    def _without_tests(self, source: str) -> str:
        """`source` without any whole test that was merged or pasted into it."""
        for test in self.sheet.tests:
            if not test.lines or not all(line in source for line in test.lines):
                continue
            statements = analyse(source).statements
            if test.shapes and test.shapes <= {one.shape for one in statements}:
                self._repair(f"The check `{test.name}` was separated from the code around it.")
                kept = [one for one in statements if one.is_import or one.shape not in test.shapes]
                source = _text(kept)
        return source

    def _salvage(self, slot: Slot, copy: Handed) -> None:
        """Keep what the student added to a cell that was not theirs to change."""
        self._repair(f"The course cell `{slot.name}` had been edited, and was restored.")
        if not slot.is_code:
            added = _lines_added(copy.source, slot)
            self.behind[slot.index][:0] = [_own(copy, added)] if added else []
            return
        owned = analyse(slot.cell["source"]).binds - self.sheet.answer_names
        kept = [
            one
            for one in analyse(self._as_code(copy)).statements
            if one.shape not in slot.shapes
            and (one.binds - owned if one.is_import else one.binds and not one.binds & owned)
        ]
        if kept:
            own = Placed(None, "code", _text(kept), True)
            if slot.role is Role.TEST:
                self.behind[slot.index - 1].append(own)
            else:
                self.behind[slot.index].insert(0, own)

    def _adopt_by_name(self, slot: Slot) -> Placed | None:
        """Rule 3, for code. The last definition wins, as it does under Run All."""
        owners = [other for other in self.sheet.answers if other.names & slot.names]
        later = [other.index for other in owners if other.index > slot.index]
        earlier = [other.index for other in owners if other.index < slot.index]
        # Where exercises share a name, each may adopt only from its own stretch of the notebook.
        start = slot.index - 1 if earlier else -1
        end = later[0] - 1 if later else len(self.sheet.slots)
        for index in reversed(range(start, end)):
            for own in reversed(self.behind[index]):
                source = own.source if own.is_code else _FENCE.sub("", own.source)
                if (
                    any(name in source for name in slot.names)
                    and analyse(source).binds & slot.names
                ):
                    self.behind[index].remove(own)
                    self._repair(f"The answer to `{slot.name}` was found in another cell.")
                    return replace(own, slot=slot, kind="code", source=source)
        return None

    def _adopt_by_place(self, slot: Slot, filled: dict[Slot, Placed]) -> Placed:
        """Rule 3, for answers that have no name to go by."""
        answer = filled[slot]
        if slot.is_code and (answer.is_theirs or slot.names):
            return answer
        start = end = slot.index
        while start > 0 and self.sheet.slots[start - 1] not in self.copies:
            start -= 1
        while end + 1 < len(filled) and self.sheet.slots[end + 1] not in self.copies:
            end += 1
        # Text above an answer that is already there is more likely a note on what came before.
        gap = range(slot.index if answer.is_theirs else start - 1, end + 1)
        found = [(at, own) for at in gap for own in self.behind[at] if _suits(own, slot, answer)]
        rivals = self.sheet.slots[slot.index + 1 : end + 1]
        if any(other.takes_answer and other.is_code == slot.is_code for other in rivals):
            found = found[:1]
        for at, own in found:
            self.behind[at].remove(own)
        parts = [own for _, own in found] or self._typed_into_prompt(slot, filled)
        if not parts:
            return answer
        self._repair(f"The answer to `{slot.name}` was found outside its cell.")
        return _joined(slot, [answer, *parts] if answer.is_theirs else parts)

    def _typed_into_prompt(self, slot: Slot, filled: dict[Slot, Placed]) -> list[Placed]:
        if slot.is_code or filled[slot].is_theirs or slot.index == 0:
            return []
        prompt_slot = self.sheet.slots[slot.index - 1]
        prompt = filled[prompt_slot]
        if prompt_slot.role is not Role.PLAIN or prompt.is_code or not prompt.is_theirs:
            return []
        added = _lines_added(prompt.source, prompt_slot)
        return [replace(prompt, source=added)] if added and added != slot.squeezed else []

    def _hoisted(self, cells: list[Placed]) -> list[Placed]:
        """Rule 4."""
        defined = set(BUILTINS)
        waiting = [cell for cell in cells if cell.slot is None and cell.is_code]
        done: dict[Placed, None] = {}

        def place(cell: Placed, is_needed: bool) -> None:
            if cell in waiting:
                waiting.remove(cell)
            code = analyse(cell.source if cell.is_code else "")
            is_stub = cell.slot and cell.slot.takes_answer and not cell.is_theirs
            for name in sorted(code.reads - code.binds - defined) if is_needed and waiting else ():
                source = next((one for one in waiting if name in analyse(one.source).binds), None)
                if source and name not in defined:
                    self._repair("A cell was moved above the code that needs it.")
                    place(source, True)
            defined.update(
                union(one.binds for one in code.statements if one.is_import or not is_stub)
            )
            done[cell] = None

        for cell in cells:
            if cell not in done:
                place(cell, bool(cell.slot and cell.slot.role in (Role.ANSWER, Role.TEST)))
        return list(done)

    def _note_rival_answers(self) -> None:
        """With one version above a check and another below, only the student knows which counts."""
        above: dict[str, set[str]] = defaultdict(set)
        checked: dict[str, Slot] = {}
        for cell in self.handed:
            slot = self.matched.get(cell)
            if slot in self.sheet.answers_to:
                checked |= {name: one for one in self.sheet.answers_to[slot] for name in one.names}
            elif cell.kind == "code" and not (slot and slot.is_untouched(cell.source)):
                for name in analyse(cell.source).binds & self.sheet.answer_names:
                    is_rival = name in checked and above[name] - {cell.source}
                    if is_rival and slot in (None, checked[name]):
                        self.result.doubts[checked[name]] = (
                            f"`{checked[name].name}` lost points, and has different versions "
                            "above and below its check."
                        )
                    above[name].add(cell.source)

    def _note_layout(self) -> None:
        order = [slot.index for slot in self.copies if slot.name]  # In order of first appearance.
        if order != sorted(order):
            self._repair("Cells were put back in the lesson's order.")
        cells = self.result.cells
        loose = [cell for cell in cells if cell.slot is None and not cell.is_code]
        blank = [
            cell.slot.name
            for cell in cells
            if cell.slot and cell.slot.role is Role.WRITTEN and not cell.is_theirs
        ]
        if blank and any(len(cell.source.split()) >= 15 for cell in loose):
            self.result.concerns.append(
                f"The written answer `{blank[0]}` is empty, but there is text in another cell."
            )


def _own(cell: Handed, source: str, kind: str = "") -> Placed:
    return Placed(None, kind or cell.kind, source, True, cell, cell.attachments)


def _joined(slot: Slot, parts: list[Placed]) -> Placed:
    source = "\n\n".join(dict.fromkeys(part.source for part in parts))
    attachments = {name: data for part in parts for name, data in part.attachments.items()}
    return Placed(slot, slot.cell["cell_type"], source, True, parts[0].handed, attachments)


def _suits(own: Placed, slot: Slot, answer: Placed) -> bool:
    if slot.is_code:
        return own.is_code
    # Prose is often typed into a code cell, where it is a comment or a syntax error.
    return not own.is_code or (not answer.is_theirs and not analyse(own.source).statements)


def _lines_added(text: str, slot: Slot) -> str:
    released = set(slot.squeezed.split("\n"))
    return "\n".join(line for line in squeezed(text).split("\n") if line not in released)


def _text(statements: list[Statement]) -> str:
    # Statements that share a line share its text.
    return "\n".join({one.node.lineno: one.text for one in statements}.values())
