"""Start kernels: by forking a warm process on Linux, and afresh each time elsewhere."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any, Self

from lib.engine.watchdog import Watchdog

# Nothing else of the instructor's environment is passed on.
_INHERITED = re.compile(
    r"PATH|LANG|LC_\w+|TZ|PYTHONPATH|PYTHONHOME|LD_LIBRARY_PATH|OPENBLAS_\w+"
    r"|SYSTEMROOT|WINDIR|USERPROFILE|TEMP"
)
_SETTINGS = {
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONHASHSEED": "0",
    "JOBLIB_MULTIPROCESSING": "0",
    # Each core has a hand-in of its own, and thread pools do not survive a fork.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class Launcher:
    """`private` lists what kernels must not read, or is None to leave them unconfined."""

    def __init__(
        self, imports: list[str], private: list[Path] | None, *, forks: bool | None = None
    ) -> None:
        self.forks = sys.platform == "linux" if forks is None else forks
        self._scratch = tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name).resolve()
        hidden = None if private is None else [*map(str, private), str(self.folder)]
        self._settings = {
            "imports": imports,
            "private": hidden,
            "forks": self.forks,
            "folder": str(self.folder),
        }
        self.watchdog = Watchdog()
        self._processes: list[subprocess.Popen[bytes]] = []
        if self.forks:
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._start(stdin=theirs, stdout=subprocess.DEVNULL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.watchdog.stop()
        for process in self._processes:
            process.kill()
            process.wait()
        if self.forks:
            self._control.close()
        self._scratch.cleanup()

    def preload(self, modules: list[str]) -> None:
        if self.forks:
            self._control.send(json.dumps(modules[:3000]).encode())

    def launch(self) -> tuple[IO[bytes], IO[bytes]]:
        """A new kernel's pipes: for requests, and for replies."""
        if not self.forks:
            process = self._start(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            return process.stdin, process.stdout  # type: ignore[return-value]
        their_input, requests = os.pipe()
        replies, their_output = os.pipe()
        socket.send_fds(self._control, [b"fork"], [their_input, their_output])
        os.close(their_input)
        os.close(their_output)
        return os.fdopen(requests, "wb"), os.fdopen(replies, "rb")

    def _start(self, **streams: Any) -> "subprocess.Popen[bytes]":
        environment = {key: value for key, value in os.environ.items() if _INHERITED.fullmatch(key)}
        environment |= _SETTINGS | {"IPYTHONDIR": str(self.folder)}
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lib.engine.server", json.dumps(self._settings)],
            cwd=self.folder,
            env=environment,
            start_new_session=True,  # Ctrl-C must not look like an error in a student's code.
            **streams,
        )
        self._processes.append(process)
        return process
