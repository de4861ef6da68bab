"""Build the student version of the course as a static site: python site/build.py [FOLDER]"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import links
import nbformat
import shown
from guide import relinked
from sphinx.cmd.build import build_main

from lib.errors import CourseError
from lib.teach.course import Course
from lib.teach.release import versions

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def build(target: Path) -> None:
    """Replace the site in `target`, unless the new one has a fault."""
    if target.exists() and any(target.iterdir()) and not (target / "searchindex.js").exists():
        raise CourseError(f"{target} holds something other than a site. Name another folder.")
    # Sphinx sees only this copy, so it has no answer to publish by accident.
    with tempfile.TemporaryDirectory() as scratch:
        source, html, cache = (Path(scratch, name) for name in ("source", "html", "cache"))
        gather(source)
        options = ["--quiet", "--fail-on-warning", "--nitpicky", "-c", HERE, "-d", cache]
        if build_main([str(argument) for argument in (*options, source, html)]):
            raise CourseError("The site was not built, because of the warnings above.")
        if found := list(links.faults(html)):
            raise CourseError("\n".join(found))
        if target.exists():
            shutil.rmtree(target)
        shutil.copytree(html, target)


def gather(source: Path) -> None:
    """Lay the pages out as in a student's workspace, where their links to each other work."""
    course = Course(ROOT)
    for lesson in course.lessons():
        (source / lesson).mkdir(parents=True)
        for notebook in versions(course, lesson):
            code = (cell for cell in notebook.solved.cells if cell.cell_type == "code")
            if any(cell.execution_count is None for cell in code):
                raise CourseError(f"{lesson} lacks its figures. Run: course build {lesson} --run")
            page = shown.page(notebook.student, notebook.solved)
            nbformat.write(page, source / lesson / f"{notebook.name}.ipynb")
    shutil.copy(ROOT / "lib/study/formulas.md", source)
    index = (HERE / "index.md").read_text(encoding="utf-8")
    if (guide := ROOT / "docs/students.md").exists():
        text = relinked(guide.read_text(encoding="utf-8"))
        (source / guide.name).write_text(text, encoding="utf-8")
    else:
        index = index.replace("\nstudents\n", "\n")
    (source / "index.md").write_text(index, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "_site")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (CourseError, OSError) as error:
        sys.exit(str(error))
    print(f"The site is in {folder}.")
