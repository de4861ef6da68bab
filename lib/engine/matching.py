"""Tell which of the instructor's cells each handed-in cell began as."""

from lib.engine.cells import Role
from lib.engine.code import analyse
from lib.engine.reading import Handed
from lib.engine.sheet import Sheet, Slot, squeezed, telling_lines

_SIMILAR = 0.6


def match(sheet: Sheet, cells: list[Handed]) -> dict[Handed, Slot]:
    """By grade id, then cell id, then text, then similar text. The rest are the student's own."""
    found = _by_label(sheet, cells)
    vacant = dict.fromkeys(sheet.slots)
    for taken in found.values():
        vacant.pop(taken, None)
    anchor, strays = -1, 0
    for cell in cells if vacant else ():
        slot = found.get(cell)
        if slot is None and (slot := _by_text(sheet, cell, vacant, anchor, strays)):
            found[cell] = slot
            del vacant[slot]
        anchor, strays = (slot.index, 0) if slot else (anchor, strays + 1)
    course_cells = [slot for slot in vacant if not slot.takes_answer]
    for cell in (cell for cell in cells if cell not in found):
        if course_cells and (slot := _most_similar(sheet, cell, course_cells)):
            found[cell] = slot
            course_cells.remove(slot)
    return found


def likeness(sheet: Sheet, cells: list[Handed]) -> float:
    """The share of the lesson's prose or of its code, whichever is more, that is in `cells`.

    What comes before the first question or after the last may be the same in every lesson.
    """
    graded = [slot.index for slot in (*sheet.answers, *sheet.tests)]
    body = sheet.slots[max(min(graded) - 1, 0) : max(graded) + 1] if graded else sheet.slots
    present = telling_lines("\n".join(cell.source for cell in cells))
    shares = []
    for is_code in (True, False):
        if lines := frozenset().union(*(slot.lines for slot in body if slot.is_code == is_code)):
            shares.append(len(lines & present) / len(lines))
    return max(shares, default=1.0)


def _by_label(sheet: Sheet, cells: list[Handed]) -> dict[Handed, Slot]:
    """An answer may have several copies. Any other cell has one, and further copies are the
    student's own, as when they paste the set-up again to reset a variable."""
    found: dict[Handed, Slot] = {}
    holders: dict[Slot, Handed] = {}
    for cell in cells:
        slot = sheet.by_name.get(cell.grade_id) or sheet.by_id.get(cell.cell_id)
        if slot is None:
            continue
        holder = None if slot.takes_answer else holders.get(slot)
        if holder and (slot.is_untouched(holder.source) or not slot.is_untouched(cell.source)):
            continue
        if holder:
            del found[holder]
        found[cell], holders[slot] = slot, cell
    return found


def _by_text(
    sheet: Sheet, cell: Handed, vacant: dict[Slot, None], anchor: int, strays: int
) -> Slot | None:
    same = [slot for slot in sheet.by_text.get(squeezed(cell.source), ()) if slot in vacant]
    ahead = [slot for slot in same if slot.index > anchor] or same
    # Stubs all read alike. In a row of them, each stray cell passed stands for a worked one.
    in_a_row = [slot for slot in ahead if slot.index <= anchor + 1 + strays]
    return in_a_row[-1] if in_a_row else next(iter(ahead), None)


def _most_similar(sheet: Sheet, cell: Handed, slots: list[Slot]) -> Slot | None:
    lines = telling_lines(cell.source)
    is_code = cell.kind == "code"
    is_answer = is_code and bool(analyse(cell.source).binds & sheet.answer_names)

    def similarity(slot: Slot) -> float:
        if slot.is_code != is_code or (is_answer and slot.role is Role.PLAIN) or not slot.lines:
            return 0
        return len(lines & slot.lines) / len(slot.lines)

    best = max(slots, key=similarity)
    return best if similarity(best) >= _SIMILAR else None
