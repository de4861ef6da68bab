import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import settings

from lib.teach.course import Course

ROOT = Path(__file__).parent.parent
SCRIPTS = Path(sysconfig.get_path("scripts"))
os.environ["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"  # Stock nbgrader runs alembic.
os.environ.setdefault("OMP_NUM_THREADS", "1")  # Parallel tests' threads would fight over cores.
LESSONS = sorted(path.parent.name for path in ROOT.glob("solutions/*/*.ipynb"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def run(program, *arguments, cwd, succeeds=True, **options):
    """Run one of this environment's commands as a user would, and return all that it printed."""
    command = [SCRIPTS / program, *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, cwd=cwd, **streams, **options)
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def our_course():
    """This repository's course. Tests only read it."""
    return Course(ROOT)
