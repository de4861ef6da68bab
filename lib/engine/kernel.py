"""The process that a student's code runs in: a line of JSON in, a cell run, a line of JSON out.

Statements are executed here and not by `run_cell`, so no IPython hook can hide an error.
"""

import __future__

import ast
import asyncio
import builtins
import getpass
import inspect
import json
import linecache
import numbers
import os
import signal
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import IO, Any

from IPython.core.error import UsageError

from lib.engine.code import as_python, statement_of
from lib.engine.patches import Watch
from lib.engine.sandbox import Sandbox
from lib.engine.shell import COURSE_FILE, STUDENT_FILE, Leftover, Outputs, Shell, Stream

_ABSENT = object()


def _no_keyboard(*args: Any, **kwargs: Any) -> str:
    raise Leftover("a wait for the keyboard")


class Kernel:
    def __init__(self) -> None:
        self.shell = Shell.create()
        builtins.input = getpass.getpass = sys.breakpointhook = _no_keyboard
        self.watch = Watch([])
        self.sandbox: Sandbox | None = None
        self._skipped: set[str] = set()  # Names that skipped statements would have defined.
        self._cells = 0
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        start = json.loads(requests.readline())
        self._folder = start["folder"]
        os.chdir(self._folder)
        os.environ.update(HOME=self._folder, TMPDIR=self._folder, USERPROFILE=self._folder)
        tempfile.tempdir = self._folder
        sys.path.insert(0, "")
        if self.sandbox:
            self.sandbox.enter(Path(self._folder), start["memory"])
        before = len(sys.modules)
        reply: dict[str, Any] = {"pid": os.getpid()}
        while True:
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            if not (line := requests.readline()):
                return
            request = json.loads(line)
            if "source" in request:
                reply = self._run_cell(**request)
            else:
                reply = {"imported": list(sys.modules)[before:]}

    def _run_cell(
        self,
        token: str,
        source: str,
        is_theirs: bool,
        is_test: bool,
        watch: bool,
        shield: list[str],
    ) -> dict[str, Any]:
        self._cells += 1
        file = f"{STUDENT_FILE if is_theirs else COURSE_FILE} {self._cells}>"
        outputs = self.shell.outputs = Outputs()
        sys.stdout, sys.stderr = Stream("stdout", outputs), Stream("stderr", outputs)
        reply: dict[str, Any] = {"token": token, "leftovers": []}
        if not is_theirs:
            with suppress(OSError):
                os.chdir(self._folder)
        try:
            with self._shielding(shield), _interruptible():
                self._execute(source, file, reply, forgiving=not is_test)
                self.shell.events.trigger("post_execute")  # This draws pyplot's figures.
        except BaseException as error:
            reply["error"] = _described(error, file)
        if is_test:
            linecache.cache.pop(file, None)
        if watch:
            reply["replaced"] = self.watch.replaced()[:10]
        return reply | {"outputs": outputs.items, "complained": outputs.complained}

    def _execute(self, source: str, file: str, reply: dict[str, Any], forgiving: bool) -> None:
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        try:
            body = ast.parse(source, file).body
        except SyntaxError:
            source = as_python(source)
            linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
            body = ast.parse(source, file).body
        value = None
        for node in _one_import_each(body):
            try:
                value = self._evaluate(node, file)
            except (Leftover, UsageError, ImportError, NameError) as error:
                if not (forgiving and (what := self._as_leftover(error, node))):
                    raise
                self._skipped |= statement_of(node).binds
                reply["leftovers"].append(what)
                self.shell.outputs.write("stdout", f"[line {node.lineno} skipped: {error}]\n")
                value = None
        if value is not None and not source.rstrip().endswith(";"):
            self.shell.show(value)
            reply["value"] = _as_number(value)

    def _evaluate(self, node: ast.stmt, file: str) -> Any:
        flags = self._flags
        if isinstance(node, ast.Expr):
            code = compile(ast.Expression(node.value), file, "eval", flags)
        else:
            code = compile(ast.Module([node], []), file, "exec", flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        value = eval(code, self.shell.user_ns)
        return asyncio.run(value) if code.co_flags & inspect.CO_COROUTINE else value

    def _as_leftover(self, error: Exception, node: ast.stmt) -> str | None:
        """What kind of leftover this is, or None if it is an error in the student's work."""
        if isinstance(error, NameError):
            return "dependant" if error.name in self._skipped else None
        if isinstance(error, ImportError):
            return "import" if isinstance(node, ast.Import | ast.ImportFrom) else None
        return "interactive"

    @contextmanager
    def _shielding(self, names: list[str]) -> Iterator[None]:
        """Let the cell work on copies of `names`, and put the originals back afterwards."""
        namespace = self.shell.user_ns
        saved = {name: namespace.get(name, _ABSENT) for name in names}
        for name in saved.keys() & namespace.keys():
            with suppress(Exception):  # A module cannot be copied.
                namespace[name] = deepcopy(saved[name])
        try:
            yield
        finally:
            for name, value in saved.items():
                namespace[name] = value
                if value is _ABSENT:
                    del namespace[name]


def _one_import_each(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import missing, math` still imports math."""
    for node in body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        else:
            yield node


@contextmanager
def _interruptible() -> Iterator[None]:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _as_number(value: Any) -> float | bool | None:
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, bool):
        return value
    return float(value) if isinstance(value, numbers.Real) else None


def _described(error: BaseException, file: str) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__, limit=200)
    in_cells = [one for one in frames if one.filename.startswith((STUDENT_FILE, COURSE_FILE))]
    try:
        text = str(error)
    except Exception:
        text = ""
    speaks_for_itself = hasattr(error, "_render_traceback_")
    return {
        "name": type(error).__name__,
        "text": text[:4000],
        "trace": "" if speaks_for_itself else "".join(traceback.format_list(in_cells[-6:]))[:4000],
        "line": next(((one.line or "")[:500] for one in frames if one.filename == file), ""),
        "diagnosis": str(getattr(error, "diagnosis", ""))[:1000],
    }
