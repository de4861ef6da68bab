"""Let a visible check recognise an answer without showing it."""

import hashlib
from typing import Any

import numpy as np

from lib.checks.compare import as_array


def seal(exercise: str, answer: Any, decimals: int = 2) -> str:
    """A digest of `answer`. Letter case, containers and digits past `decimals` do not count."""
    text = f"{exercise}:{_spelled(answer, decimals, 0)}"
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def opens(exercise: str, answer: Any, digest: str, decimals: int) -> bool:
    # 0.615 is an honest rounding of both 0.6146 and 0.6154, so a half may go either way.
    nudged = (_spelled(answer, decimals, nudge) for nudge in (0, 1e-9, -1e-9))
    return any(seal(exercise, text) == digest for text in nudged)


def _spelled(answer: Any, decimals: int, nudge: float) -> str:
    if isinstance(answer, str):
        return answer.strip().lower()
    if isinstance(answer, set | frozenset):
        return f"[{','.join(sorted(_spelled(item, decimals, nudge) for item in answer))}]"
    if isinstance(answer, list | tuple | range) or np.ndim(answer) > 0:
        return f"[{','.join(_spelled(item, decimals, nudge) for item in answer)}]"
    number = as_array(answer)
    return "?" if number is None else repr(round(float(number) + nudge, decimals) + 0.0)
