"""What students are given holds nothing secret, and starts away from the repository."""

import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from conftest import LESSONS, ROOT, run
from lab import jupyterlab
from packaging.requirements import Requirement

from lib.engine.cells import Role, role
from lib.teach.bundle import make_bundle
from lib.teach.release import versions

_REGION = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS)(.*?)END (?:SOLUTION|HIDDEN TESTS)", re.S)


@pytest.fixture(scope="module")
def dist(tmp_path_factory, our_course):
    folder = tmp_path_factory.mktemp("dist")
    run("python", "-m", "build", "--no-isolation", "--outdir", folder, cwd=ROOT)
    make_bundle(our_course, ["00", "03"], folder / "bundle.zip")
    return folder


def members(dist, pattern):
    (path,) = dist.glob(pattern)
    if pattern.endswith("gz"):
        with tarfile.open(path) as archive:
            return {one.name: archive.extractfile(one).read() for one in archive if one.isfile()}
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def flattened(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def secrets(our_course):
    """Each solution, model answer and hidden check, long enough not to occur by chance."""
    sources = (
        cell.source
        for lesson in LESSONS
        for cell in versions(our_course, lesson)[0].solved.cells
        if role(cell) is not Role.PLAIN
    )
    regions = (
        flattened(region).strip("#<!-> ") for text in sources for region in _REGION.findall(text)
    )
    return [region for region in regions if len(region) > 40]


@pytest.mark.parametrize("pattern", ["*.whl", "*.tar.gz", "bundle.zip"])
def test_nothing_secret_is_shipped(dist, pattern, secrets):
    files = members(dist, pattern)
    notebooks = {name: json.loads(data) for name, data in files.items() if name.endswith(".ipynb")}
    assert len(notebooks) == (2 if pattern == "bundle.zip" else len(LESSONS))
    assert not [name for name in files if re.search("solutions/|answers.py|harmless", name)]
    texts = [
        data.decode() for name, data in files.items() if name.endswith((".py", ".md", ".json"))
    ]
    for notebook in notebooks.values():
        assert "widgets" not in notebook["metadata"]
        assert not any(cell.get("outputs") for cell in notebook["cells"])
        texts += ["".join(cell["source"]) for cell in notebook["cells"]]
        assert not re.search(r"SOLUTION|HIDDEN TESTS|Rubric|check\.hidden", json.dumps(notebook))
    shipped = flattened(" ".join(texts))
    assert len(secrets) > 100
    assert [secret for secret in secrets if secret in shipped] == []


def assert_serves_the_lessons(address, lessons):
    base, token = re.match(r"(http://[^/]+).*token=(\w+)", address).groups()
    assert "contents.ipynb" in address
    with urlopen(f"{base}/api/contents?token={token}") as response:
        assert set(lessons) <= {entry["name"] for entry in json.load(response)["content"]}
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{base}/api/contents")


def test_the_wheel_starts_outside_the_checkout(dist, tmp_path):
    target = tmp_path / "installed"
    run(
        "python",
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--target",
        target,
        *dist.glob("*.whl"),
        cwd=dist,
    )
    environment = {"PYTHONPATH": str(target)}
    where = [sys.executable, "-c", "from lib.study.lessons import *; print(lessons_folder())"]
    printed = subprocess.check_output(where, cwd=tmp_path, env=os.environ | environment, text=True)
    assert printed.strip() == str(target / "lib" / "lessons")
    with jupyterlab(
        [target / "bin" / "course", "start", "mine"], tmp_path, **environment
    ) as address:
        assert_serves_the_lessons(address, LESSONS)
    assert (tmp_path / "mine" / "03-rescaling" / ".diagnoses.json").exists()


@pytest.mark.skipif(not os.environ.get("CI"), reason="installs everything afresh; set CI=true")
def test_the_bundle_starts_with_one_command(dist, tmp_path):
    zipfile.ZipFile(dist / "bundle.zip").extractall(tmp_path)
    folder = tmp_path / "ml-course"
    with jupyterlab([sys.executable, "start.py"], folder) as address:
        assert_serves_the_lessons(address, ["00-start-here", "03-rescaling"])
    check = [folder / ".venv" / "bin" / "course", "check", "03"]
    assert "Try next" in subprocess.run(check, cwd=folder, capture_output=True, text=True).stdout


def test_environment_yml_names_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    listed = re.findall(
        r"- (?:python-(?=build|tzdata))?([\w-]+)", (ROOT / "environment.yml").read_text()
    )
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["test"]):
        assert Requirement(requirement).name in listed, "run `make environment.yml`"


def test_student_data_is_ignored_by_git():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    paths = ["gradebook.db", "submitted/a/b", "autograded/a/b", "feedback/a/b", "work/a"]
    ignored = subprocess.check_output(["git", "check-ignore", *paths], cwd=ROOT, text=True)
    assert ignored.split() == paths
