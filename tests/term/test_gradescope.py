"""The archive's two scripts, run in a folder laid out as Gradescope's /autograder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest
from term_support import CAN_CONFINE, SANDBOX_OPTION, SECRETS, make_course, notebook, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

VISIBILITIES = {"visible", "hidden", "after_due_date", "after_published"}
TOP_LEVEL = {"score", "execution_time", "output", "output_format", "test_output_format"}
TOP_LEVEL |= {"visibility", "stdout_visibility", "extra_data", "tests"}
IN_A_TEST = {"score", "max_score", "name", "number", "output", "visibility"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def root(course, tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    assert "points to 5. Add 5 points" in run(course, "gradescope", "week1", *SANDBOX_OPTION)
    with zipfile.ZipFile(course.root / "dist" / "week1-gradescope.zip") as archive:
        archive.extractall(root / "source")
        mode = archive.getinfo("run_autograder").external_attr >> 16
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(mode)
    # An environment that already has the dependencies, so that setup.sh downloads nothing.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / "venv"], check=True)
    [packages] = (root / "venv").glob("lib/*/site-packages")
    for installed in Path(sysconfig.get_path("purelib")).iterdir():
        if installed.suffix != ".pth" and installed.name != "lib":
            (packages / installed.name).symlink_to(installed)
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    subprocess.run(["bash", root / "source" / "setup.sh"], env=offline, check=True)
    assert (packages / "lib" / "engine").is_dir()
    return root


def submit(root, text):
    (root / "submission").mkdir(exist_ok=True)
    (root / "submission" / "My work (1).ipynb").write_text(text)
    return subprocess.run([root / "run_autograder"], cwd=root, capture_output=True, text=True)


def results(root, text):
    finished = submit(root, text)
    assert finished.returncode == 0, finished.stderr
    written = (root / "results" / "results.json").read_text()
    assert not any(secret in written for secret in SECRETS)
    found = json.loads(written)
    assert found.keys() <= TOP_LEVEL and found["stdout_visibility"] == "hidden"
    assert all(
        one.keys() <= IN_A_TEST and one["visibility"] in VISIBILITIES for one in found["tests"]
    )
    assert found["score"] == sum(one.get("score", 0) for one in found["tests"])
    return found


def test_scores_and_confinement(course, root):
    model = root / "source" / "course" / "source" / "week1" / "week1.ipynb"
    # This is right only if it can read the solutions.
    peeks = f"def double(x):\n    open({str(model)!r}).read()\n    return 2 * x"
    double, half = results(root, notebook(course, double=peeks))["tests"][:2]
    assert (double["name"], double["score"]) == ("Doubling", 0 if CAN_CONFINE else 2)
    assert (half["score"], half["max_score"], half["output"]) == (3, 3, "Passed.")


def test_an_unreadable_submission_is_told_so(root):
    found = results(root, "%PDF-1.7")
    assert "has not been graded" in found["output"]
    assert [one["visibility"] for one in found["tests"]] == ["hidden"]
