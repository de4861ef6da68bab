"""Hold running cells to their limits.

A cell is charged for the processor time that it uses and the time that it chooses to sleep, never
for time spent waiting for a core. So a busy machine cannot turn a right answer into a time-out.
"""

import os
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MAX_MEMORY = 2 * 2**30
MAX_THREADS = 64
MAX_DISK = 500 * 2**20  # Beyond what the scratch folder starts with.
MAX_FILES = 10_000
_TICK = 0.05
_GRACE = 1.0  # Seconds between an interrupt and a kill.


@dataclass(eq=False)
class Guard:
    """One kernel under watch."""

    process: psutil.Process
    folder: Path
    disk_allowed: int
    seconds: float | None = None  # The running cell's limit.
    verdict: str = ""  # Why the running cell was stopped.
    _cpu: float | None = None
    _charged: float = 0.0

    def begin(self, seconds: float | None) -> None:
        self._cpu, self._charged, self.verdict = None, 0.0, ""
        self.seconds = seconds

    def kill(self) -> None:
        with suppress(psutil.Error):
            self.process.kill()

    def inspect(self, elapsed: float) -> None:
        with self.process.oneshot():
            cpu = sum(self.process.cpu_times()[:2])
            memory, threads = self.process.memory_info().rss, self.process.num_threads()
            # Windows calls every process running, so there no progress has to mean asleep.
            is_queued = sys.platform != "win32" and self.process.status() in (
                "running",
                "disk-sleep",
            )
        used, self._cpu = cpu - (cpu if self._cpu is None else self._cpu), cpu
        self._charged += used if is_queued else max(used, elapsed)
        if memory > MAX_MEMORY * 1.25 or threads > MAX_THREADS or self._fills_the_disk():
            self.verdict = "used too much memory, disk space or threads"
            self.kill()
        elif self.seconds is not None and self._charged > self.seconds:
            if self._charged > self.seconds + _GRACE or sys.platform == "win32":
                self.verdict = self.verdict or f"ran for more than {self.seconds:g} seconds"
                self.kill()
            elif not self.verdict:
                self.verdict = f"ran for more than {self.seconds:g} seconds"
                self.process.send_signal(signal.SIGINT)

    def _fills_the_disk(self) -> bool:
        size = count = 0
        for folder, folders, files in os.walk(self.folder):
            count += len(folders) + len(files)
            if count > MAX_FILES:
                return True
            with suppress(OSError):
                size += sum(Path(folder, name).lstat().st_size for name in files)
        return size > self.disk_allowed


class Watchdog:
    def __init__(self) -> None:
        self.guards: set[Guard] = set()
        self.stopped = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def stop(self) -> None:
        self.stopped.set()
        for guard in list(self.guards):
            guard.kill()

    def _patrol(self) -> None:
        last = time.monotonic()
        while not self.stopped.wait(_TICK):
            now = time.monotonic()
            # A long gap means that the grader was held up or suspended, not the student's code.
            elapsed, last = min(now - last, 2 * _TICK), now
            for guard in list(self.guards):
                try:
                    guard.inspect(elapsed)
                except psutil.Error:
                    pass
                except RecursionError:  # Folders nested past anything honest.
                    guard.kill()
