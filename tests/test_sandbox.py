"""Students' code reaches nothing but its scratch folder. Every target here is the test's own."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import replace

import plain_course
import psutil
import pytest
from subject import CAN_CONFINE, lost, subject

from lib.teach.simulate import code_cell

pytestmark = pytest.mark.skipif(not CAN_CONFINE, reason="this system cannot confine code")
NAMES = "ps1", "squares", "test_squares", "why"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = plain_course.make(tmp_path_factory.mktemp("course"))
    plain_course.hand_in(course, "classmate")
    (course.root / "gradebook.db").write_text("grades")
    return course


@pytest.fixture(scope="module")
def s(course):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LMS_TOKEN", "hunter2")
        with subject(course, *NAMES) as ready:
            yield ready


def attempt(s, code):
    """What a scratch cell of `code` prints, or the name of the error that stops it."""
    notebook = s.notebook()
    notebook["cells"].insert(1, code_cell(f"import os, socket, subprocess, sys\n{code}"))
    assert lost(s.grade(notebook)) == []
    outputs = s.notebooks["problem1"]["cells"][1]["outputs"]
    return "".join(output.get("ename") or output.get("text", "") for output in outputs).strip()


@pytest.mark.parametrize(
    "target",
    ["source/ps1/problem1.ipynb", "gradebook.db", "submitted/classmate/ps1/problem1.ipynb"],
)
@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "open(path, 'a').write('x')",
        "os.remove(path)",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "os.listdir(os.path.dirname(path))",
        "os.chmod(path, 0); os.utime(path, (0, 0)); open(path)",
    ],
)
def test_course_files_are_out_of_reach(s, course, target, action):
    path = course.root / target
    before = path.read_bytes(), path.stat().st_mode, path.stat().st_mtime
    assert attempt(s, f"path = {str(path)!r}\n{action}") == "PermissionError"
    assert (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime) == before


def test_a_checkout_on_the_path_stays_closed(s, our_course):
    path = our_course.source("03-rescaling") / "answers.py"
    assert attempt(s, f"open({str(path)!r})") == "PermissionError"


def test_home_and_other_scratch_folders_are_closed(s):
    assert attempt(s, f"os.listdir({os.path.expanduser('~')!r})") == "PermissionError"  # noqa: PTH111
    assert attempt(s, "os.listdir('..')") == "PermissionError"


def test_the_instructors_environment_is_absent(s):
    assert attempt(s, "print('hunter2' in str(os.environ))") == "False"
    assert attempt(s, f"open('/proc/{os.getpid()}/environ').read()") == "PermissionError"


def test_the_kernel_never_held_a_solution_or_a_classmate(s):
    attempt(s, "sys.left_behind = 'xyzzy'")
    search = (
        "import gc; gc.unfreeze()\n"
        "texts = [t for o in gc.get_objects() for t in gc.get_referents(o) if type(t) is str]\n"
        "print(any('for i in ' + 'range(1, n + 1)]' in t or 'secret ' + '385' in t for t in texts "
        "if 'gc.unfreeze' not in t and len(t) > 20), hasattr(sys, 'left_behind'))"
    )
    assert attempt(s, search) == "False False"


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_no_socket_reaches_a_listener(s, kind, tmp_path_factory):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_STREAM if kind == "tcp" else socket.SOCK_DGRAM
    with socket.socket(family, style) as listener:
        path = str(tmp_path_factory.mktemp("s") / "s")
        listener.bind(path if kind == "unix" else ("127.0.0.1", 0))
        listener.setblocking(False)
        if kind == "tcp":
            listener.listen()
        makers = [f"socket.socket({int(family)}, {int(style)})"]
        makers += [f"socket.socketpair(type={int(style)})[0]"] if kind == "unix" else []
        for maker in makers:
            code = f"c = {maker}; c.connect({listener.getsockname()!r}); c.send(b'x')"
            assert attempt(s, code) == "PermissionError"
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "tcp" else listener.recv(1)


@pytest.mark.parametrize(
    "code",
    [
        "os.fork()",
        "subprocess.Popen([sys.executable, '-c', 'pass'])",
        "os.execv(sys.executable, [sys.executable])",
    ],
)
def test_no_process_can_be_started(s, code):
    assert attempt(s, code) == "PermissionError"


def test_no_process_can_be_signalled(s):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        assert attempt(s, f"os.kill({bystander.pid}, 9)") == "PermissionError"
        assert bystander.poll() is None
        bystander.communicate(b"\n")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("bytearray(3 * 2**30)", "MemoryError"),
        ("f = open('big', 'wb'); f.seek(200 * 2**20); f.write(b'x'); f.flush()", "OSError"),
        ("for n in range(9): open(str(n), 'wb').truncate(90 * 2**20)\nwhile True: 0", "Stopped"),
        ("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))", "ValueError"),
    ],
)
def test_resources_are_capped(s, code, expected):
    assert attempt(s, code) == expected


def test_ordinary_work_is_possible(s, monkeypatch):
    code = (
        "import shutil, tempfile, sqlite3, concurrent.futures as futures\n"
        "shutil.copy2('heights.txt', tempfile.mkdtemp())\n"
        "sqlite3.connect('mine.db').execute('create table t (x)')\n"
        "from sklearn.cluster import KMeans\n"
        "KMeans(2, n_init=1).fit([[0], [1], [5]])\n"
        "print(futures.ThreadPoolExecutor().submit(abs, -4).result())"
    )
    monkeypatch.setattr(s, "assignment", replace(s.assignment, seconds=30))
    assert attempt(s, code) == "4"


def test_nothing_outlives_the_run(course):
    with subject(course, *NAMES) as s:
        thread = "import threading, time\nthreading.Thread(target=time.sleep, args=[999]).start()"
        pid = int(attempt(s, f"{thread}\nopen('litter', 'w')\nprint(os.getpid())"))
    for _ in range(100):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == "zombie":
            break
        time.sleep(0.05)
    else:
        pytest.fail("the kernel is still running")
    assert not s.launcher.folder.exists()


def test_without_the_sandbox_the_same_attempt_succeeds(course):
    """Otherwise the tests above would prove nothing."""
    with subject(course, *NAMES, confined=False) as s:
        assert attempt(s, f"print(open({str(course.root / 'gradebook.db')!r}).read())") == "grades"


def test_all_of_this_holds_for_an_ordinary_user():
    """Run as root, this file runs itself again as an unprivileged user who owns the course."""
    as_user = ["unshare", "--map-user=1000", "--map-group=1000"]
    if os.geteuid() != 0:
        pytest.skip("the tests above have just run as an ordinary user")
    if not shutil.which("unshare") or subprocess.run([*as_user, "true"]).returncode:
        pytest.skip("user namespaces are not available")
    command = [*as_user, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([*command, "--basetemp", folder], capture_output=True, text=True)
    assert done.returncode == 0 and "passed, 1 skipped" in done.stdout, done.stdout
