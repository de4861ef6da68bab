"""Match what a student's code did against what known mistakes do.

`course build` runs each wrong answer on the visible cases and records its symptoms: what came
back wherever it failed. Only those and the diagnosis are released, never the wrong code.
"""

import json
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

from lib.checks.compare import as_array

FILE_NAME = ".diagnoses.json"
_LONGEST = 60  # Values kept from one array.


class Mistake(TypedDict):
    diagnosis: str
    symptoms: dict[str, Any]


def recorded(exercise: str) -> list[Mistake]:
    """The mistakes recorded beside the running notebook; none if it was moved on its own."""
    path = Path(FILE_NAME)
    return json.loads(path.read_bytes()).get(exercise, []) if path.is_file() else []


def symptom(value: Any) -> Any:
    """`value` as short plain data, rounded so that it is the same on every machine."""
    if isinstance(value, BaseException):
        # These types cover many faults, and their first words tell the faults apart.
        is_broad = isinstance(value, ValueError | TypeError | IndexError | AttributeError)
        words = re.findall(r"[a-z]+", str(value).lower())[:2] if is_broad else []
        return " ".join([type(value).__name__, *words])
    if isinstance(value, Mapping):
        return [[str(key), symptom(value[key])] for key in sorted(value, key=str)]
    array = as_array(value)
    if array is None:
        return [symptom(part) for part in value] if isinstance(value, list | tuple) else "other"
    step = math.ceil(array.size / _LONGEST) or 1
    values = [_rounded(item) for item in array.ravel()[::step].tolist()]
    return values[0] if array.ndim == 0 else [str(array.shape), *values]


def best_match(symptoms: dict[str, Any], mistakes: list[Mistake]) -> Mistake | None:
    """The mistake that explains the first failure and agrees most with the others."""
    first = next(iter(symptoms))
    best, best_score = None, 0.0
    for mistake in mistakes:
        known = mistake["symptoms"]
        shared = [key for key in known if key in symptoms and _alike(symptoms[key], known[key])]
        # Two mistakes at once hide some of each other's symptoms, so one telling value will do.
        if first in shared and (len(shared) == len(known) or _is_telling(known[first])):
            score = len(shared) / len(known.keys() | symptoms.keys())
            if score > best_score:
                best, best_score = mistake, score
    return best


def _rounded(item: Any) -> Any:
    if isinstance(item, str):
        return item
    return float(f"{round(item, 9):.5g}") + 0.0 if math.isfinite(item) else str(item)


def _alike(left: Any, right: Any) -> bool:
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(_alike, left, right))
    if isinstance(left, float) and isinstance(right, float):
        return math.isclose(left, right, rel_tol=3e-4, abs_tol=1e-7)
    return bool(left == right)


def _is_telling(value: Any) -> bool:
    """Whether unrelated code is unlikely to return `value` by chance."""
    if isinstance(value, list):
        is_a_pattern = len(value) > 6 and any(item != value[1] for item in value[1:])
        return is_a_pattern or any(map(_is_telling, value))
    return isinstance(value, float) and abs(value) not in (0, 0.5, 1, 2)
