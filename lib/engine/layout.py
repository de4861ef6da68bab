"""A notebook being mended: the instructor's cells in order, with the student's own between them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from lib.engine.reading import Handed
from lib.engine.sheet import Sheet, Slot, squeezed

_FENCED = re.compile(r"^[ \t]*```\w*[ \t]*\n(.*?)^[ \t]*```", re.MULTILINE | re.DOTALL)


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

    @property
    def as_code(self) -> str:
        """Its text as Python: of a markdown cell, what is fenced if anything is."""
        return self.source if self.is_code else "".join(_FENCED.findall(self.source)) or self.source


@dataclass
class Layout:
    sheet: Sheet
    filled: dict[Slot, Placed] = field(default_factory=dict)
    # The student's own cells, by the index of the slot that they follow. -1 is the top.
    behind: dict[int, list[Placed]] = field(default_factory=lambda: defaultdict(list))
    present: set[Slot] = field(default_factory=set)  # The slots that were found in the hand-in.
    repairs: list[str] = field(default_factory=list)

    def cells(self) -> list[Placed]:
        cells = list(self.behind[-1])
        for slot in self.sheet.slots:
            cells += [self.filled[slot], *self.behind[slot.index]]
        return cells


def own(cell: Handed, source: str | None = None, kind: str = "") -> Placed:
    text = cell.source if source is None else source
    return Placed(None, kind or cell.kind, text, True, cell, cell.attachments)


def joined(slot: Slot, parts: list[Placed]) -> Placed:
    source = "\n\n".join(dict.fromkeys(part.source for part in parts))
    attachments = {name: data for part in parts for name, data in part.attachments.items()}
    return Placed(slot, slot.cell["cell_type"], source, True, parts[0].handed, attachments)


def lines_added(text: str, *known: str) -> str:
    old = {line for one in known for line in squeezed(one).split("\n")}
    return "\n".join(line for line in squeezed(text).split("\n") if line not in old)
