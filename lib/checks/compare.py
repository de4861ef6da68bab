"""Decide whether a value is the expected one, without trusting the value's own `==`."""

from collections.abc import Mapping
from numbers import Number
from typing import Any

import numpy as np

from lib.checks.advice import Advice

TOLERANCE = 1e-4


def as_array(value: Any) -> np.ndarray | None:
    """`value` as a plain array of numbers or of text, or None if it is neither."""
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(item, Number) for item in array.flat):
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    return array if array.dtype.kind in "biufU" else None


def equals_anything(value: Any) -> bool:
    if type(value) in (list, tuple):
        return any(equals_anything(item) for item in value)
    if type(value) is np.ndarray:
        return value.dtype == object and any(equals_anything(item) for item in value.flat)
    if isinstance(value, np.generic):
        return False
    try:
        return (value == object()) is True
    except Exception:
        return False


def difference(got: Any, expected: Any, rtol: float, atol: float) -> Advice | None:
    """How `got` differs from `expected`, in which a tuple stands for several results."""
    if isinstance(expected, Mapping):
        if not isinstance(got, Mapping) or set(got) != set(expected):
            return Advice.TYPE
        got, expected = tuple(got[key] for key in expected), tuple(expected.values())
    if isinstance(expected, tuple):
        has_parts = isinstance(got, tuple | list) or np.ndim(as_array(got)) > 0  # type: ignore[arg-type]
        if not has_parts or len(got) != len(expected):
            return Advice.PARTS
        found = (difference(*pair, rtol, atol) for pair in zip(got, expected, strict=True))
        return next(filter(None, found), None)
    if expected is None:
        return None if got is None else Advice.VALUES
    array = as_array(got)
    if array is None:
        return Advice.TYPE
    return _array_difference(array, np.asarray(expected), rtol, atol)


def _array_difference(
    got: np.ndarray, expected: np.ndarray, rtol: float, atol: float
) -> Advice | None:
    if got.shape != expected.shape:
        if expected.ndim == 0:
            return Advice.NOT_A_NUMBER
        fits_turned = got.T.shape == expected.shape and not _array_difference(
            got.T, expected, rtol, atol
        )
        return Advice.TRANSPOSED if fits_turned else Advice.SHAPE
    if got.size == 0:
        return None
    if "U" in (got.dtype.kind, expected.dtype.kind):
        if got.dtype.kind != expected.dtype.kind:
            return Advice.TYPE
        return None if np.array_equal(got, expected) else Advice.VALUES
    if expected.dtype == bool and expected.ndim > 0 and got.dtype != bool:
        return Advice.NOT_A_MASK
    if expected.dtype.kind != "f":
        rtol = 0  # A count of 20,001 is not a count of 20,000.
    got, expected = got.astype(float), expected.astype(float)

    def close(left: np.ndarray, right: np.ndarray) -> bool:
        return np.allclose(left, right, rtol=rtol, atol=atol, equal_nan=True)

    if np.array_equal(got, expected) or close(got, expected):
        return None
    if atol >= TOLERANCE and np.array_equal(got, expected.round(3)):
        return None
    if (np.isnan(got) & ~np.isnan(expected)).any():
        return Advice.NAN
    if (np.isinf(got) & ~np.isinf(expected)).any():
        return Advice.INFINITY
    if close(-got, expected):
        return Advice.SIGN
    if got.size > 1 and close(np.trunc(expected), got):
        return Advice.INTEGERS
    if got.any() and np.array_equal(got, expected.round(2)):
        return Advice.ROUNDED
    if got.ndim == 1 and len(set(got)) > 2 and close(np.sort(got), np.sort(expected)):
        return Advice.ORDER
    return Advice.VALUES


def renumbered(labels: np.ndarray) -> np.ndarray:
    """Cluster labels numbered in order of first appearance, so equal groupings are equal."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def unchanged(now: Any, before: Any) -> bool:
    """Whether an argument still holds what it held before the call."""
    if isinstance(before, np.ndarray):
        return now.shape == before.shape and now.tobytes() == before.tobytes()
    if isinstance(before, list | tuple):
        return len(now) == len(before) and all(map(unchanged, now, before))
    if isinstance(before, dict):
        return list(now) == list(before) and unchanged(list(now.values()), list(before.values()))
    return True
