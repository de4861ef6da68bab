"""Confine the current process, for good, on Linux: no root and no container needed.

Landlock decides which files can be opened. A seccomp allow-list removes every system call that
a notebook does not need, which takes away the network, new processes and signals.
"""

import errno
import os
import site
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

MAX_FILE_BYTES = 100 * 2**20
_NEEDED_ABI = 3  # Linux 6.2. Earlier Landlock cannot stop a file from being truncated.
_SYSTEM = """
    /usr/lib /usr/lib64 /usr/local/lib /usr/share /lib /lib64 /etc/ld.so.cache /etc/localtime
    /etc/fonts /etc/mime.types /sys/devices/system/cpu /sys/fs/cgroup /proc/cpuinfo /proc/meminfo
    /proc/stat /dev/urandom /dev/random /dev/zero
"""
_ALLOWED = """
    read write readv writev pread64 pwrite64 preadv pwritev open openat close close_range lseek
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync sendfile copy_file_range umask dup dup2 dup3 pipe pipe2
    mmap munmap mremap mprotect madvise msync brk mbind get_mempolicy membarrier
    futex set_robust_list rseq set_tid_address sched_yield sched_getaffinity sched_getparam
    sched_getscheduler getcpu rt_sigaction rt_sigprocmask rt_sigreturn rt_sigtimedwait sigaltstack
    alarm setitimer getitimer pause restart_syscall nanosleep clock_nanosleep clock_gettime
    clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getsockname recvfrom sendto exit exit_group
"""
# Landlock does not govern these, and copying a file calls them. They succeed and do nothing.
_IGNORED = "chmod fchmod fchmodat utimensat listxattr llistxattr flistxattr"
_CLONE_THREAD = 0x10000
_SAFE_IOCTLS = (0x5401, 0x5421, 0x5450, 0x5451)  # TCGETS, FIONBIO, FIONCLEX, FIOCLEX.
_F_SETOWN, _F_DUPFD_CLOEXEC = 8, 1030  # From F_SETOWN on, fcntl can signal other processes.


def why_unavailable() -> str | None:
    if sys.platform != "linux":
        return "only Linux can confine students' code"
    try:
        import py_landlock
        import pyseccomp  # noqa: F401

        version = py_landlock.get_abi_version()
    except Exception as error:
        return f"Landlock or libseccomp is not available ({error})"
    return None if version >= _NEEDED_ABI else "this kernel's Landlock is older than Linux 6.2's"


class Sandbox:
    """Prepared once in the warm process, and entered by each of its children."""

    def __init__(self, private: list[Path]) -> None:
        self._private = [path.resolve() for path in private]
        self._filter = _system_call_filter()

    def survey(self) -> None:
        """Note where Python and the packages imported so far are installed."""
        from py_landlock import AccessFs, Landlock

        homes = {sys.prefix, sys.base_prefix, site.getusersitepackages()}
        on_path = (Path(entry) for entry in sys.path)
        places = {path for path in on_path if any(map(path.is_relative_to, homes))}
        places |= {Path(home, part) for home in homes for part in ("lib", "share")}
        places |= set(map(Path, _SYSTEM.split()))
        # A checkout on the path may hold solutions, so only its imported packages are opened.
        for name, module in list(sys.modules.items()):
            if "." not in name and (file := getattr(module, "__file__", None)):
                places.add(Path(file).parent if hasattr(module, "__path__") else Path(file))
        readable: list[Path] = []
        for place in sorted({place.resolve() for place in places if place.exists()}):
            if not any(map(place.is_relative_to, readable)):
                readable += self._around_private(place)
        self._rules = Landlock(strict=False)
        for path in readable:
            listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            self._rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
        self._rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)

    def _around_private(self, place: Path) -> list[Path]:
        if not any(secret.is_relative_to(place) for secret in self._private):
            return [place]
        if place in self._private:
            return []
        inside = (child for child in place.iterdir() if not child.is_symlink())
        return [path for child in inside for path in self._around_private(child)]

    def enter(self, scratch: Path, memory: int) -> None:
        import resource

        from py_landlock import AccessFs

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        limits = {"AS": in_use + memory, "FSIZE": MAX_FILE_BYTES, "CORE": 0, "NOFILE": 256}
        for name, most in limits.items():
            with suppress(ValueError):  # A lower limit is in force already.
                resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
        own = [Path("/proc/self", name) for name in ("maps", "stat", "statm", "status")]
        self._rules.add_path_rule(*own, access=AccessFs.READ_FILE)
        self._rules.allow_read_write(scratch).add_path_rule(scratch, access=AccessFs.REFER)
        self._rules.apply()
        self._filter.load()


def _system_call_filter() -> Any:
    import socket

    from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, Arg, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    for name in _ALLOWED.split():
        rules.add_rule(ALLOW, name)
    for name in _IGNORED.split():
        rules.add_rule(ERRNO(0), name)
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")  # Its flags cannot be read; libc falls back.
    rules.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # Reading limits, never raising them.
    rules.add_rule(ALLOW, "fcntl", Arg(1, LT, _F_SETOWN))
    rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, _F_DUPFD_CLOEXEC))
    # asyncio needs a pair of streams, which can talk only to each other.
    is_stream = Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rules.add_rule(ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), is_stream)
    for request in _SAFE_IOCTLS:
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    return rules
