"""Notice when a by-hand exercise is passed on to a library."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

_LIBRARIES = ("sklearn", "scipy")


@dataclass(frozen=True)
class ByHand:
    allow: Collection[str]  # Library routines that the exercise permits.
    ban: Collection[str]  # NumPy routines that would be the whole exercise.
    check_files: Collection[str]  # The checks' own code may call what it likes.

    @contextmanager
    def watch(self) -> Iterator[list[str]]:
        """Yield a list that fills with the routines that should not have been called."""
        found: list[str] = []

        def on_event(frame: FrameType, event: str, _: Any) -> None:
            if event == "call" and self._forbids(frame):
                found.append(_routine(frame))

        previous = sys.getprofile()
        sys.setprofile(on_event)
        try:
            yield found
        finally:
            sys.setprofile(previous)

    def _forbids(self, frame: FrameType) -> bool:
        package, name = _package(frame), frame.f_code.co_name
        if package not in _LIBRARIES and not (package == "numpy" and name in self.ban):
            return False
        caller = frame.f_back
        if caller is None or name in ("<module>", "__getattr__"):  # Importing is not calling.
            return False
        # The check is the caller when the answer is the library's routine under another name.
        from_student = caller.f_globals.get("__name__") in ("__main__", "lib.checks.cases")
        if not from_student or caller.f_code.co_filename in self.check_files:
            return False
        wrapped = (getattr(value, "__name__", None) for value in frame.f_locals.values())
        return not any(routine in self.allow for routine in (name, *wrapped))


def _routine(frame: FrameType) -> str:
    """A decorator's wrapper runs first, and holds the routine that the student named."""
    wrapped: Iterator[Any] = (
        frame.f_locals.get(name) for name in ("func", "fun", "fit_method", "f")
    )
    return next((one.__name__ for one in wrapped if hasattr(one, "__code__")), frame.f_code.co_name)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
