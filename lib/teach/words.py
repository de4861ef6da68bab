"""Numbers and lists as the commands and pages put them."""

from collections.abc import Sequence
from datetime import datetime


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def counted(amount: float, noun: str) -> str:
    return f"{number(amount)} {noun}{'' if amount == 1 else 's'}"


def when(time: datetime) -> str:
    return f"{time.day} {time:%B %Y, %H:%M %Z}"


def listed(heading: str, items: Sequence[str]) -> list[str]:
    """Lines for a terminal, where a control character in a name would act as a command."""
    lines = ["".join(one if one.isprintable() else " " for one in item) for item in items]
    return [f"{heading}:", *(f"  {line}" for line in lines)] if lines else []
