"""The warm process: it imports a lesson's libraries once, and forks a kernel for each run.

It is started fresh and never reads a notebook, so no kernel inherits a solution or another
student's work. Where forking is not safe, it is started once for each run and is itself the kernel.
"""

import ctypes
import gc
import importlib
import json
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from lib.engine.kernel import Kernel
from lib.engine.patches import Watch
from lib.engine.sandbox import Sandbox

_PR_SET_PDEATHSIG = 1


def main() -> None:
    settings = json.loads(sys.argv.pop())
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    kernel = Kernel()
    if settings["private"] is not None:
        kernel.sandbox = Sandbox([Path(path) for path in settings["private"]])
    _warm(kernel, settings["imports"], settings)
    if not settings["forks"]:
        os.dup2(nowhere, 2)
        kernel.serve(requests, replies)
        os._exit(0)
    control = socket.socket(fileno=os.dup(requests.fileno()))
    requests.close()
    replies.close()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        message, pipes, _, _ = socket.recv_fds(control, 1 << 18, 2)
        if not message:  # The grader has ended, perhaps killed. The kernels die with this process.
            shutil.rmtree(settings["folder"], ignore_errors=True)
            os._exit(0)
        if not pipes:
            _warm(kernel, json.loads(message), settings)
            continue
        parent = os.getpid()
        if os.fork() == 0:
            try:
                control.close()
                os.dup2(nowhere, 2)
                _die_with(parent)
                kernel.serve(os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb"))
            finally:
                os._exit(0)
        for pipe in pipes:
            os.close(pipe)


def _warm(kernel: Kernel, modules: list[str], settings: dict[str, Any]) -> None:
    for name in modules:
        with suppress(Exception):  # `from a import b` may not name a module; a cell will say so.
            importlib.import_module(name)
    if "sklearn.cluster" in sys.modules:
        # scikit-learn's first fit searches for thread pools, which would cost every kernel 20 ms.
        sys.modules["sklearn.cluster"].KMeans(1, random_state=0).fit([[0.0], [1.0]])
    kernel.watch = Watch(settings["imports"])
    if kernel.sandbox:
        kernel.sandbox.survey()
    gc.collect()
    gc.freeze()  # A collection in a child would touch, and so copy, every page.


def _die_with(parent: int) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(0)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)


if __name__ == "__main__":
    main()
