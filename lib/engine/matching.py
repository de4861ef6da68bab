"""Tell which of the instructor's cells each handed-in cell began as."""

from collections import Counter

from lib.engine.cells import Role
from lib.engine.code import analyse
from lib.engine.reading import Handed
from lib.engine.sheet import Sheet, Slot, squeezed, telling_lines

_SIMILAR = 0.6


def match(sheet: Sheet, cells: list[Handed]) -> dict[Handed, Slot]:
    """By grade id, then cell id, then text, then similar text. The rest are the student's own."""
    by_name = {slot.name: slot for slot in sheet.slots if slot.name}
    by_id = {slot.cell["id"]: slot for slot in sheet.slots if "id" in slot.cell}
    repeats = Counter(slot.squeezed for slot in sheet.slots)
    by_text = {slot.squeezed: slot for slot in sheet.slots if repeats[slot.squeezed] == 1}
    found: dict[Handed, Slot] = {}
    for cell in cells:
        slot = by_name.get(cell.grade_id) or by_id.get(cell.cell_id)
        if slot is None and cell.source.strip():
            slot = by_text.get(squeezed(cell.source))
        if slot:
            found[cell] = slot
    taken = set(found.values())
    vacant = [slot for slot in sheet.slots if slot not in taken and not slot.takes_answer]
    for cell in (cell for cell in cells if cell not in found):
        if slot := _most_similar(sheet, cell, vacant):
            found[cell] = slot
            vacant.remove(slot)
    return found


def likeness(sheet: Sheet, cells: list[Handed]) -> float:
    """The share of the lesson's prose or of its code, whichever is more, that is in `cells`."""
    present = telling_lines("\n".join(cell.source for cell in cells))
    shares = []
    for is_code in (True, False):
        slots = [slot for slot in sheet.slots if slot.is_code == is_code]
        if lines := frozenset().union(*(slot.lines for slot in slots)):
            shares.append(len(lines & present) / len(lines))
    return max(shares, default=1.0)


def _most_similar(sheet: Sheet, cell: Handed, slots: list[Slot]) -> Slot | None:
    if not slots:
        return None
    lines = telling_lines(cell.source)
    is_code = cell.kind == "code"
    is_answer = is_code and bool(analyse(cell.source).binds & sheet.answer_names)

    def similarity(slot: Slot) -> float:
        if slot.is_code != is_code or (is_answer and slot.role is Role.PLAIN):
            return 0
        if slot.is_untouched(cell.source):
            return 2
        return len(lines & slot.lines) / len(slot.lines) if slot.lines else 0

    best = max(slots, key=similarity)
    return best if similarity(best) >= _SIMILAR else None
