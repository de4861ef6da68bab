"""Run a plan in a kernel, starting again without any cell that brings the kernel down."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psutil

from lib.engine.launcher import Launcher
from lib.engine.layout import Placed
from lib.engine.plan import Step
from lib.engine.scratch import Scratch
from lib.engine.watchdog import MAX_DISK, MAX_MEMORY, Guard

_MAX_REPLY = 4_000_000
_MAX_KEPT_OUTPUT = 20_000_000
_MAX_STOPS = 12  # A notebook that goes wrong more often than this goes to a person.


class KernelFault(Exception):
    """The grader could not start a kernel. That is never the student's doing."""


@dataclass(frozen=True)
class Error:
    name: str
    text: str
    trace: str
    line: str
    diagnosis: str


@dataclass
class Ran:
    """What became of one cell. It came from the student's process, so none of it is trusted."""

    stopped: str = ""
    error: Error | None = None
    value: float | bool | None = None
    complained: bool = False
    outputs: list[tuple[str, str]] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)


@dataclass
class Run:
    cells: dict[Placed, Ran] = field(default_factory=dict)
    imported: list[str] = field(default_factory=list)


def run(
    launcher: Launcher,
    steps: list[Step],
    scratch: Scratch,
    seconds: float | None,
    shielded: bool,
    list_imports: bool,
) -> Run:
    stopped: dict[Placed, Ran] = {}
    fatal: set[Placed] = set()
    while True:
        result, room = Run(dict(stopped)), _MAX_KEPT_OUTPUT
        with _Session(launcher, scratch.fresh()) as session:
            for step in steps:
                if step.cell in fatal or (step.is_test and step.cell in stopped):
                    continue
                if len(stopped) >= _MAX_STOPS:
                    return result
                ran = result.cells[step.cell] = session.run_cell(step, seconds, shielded)
                room -= sum(len(text) for _, text in ran.outputs)
                ran.outputs = ran.outputs if room > 0 else []
                if ran.stopped:
                    stopped[step.cell] = ran
                if session.is_dead:
                    fatal.add(step.cell)
                    break
            else:
                if list_imports:
                    result.imported = session.ask({})["imported"]
                return result


class _Session:
    def __init__(self, launcher: Launcher, folder: Path) -> None:
        self._watchdog = launcher.watchdog
        self.is_dead = False
        disk = sum(path.lstat().st_size for path in folder.iterdir()) + MAX_DISK
        try:
            if self._watchdog.stopped.is_set():
                raise KernelFault("Grading was interrupted.")
            self._requests, self._replies = launcher.launch()
            ready = self.ask({"folder": str(folder), "memory": MAX_MEMORY})
            self._guard = Guard(psutil.Process(ready["pid"]), folder, disk)
        except (OSError, ValueError, psutil.Error) as error:
            raise KernelFault(f"A kernel could not be started: {error!r}") from error
        self._watchdog.guards.add(self._guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self._watchdog.guards.discard(self._guard)
        self._guard.kill()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()

    def ask(self, request: dict[str, Any]) -> Any:
        self._requests.write(json.dumps(request).encode() + b"\n")
        self._requests.flush()
        return json.loads(self._replies.readline(_MAX_REPLY))

    def run_cell(self, step: Step, seconds: float | None, shielded: bool) -> Ran:
        token = secrets.token_hex(8)
        request = {
            "token": token,
            "source": step.cell.source,
            "is_theirs": step.cell.is_theirs,
            "is_test": step.is_test,
            "watch": step.watch,
            "shield": sorted(step.clobbers) if shielded else [],
        }
        self._guard.begin(seconds)
        try:
            ran = _checked(self.ask(request), token)
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            if self._watchdog.stopped.is_set():
                raise KernelFault("Grading was interrupted.") from None
            self.is_dead = True
            return Ran(stopped=self._guard.verdict or "ended the Python process")
        ran.stopped = self._guard.verdict
        return ran


def _checked(reply: Any, token: str) -> Ran:
    if reply["token"] != token:
        raise ValueError("This is not the reply to that request.")
    error, value = reply.get("error"), reply.get("value")
    return Ran(
        error=Error(**{key: _plain(text) for key, text in error.items()}) if error else None,
        value=value if isinstance(value, bool | float) else None,
        complained=bool(reply["complained"]),
        outputs=[(_plain(item["kind"]), _plain(item["text"])) for item in reply["outputs"]],
        leftovers=[_plain(kind) for kind in reply["leftovers"]],
        replaced=[_plain(name)[:100] for name in reply.get("replaced", [])[:10]],
    )


def _plain(text: Any) -> str:
    return str(text).encode(errors="replace").decode()
