"""An ordinary nbgrader course: no config file, `assert` tests, a data file and two notebooks."""

import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lib.teach.course import Course
from lib.teach.release import versions
from lib.teach.simulate import filled, model_answers

LESSON = "ps1"


def cell(source, name, *, markdown=False, **flags):
    flags = {"grade": False, "solution": False, "locked": False, "task": False} | flags
    make = new_markdown_cell if markdown else new_code_cell
    return make(
        source, id=name, metadata={"nbgrader": {"grade_id": name, "schema_version": 3} | flags}
    )


def answer(source, name):
    return cell(source, name, solution=True)


def check(source, name, points):
    return cell(source, name, grade=True, locked=True, points=points)


def function(signature, body):
    return f"def {signature}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def first_notebook():
    return [
        new_markdown_cell("# Problem 1\n\nLists of squares, and a file of heights.", id="title"),
        cell("import numpy as np\nimport math\nlimit = 10", "setup", locked=True),
        new_markdown_cell("Return the squares of 1 to n, in a list.", id="ask-squares"),
        answer(function("squares(n)", "return [i * i for i in range(1, n + 1)]"), "squares"),
        check(
            "assert squares(2) == [1, 4]\nassert np.allclose(squares(3), [1, 4, 9])\n"
            "### BEGIN HIDDEN TESTS\nassert sum(squares(limit)) == 385, 'secret 385'\n"
            "### END HIDDEN TESTS",
            "test_squares",
            2,
        ),
        new_markdown_cell("Set `tallest` to the largest value in heights.txt.", id="ask-tallest"),
        answer("tallest = max(map(float, open('heights.txt')))", "tallest"),
        check("assert tallest == max(np.loadtxt('heights.txt'))", "test_tallest", 1),
        new_markdown_cell("Return half of x.", id="ask-half"),
        answer(function("half(x)", "return x / 2"), "half"),
        check("earned = sum([half(4) == 2, half(3) == 1.5])\nearned", "test_half", 2),
        new_markdown_cell("Why is a square never negative?", id="ask-why"),
        cell(
            "Like signs multiply to a plus.",
            "why",
            markdown=True,
            grade=True,
            solution=True,
            points=3,
        ),
        new_markdown_cell("That is the end of the first problem.", id="end"),
    ]


def second_notebook():
    return [
        new_markdown_cell("# Problem 2\n\nWords, read from the other end.", id="title"),
        answer(function("backwards(word)", "return word[::-1]"), "backwards"),
        check("assert backwards('abc') == 'cba'", "test_backwards", 1),
        check("assert backwards('') == ''", "test_backwards_empty", 1),
        cell("Keep your code tidy.", "style", markdown=True, task=True, locked=True, points=1),
    ]


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def make(folder):
    source = folder / "source" / LESSON
    write_notebook(source / "problem1.ipynb", first_notebook())
    write_notebook(source / "problem2.ipynb", second_notebook())
    (source / "heights.txt").write_text("1.62\n1.91\n1.75\n")
    return Course(folder)


def hand_in(course, student, lesson=LESSON, **answers):
    """Submit the model answers, apart from those given. None leaves one as it was released."""
    folder = course.submitted(student, lesson)
    folder.mkdir(parents=True, exist_ok=True)
    for made in versions(course, lesson):
        typed = {name: text for name, text in (model_answers(made) | answers).items() if text}
        (folder / f"{made.name}.ipynb").write_text(json.dumps(filled(made, typed)))
    return folder
