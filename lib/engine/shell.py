"""An IPython shell with no front end: it collects a bounded record of what each cell shows."""

import io
import sys
from base64 import b64encode
from types import FrameType
from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

MAX_TEXT = 20_000  # Characters that one cell may print or display.
MAX_PICTURES = 2_000_000  # Characters of base64 for one cell.
MAX_OUTPUTS = 100
_INTERACTIVE_MAGICS = ("pip", "conda", "mamba", "uv", "debug", "pdb", "timeit", "pinfo", "pinfo2")
STUDENT_FILE, COURSE_FILE = "<your cell", "<course cell"


class Leftover(Exception):
    """Something that works only with a person at the keyboard."""


class Outputs:
    def __init__(self) -> None:
        self.items: list[dict[str, str]] = []
        self.complained = False  # Whether the course's own code wrote to stderr.
        self._text, self._pictures = MAX_TEXT, MAX_PICTURES

    def write(self, kind: str, text: str) -> None:
        if self._text <= 0 or not text:
            return
        kept, self._text = text[: self._text], self._text - len(text)
        kept += "\n... output truncated ..." if self._text <= 0 else ""
        if kind != "display" and self.items and self.items[-1]["kind"] == kind:
            self.items[-1]["text"] += kept
        elif len(self.items) < MAX_OUTPUTS:
            self.items.append({"kind": kind, "text": kept})

    def display(self, data: dict[str, Any]) -> None:
        png = data.get("image/png")
        png = b64encode(png).decode() if isinstance(png, bytes) else png
        if isinstance(png, str) and len(png) <= self._pictures and len(self.items) < MAX_OUTPUTS:
            self._pictures -= len(png)
            self.items.append({"kind": "png", "text": png})
        else:
            self.write("display", str(data.get("text/plain", "")))


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str, outputs: Outputs) -> None:
        self.name, self._outputs = name, outputs

    def write(self, text: str) -> int:
        if self.name == "stderr" and text and _is_course_speaking(sys._getframe(1)):
            self._outputs.complained = True
        self._outputs.write(self.name, str(text))
        return len(text)


def _is_course_speaking(frame: FrameType | None) -> bool:
    """A test may fail by writing to stderr. A warning or a student's print is only noise."""
    files = []
    while frame:
        files.append(frame.f_code.co_filename)
        frame = frame.f_back
    is_noise = any(file.startswith(STUDENT_FILE) or file.endswith("warnings.py") for file in files)
    return not is_noise and any(file.startswith(COURSE_FILE) for file in files)


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        self.shell.outputs.display(data)

    def clear_output(self, wait: bool = False) -> None:
        pass


class Shell(InteractiveShell):
    outputs = Outputs()

    @classmethod
    def create(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        return cls.instance(config=config, display_pub_class=_Publisher)

    def show(self, value: Any) -> None:
        self.outputs.display(self.display_formatter.format(value)[0])  # type: ignore[union-attr]

    def init_virtualenv(self) -> None:
        pass

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def ask_exit(self) -> None:
        raise Leftover("exit()")

    def system(self, command: str) -> None:
        raise Leftover("a shell command")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> None:
        raise Leftover("a shell command")

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name == "matplotlib":  # Figures are always drawn inline.
            return None
        if magic_name in _INTERACTIVE_MAGICS:
            raise Leftover(f"%{magic_name}")
        try:
            return super().run_line_magic(magic_name, line, _stack_depth + 1)
        except ImportError as error:  # An extension that is installed only on their machine.
            raise Leftover(f"%{magic_name}") from error
