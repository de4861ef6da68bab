"""Write out the notebook that was graded, for nbgrader's formgrader to show.

The formgrader renders HTML in the marker's own Jupyter session, so none of the student's gets in.
"""

import re
from typing import Any

from lib.engine.cells import Cell, Notebook
from lib.engine.layout import Placed
from lib.engine.recovery import Recovered
from lib.engine.session import Ran, Run
from lib.engine.sheet import Sheet

_TAG_START = re.compile(r"<(?=[A-Za-z/!?])")
_IMAGE_TAG = re.compile(r"""<img\s[^<>]*?src=["']((?:attachment:)?[\w./-]+)["'][^<>]*>""")
_BASE64 = re.compile(r"[A-Za-z0-9+/=\s]*")
_PICTURES = ("image/png", "image/jpeg", "image/gif")


def graded_notebook(sheet: Sheet, work: Recovered, run: Run) -> Notebook:
    cells = [_cell(one, run.cells.get(one), at) for at, one in enumerate(work.cells)]
    return {"cells": cells, "metadata": sheet.metadata, "nbformat": 4, "nbformat_minor": 5}


def _cell(placed: Placed, ran: Ran | None, at: int) -> Cell:
    cell = {"id": f"student-{at}", "metadata": {}} | (placed.slot.cell if placed.slot else {})
    if placed.is_code:
        count, outputs = (at + 1, _outputs(ran)) if ran else (None, [])
        return cell | {
            "cell_type": "code",
            "source": placed.source,
            "execution_count": count,
            "outputs": outputs,
        }
    if not placed.is_theirs:
        return cell
    # A space after `<` stops it opening a tag, and changes nothing in a formula.
    source = _TAG_START.sub("< ", _IMAGE_TAG.sub(r"![picture](\1)", placed.source))
    return cell | {"cell_type": "markdown", "source": source, "attachments": _pictures(placed)}


def _pictures(placed: Placed) -> dict[str, Any]:
    return {
        name: {kind: bundle[kind]}
        for name, bundle in placed.attachments.items()
        for kind in _PICTURES
        if isinstance(bundle, dict) and _is_base64(bundle.get(kind))
    }


def _is_base64(value: Any) -> bool:
    return isinstance(value, str) and bool(_BASE64.fullmatch(value))


def _outputs(ran: Ran) -> list[dict[str, Any]]:
    outputs: list[dict[str, Any]] = []
    for kind, text in ran.outputs:
        if kind in ("stdout", "stderr"):
            outputs.append({"output_type": "stream", "name": kind, "text": text})
        else:
            form = "image/png" if kind == "png" and _is_base64(text) else "text/plain"
            outputs.append({"output_type": "display_data", "data": {form: text}, "metadata": {}})
    if ran.stopped:
        outputs.append(_error("Stopped", f"This cell {ran.stopped}.", ""))
    elif ran.error:
        outputs.append(_error(ran.error.name, ran.error.text, ran.error.trace))
    return outputs


def _error(name: str, text: str, trace: str) -> dict[str, Any]:
    # An error with no trace has displayed its own account already.
    lines = [trace, f"{name}: {text}"] if trace else [text.partition("\n")[0]]
    return {"output_type": "error", "ename": name, "evalue": text, "traceback": lines}
