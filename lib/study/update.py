"""Move a student's work into the current version of a lesson, with the grader's recovery."""

import hashlib
from dataclasses import replace

from lib.engine.cells import Cell, Notebook, Role
from lib.engine.layout import Placed
from lib.engine.reading import Handed
from lib.engine.recovery import recover
from lib.engine.sheet import Sheet, Slot, squeezed


def carried_over(
    work: list[Handed], old: list[Handed], new: Notebook
) -> tuple[Notebook, list[str]]:
    """The new version holding the student's work, and the damage that was mended on the way."""
    sheet = Sheet("", new, new)
    slots = {slot.cell["id"]: slot for slot in sheet.slots}
    was = {cell.cell_id: squeezed(cell.source) for cell in old}
    by_text = {text: cell_id for cell_id, text in was.items()}
    cells = []
    for cell in work:
        text = squeezed(cell.source)
        cell_id = cell.cell_id if cell.cell_id in was else by_text.get(text, "")
        slot = slots.get(cell_id)
        if was.get(cell_id) == text and not cell.attachments:
            # They left this as it was given, so it becomes whatever the lesson has now.
            cells += [replace(cell, source=slot.released)] if slot else []
        elif slot and slot.role is Role.PLAIN and was[cell_id] != slot.squeezed:
            # Both they and the author changed it: keep both.
            cells += [replace(cell, source=slot.released), replace(cell, cell_id="")]
        else:
            cells.append(cell)
    # A cell that is new in this version is not one that the student lost.
    for slot in sheet.slots:
        if slot.cell["id"] not in was:
            cells.insert(_place_for(slot, cells, slots), _as_handed(slot))
    recovered = recover(sheet, cells, unfinished=True)
    used = set(slots)
    return new | {"cells": [_cell(one, used) for one in recovered.cells]}, recovered.repairs


def _place_for(new: Slot, cells: list[Handed], slots: dict[str, Slot]) -> int:
    indices = (slots[cell.cell_id].index if cell.cell_id in slots else -1 for cell in cells)
    return next((at for at, index in enumerate(indices) if index > new.index), len(cells))


def _as_handed(slot: Slot) -> Handed:
    return Handed(slot.cell["cell_type"], slot.released, slot.cell["id"], slot.name)


def _cell(placed: Placed, used_ids: set[str]) -> Cell:
    original = placed.handed.original if placed.handed else {}
    if placed.slot:
        cell = dict(placed.slot.cell)
    else:
        cell_id = str(original.get("id") or "")
        while not cell_id or cell_id in used_ids:
            cell_id = hashlib.sha256(f"{cell_id}{placed.source}".encode()).hexdigest()[:12]
        used_ids.add(cell_id)
        # A copy of a course cell must not keep its grade id, nor stay locked.
        metadata = original.get("metadata") or {}
        cell = {"id": cell_id, "metadata": {} if "nbgrader" in metadata else metadata}
    cell |= {"cell_type": placed.kind, "source": placed.source}
    if placed.is_code:
        ran = original if "".join(original.get("source") or "") == placed.source else {}
        return cell | {
            "outputs": ran.get("outputs", []),
            "execution_count": ran.get("execution_count"),
        }
    return cell | ({"attachments": placed.attachments} if placed.attachments else {})
