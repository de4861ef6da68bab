"""Find the work that belongs in an answer cell and was put somewhere else."""

from dataclasses import replace

from lib.engine.cells import Role
from lib.engine.code import analyse
from lib.engine.layout import Layout, Placed, joined, lines_added
from lib.engine.sheet import Slot


def adopt_code(layout: Layout, slot: Slot) -> None:
    """An empty answer takes the cell that defines its names: from nearby, else from anywhere."""
    if layout.filled[slot].is_theirs:
        return
    home = _home(layout, slot)
    rivals = _rivals(layout, slot, home)
    sharers = [one for one in layout.sheet.answers if one.names & slot.names and one is not slot]
    nearby = [cell for index in home for cell in layout.behind[index]]
    defining = [cell for cell in nearby if _defines(cell, slot.names)]
    if not defining and (not slot.names or slot.role is Role.WRITTEN) and not _far(layout, slot):
        defining = [cell for cell in nearby if cell.is_code]
    if defining:
        # The last definition wins, as under Run All, unless later ones are other exercises'.
        is_contested = any(one in sharers or not one.names for one in rivals)
        answer = defining[0 if is_contested else -1]
        at = nearby.index(answer)
        for index in home:
            layout.behind[index] = []
        before, after = nearby[:at], nearby[at + 1 :]
    elif not sharers and (far := _far(layout, slot)):
        *before, answer = _taken_with_its_steps(far, slot)
        after = []
    else:
        return
    layout.behind[slot.index - 1] += before
    layout.behind[slot.index][:0] = after
    layout.filled[slot] = replace(answer, slot=slot, kind="code", source=answer.as_code)
    layout.repairs.append(f"The answer to `{slot.name}` was found in another cell.")


def adopt_prose(layout: Layout, slot: Slot) -> None:
    """Text near a written answer goes to the marker: a wasted look costs less than a false 0."""
    answer = layout.filled[slot]
    home = _home(layout, slot)
    rivals = _rivals(layout, slot, home)
    if rivals and slot in layout.present:
        home = range(home.start, slot.index)  # What lies below is the missing neighbour's.
    if answer.is_theirs:
        home = range(slot.index, home.stop)  # What lies above is a note on something else.
    parts = _take_prose(layout, home, 1 if rivals else None)
    if not parts and not answer.is_theirs and not rivals:
        parts = _take_prose(layout, _stretch(layout, slot), None) + _echoes(layout, slot, home)
    if parts:
        layout.filled[slot] = joined(slot, [answer, *parts] if answer.is_theirs else parts)
        layout.repairs.append(f"The answer to `{slot.name}` was found outside its cell.")


def adopt_any_prose(layout: Layout, slot: Slot) -> None:
    """If the cell itself has gone and nothing lay near, the marker sees all that is left over."""
    loose = [cell for cell in layout.cells() if not (cell.slot or cell.is_code)]
    if loose and slot not in layout.present and not layout.filled[slot].is_theirs:
        layout.filled[slot] = joined(slot, loose)
        layout.repairs.append(f"The cell `{slot.name}` was missing, so your other text was used.")


def _home(layout: Layout, slot: Slot) -> range:
    """The gaps on both sides of a slot, reaching across any neighbours that were deleted."""
    slots = layout.sheet.slots
    start = end = slot.index
    while start > 0 and slots[start - 1] not in layout.present:
        start -= 1
    while end + 1 < len(slots) and slots[end + 1] not in layout.present:
        end += 1
    return range(start - 1, end + 1)


def _stretch(layout: Layout, slot: Slot) -> range:
    """A written answer's question and hints above it, and the prose just below."""
    slots = layout.sheet.slots
    start = slot.index
    while start > 0 and _is_prose(slots[start - 1]):
        start -= 1
    has_sequel = slot.index + 1 < len(slots) and _is_prose(slots[slot.index + 1])
    is_next_question = any(one.takes_answer for one in slots[slot.index + 2 : slot.index + 3])
    return range(start, slot.index + 1 + (has_sequel and not is_next_question))


def _is_prose(slot: Slot) -> bool:
    return not slot.is_code and slot.role in (Role.PLAIN, Role.LOCKED)


def _rivals(layout: Layout, slot: Slot, home: range) -> list[Slot]:
    later = layout.sheet.slots[slot.index + 1 : home.stop]
    return [one for one in later if one.takes_answer and one.is_code == slot.is_code]


def _defines(cell: Placed, names: frozenset[str]) -> bool:
    return any(name in cell.source for name in names) and bool(analyse(cell.as_code).binds & names)


def _far(layout: Layout, slot: Slot) -> list[Placed]:
    """The last run of the student's own cells in which this answer is defined."""
    runs = (layout.behind[index] for index in sorted(layout.behind, reverse=True))
    return next((run for run in runs if any(_defines(cell, slot.names) for cell in run)), [])


def _taken_with_its_steps(run: list[Placed], slot: Slot) -> list[Placed]:
    """Remove from `run` the answer, and the cells above it that it is built from."""
    answer = next(cell for cell in reversed(run) if _defines(cell, slot.names))
    taken, needed = [answer], analyse(answer.as_code).reads
    for cell in reversed(run[: run.index(answer)]):
        code = analyse(cell.source if cell.is_code else "")
        if any(needed & (one.binds | one.changes) for one in code.statements):
            taken.append(cell)
            needed |= code.reads
    run[:] = [cell for cell in run if cell not in taken]
    return taken[::-1]


def _take_prose(layout: Layout, gaps: range, most: int | None) -> list[Placed]:
    found = [cell for index in gaps for cell in layout.behind[index] if not cell.is_code][:most]
    for index in gaps:
        layout.behind[index] = [cell for cell in layout.behind[index] if cell not in found]
    return found


def _echoes(layout: Layout, slot: Slot, home: range) -> list[Placed]:
    """Copies of what may be prose: lines typed into the lesson's text, and code cells that
    define nothing, such as a comment, a string or a syntax error."""
    parts = []
    for other in (layout.sheet.slots[index] for index in _stretch(layout, slot)):
        cell = layout.filled[other]
        if cell.is_theirs and (added := lines_added(cell.source, other.released, slot.released)):
            parts.append(replace(cell, source=added))
    for cell in (cell for index in home for cell in layout.behind[index] if cell.is_code):
        if not analyse(cell.source).binds:
            parts.append(replace(cell, source=f"```\n{cell.source}\n```"))
    return parts
