"""Notice when a function that the tests rely on, such as `np.allclose`, has been replaced."""

import operator
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

_SMALL_PACKAGE = 30  # Loaded modules. A package of checks is watched whole; NumPy is too big.
_ALWAYS = ("builtins", "math", "numpy", "numpy.testing", "unittest.case")
_SELF_PATCHING = ("sys", "warnings", "matplotlib", "IPython")


class Watch:
    def __init__(self, imported: Iterable[str]) -> None:
        self._watched: list[tuple[str, Any, list[str], list[Any]]] = []
        names = set(_ALWAYS)
        for name in imported:
            family = [one for one in sys.modules if f"{one}.".startswith(f"{name}.")]
            names.update(family if len(family) <= _SMALL_PACKAGE else [name])
        for name in sorted(names & set(sys.modules)):
            if name.partition(".")[0] not in _SELF_PATCHING:
                self._add(name, sys.modules[name])

    def _add(self, label: str, owner: Any) -> None:
        contents = vars(owner)
        keys = [
            key for key, value in contents.items() if callable(value) or type(value) is ModuleType
        ]
        self._watched.append((label, contents, keys, [contents[key] for key in keys]))
        for key in keys if isinstance(owner, ModuleType) and label != "builtins" else ():
            value = contents[key]
            is_defined_here = isinstance(value, type) and value.__module__ == label
            if is_defined_here and label != "numpy":
                self._add(f"{label}.{key}", value)

    def replaced(self) -> list[str]:
        return [
            f"{label}.{key}"
            for label, contents, keys, values in self._watched
            if not all(map(operator.is_, map(contents.get, keys), values))
            for key, value in zip(keys, values, strict=True)
            if contents.get(key) is not value
        ]
