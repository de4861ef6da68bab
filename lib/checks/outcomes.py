"""What a check has to say, and how that looks as text and in a notebook."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from IPython.display import display

_LONGEST_VALUE = 700

# The card says everything, so JupyterLab need not repeat the error's one line beneath it.
_HIDE_ERROR = (
    "<style>.jp-OutputArea-child:has(.course-check) + .jp-OutputArea-child"
    ":has([data-mime-type='application/vnd.jupyter.stderr']){display:none}</style>"
)


@dataclass
class Card:
    headline: str
    colour: str
    facts: list[tuple[str, str]] = field(default_factory=list)
    advice: str = ""
    picture: str = ""

    def text(self) -> str:
        lines = [self.headline]
        for label, value in self.facts:
            lines.append(f"  {label:<10} " + value.replace("\n", "\n" + " " * 13))
        return "\n".join([*lines, f"  {self.advice}"]).rstrip()

    def html(self) -> str:
        rows = "".join(
            f"<span style='opacity:.75'>{escape(label)}</span>"
            f"<pre style='margin:0;background:none;white-space:pre-wrap'>{escape(value)}</pre>"
            for label, value in self.facts
        )
        grid = "display:grid;grid-template-columns:max-content 1fr;gap:4px 16px;margin-top:6px"
        return (
            f"<div class='course-check' style='border-left:5px solid {self.colour};"
            f"background:{self.colour}14;padding:8px 14px;max-width:52em'>"
            f"<b>{_with_code(self.headline)}</b>"
            + (f"<div style='{grid};align-items:baseline'>{rows}</div>" if rows else "")
            + self.picture
            + (
                f"<div style='margin-top:6px'>{_with_code(self.advice)}</div>"
                if self.advice
                else ""
            )
            + "</div>"
        )

    def show(self, *, before_error: bool = False) -> None:
        html = self.html() + (_HIDE_ERROR if before_error else "")
        display({"text/html": html, "text/plain": self.text()}, raw=True)


class Unsolved(AssertionError):
    """Raised by a check that did not pass, because nbgrader withholds points only for errors."""

    def __init__(self, card: Card, diagnosis: str, symptoms: dict[str, Any] | None = None) -> None:
        super().__init__(card.text())
        self.card = card
        self.diagnosis = str(diagnosis)
        self.symptoms = symptoms or {}

    def _render_traceback_(self) -> list[str]:
        return [self.card.headline]


class NotAttempted(Unsolved):
    """There is no answer to check yet."""


class NotYetRight(Unsolved):
    """There is an answer, and it is wrong."""


PASSED, WAITING, WRONG = "#009e73", "#7a8699", "#d55e00"


def shown(value: Any) -> str:
    """A value as a student would want to read it."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        # Rounding error is shown as 0, but a value that is merely small must stay visible.
        sizes = np.abs(value) if value.dtype.kind == "f" else np.ones(1)
        is_plain = not np.any((sizes > 1e-14) & (sizes < 1e-3))
        text = np.array2string(
            value, precision=4, suppress_small=is_plain, separator=", ", threshold=80
        )
    elif type(value) is float:
        text = repr(float(f"{value:.6g}"))
    elif type(value) in (tuple, list):
        parts = [shown(part) for part in value[:_LONGEST_VALUE]]
        inside = (",\n" if any("\n" in part for part in parts) else ", ").join(parts)
        opening, closing = ("(", ",)" if len(value) == 1 else ")") if type(value) is tuple else "[]"
        text = opening + inside.replace("\n", "\n ") + closing
    elif isinstance(value, np.random.Generator):
        text = "a seeded random generator"
    else:
        text = f"the function {value.__name__}" if hasattr(value, "__code__") else repr(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + " …"


def _with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
