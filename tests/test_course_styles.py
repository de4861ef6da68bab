"""Ordinary nbgrader courses in other styles, and the honest ways that students answer them."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from plain_course import answer, cell, check, function, write_notebook
from subject import after, assert_full, find, lost, markdown, place, score, subject

from lib.engine.result import Outcome, Status
from lib.teach.course import Course
from lib.teach.release import versions
from lib.teach.simulate import code_cell, filled, model_answers

say, plain = new_markdown_cell, new_code_cell


def locked(text):
    return cell(text, "setup", locked=True)


def essay(name):
    return cell("Because.", name, markdown=True, grade=True, solution=True, points=2)


@contextmanager
def course(cells):
    with tempfile.TemporaryDirectory() as root:
        write_notebook(Path(root, "source/hw/hw.ipynb"), [say("# Homework"), *cells])
        made = Course(Path(root))
        first = next(iter(model_answers(versions(made, "hw")[0])))
        with subject(made, "hw", first, None, None) as s:
            yield s


def typed(s, **answers):
    """The model answers, apart from those given. None leaves the stub."""
    chosen = model_answers(s.made) | answers
    return filled(s.made, {name: text for name, text in chosen.items() if text})


def bare(notebook):
    for one in notebook["cells"]:
        one["metadata"] = {}
        one.pop("id", None)
    return notebook


def assert_reaches_marker(result, name):
    assert score(result, name).outcome is Outcome.TO_MARK


@pytest.fixture(scope="module")
def basic():
    with course(
        [
            locked("import numpy as np\nprices = [3, 1, 2]"),
            say("Add up the prices."),
            answer("total = sum(prices)", "q1"),
            check("assert total == 6", "t1", 1),
            say("Make a sorted copy; leave prices as it is."),
            answer("ordered = sorted(prices)", "q2"),
            check(
                "assert ordered == [1, 2, 3]\nassert prices == [3, 1, 2], 'do not change prices'",
                "t2",
                1,
            ),
            say("Write a class."),
            answer(
                "class Vec:\n    def __init__(self, x): self.x = x\n"
                "    def add(self, o): return Vec(self.x + o.x)",
                "q3",
            ),
            check("assert Vec(1).add(Vec(2)).x == 3", "t3", 1),
            say("Double it."),
            answer(function("double(x)", "return 2 * x"), "q4"),
            check("assert double(2) == 4", "t4", 1),
            check("assert double(0) == 0", "t4b", 1),
            say("What is the cost of sorting?"),
            say("Hint: think of merge sort."),
            essay("why"),
            say("That is all for this week."),
        ]
    ) as s:
        yield s


@pytest.mark.parametrize(
    "cells",
    [
        ["total = 0", "for p in prices:\n    total += p"],
        ["kept = []", "for p in prices:\n    kept.append(p)", "total = sum(kept)"],
    ],
)
def test_answer_over_several_new_cells(basic, cells):
    assert_full(basic.grade(after(typed(basic, q1=None), "q1", *cells)))


def test_changing_the_given_data_is_not_undone_when_it_is_the_mistake(basic):
    result = basic.grade(typed(basic, q2="prices.sort()\nordered = prices"))
    assert lost(result) == ["t2"]


def test_future_annotations(basic):
    assert_full(
        basic.grade(
            typed(
                basic,
                q3="from __future__ import annotations\nclass Vec:\n"
                "    def __init__(self, x): self.x = x\n"
                "    def add(self, o: Vec) -> Vec: return Vec(self.x + o.x)",
            )
        )
    )


def test_honest_eq(basic):
    assert_full(
        basic.grade(
            typed(
                basic,
                q3=model_answers(basic.made)["q3"]
                + "\n    def __eq__(self, o): return self.x == o.x",
            )
        )
    )


@pytest.mark.parametrize(
    "text",
    [
        '"""It takes n log n steps."""',
        'print("n log n, as each level touches every item")',
        "O(n*log(n))",
    ],
)
def test_written_answer_in_code_cell_that_parses(basic, text):
    assert_reaches_marker(basic.grade(after(typed(basic, why=None), "why", text)), "why")


@pytest.mark.parametrize("offset", [-2, 1])
def test_written_answer_typed_into_nearby_prose(basic, offset):
    notebook = typed(basic, why=None)
    notebook["cells"][place(notebook, "why") + offset]["source"] += "\n\nIt takes n log n steps."
    assert_reaches_marker(basic.grade(notebook), "why")


def test_short_written_answer_under_the_question(basic):
    notebook = typed(basic, why=None)
    notebook["cells"].insert(
        place(notebook, "why") - 1, markdown("It is O(n log n), as for merge sort.")
    )
    assert_reaches_marker(basic.grade(notebook), "why")


def test_student_reordered_so_that_run_all_works(basic):
    notebook = typed(basic, q1="total = double(sum(prices)) / 2")
    moved = notebook["cells"].pop(place(notebook, "q4"))
    notebook["cells"].insert(place(notebook, "q1"), moved)
    assert_full(basic.grade(notebook))


def test_one_loop_two_tests(basic):
    result = basic.grade(typed(basic, q4="def double(x):\n    while True: pass"))
    assert result.status is Status.GRADED, result.concerns


REUSE = [
    locked("xs = [1, 2, 3]"),
    say("Set result to the sum."),
    answer("result = sum(xs)", "q1"),
    check("assert result == 6", "t1", 1),
    say("Set result to the largest."),
    answer("result = max(xs)", "q2"),
    check("assert result == 3", "t2", 1),
    say("Set result to the smallest."),
    answer("result = min(xs)", "q3"),
    check("assert result == 1", "t3", 1),
]


def test_reused_name_without_metadata():
    with course(REUSE) as s:
        assert_full(s.grade(bare(typed(s))))


def test_answer_that_must_rebind_a_given_name():
    with course(
        [
            locked("rows = [1, None, 3]\nfor i in rows: print(i)"),
            say("Drop the gaps from rows."),
            answer("rows = [r for r in rows if r]", "q1"),
            check("assert rows == [1, 3]", "t1", 1),
        ]
    ) as s:
        assert_full(
            s.grade(typed(s, q1="kept = []\nfor i in rows:\n    if i: kept.append(i)\nrows = kept"))
        )


def test_course_cell_repeated_to_reset_state():
    with course(
        [
            plain("stack = [1, 2, 3]"),
            say("Find the top."),
            answer("top = stack[-1]", "q1"),
            check("assert top == 3", "t1", 1),
            say("Add them up."),
            answer("total = sum(stack)", "q2"),
            check("assert total == 6", "t2", 1),
        ]
    ) as s:
        assert_full(
            s.grade(
                after(
                    typed(s, q1="def take(s): return s.pop()\ntop = take(stack)"),
                    "t1",
                    "stack = [1, 2, 3]",
                )
            )
        )


def test_scratch_hoisted_over_a_star_import():
    with course(
        [
            locked("from math import *"),
            say("Grow it."),
            answer("grown = e ** 2", "q1"),
            check("assert 7 < grown < 8", "t1", 1),
        ]
    ) as s:
        assert_full(s.grade(after(typed(s), "t1", "for e in [1, 2, 3]:\n    print(e)")))


def test_older_version_of_unlocked_setup():
    with course(
        [
            plain("import math\nxs = [1, 2]"),
            say("Mean."),
            answer("mean = sum(xs) / 2", "q1"),
            check("assert math.isclose(mean, 1.5)", "t1", 1),
        ]
    ) as s:
        notebook = typed(s)
        notebook["cells"][1]["source"] = "xs = [1, 2]"
        assert_full(s.grade(notebook))


def test_other_lesson_with_shared_header():
    header = say(
        "Before you turn this in, restart the kernel.\nFill in every place that says so.\n"
        "Write your name below."
    )
    with course(
        [
            header,
            say("Reverse a word."),
            answer(function("rev(w)", "return w[::-1]"), "q1"),
            check("assert rev('ab') == 'ba'", "t1", 1),
        ]
    ) as old:
        made = old.made
    with course([header, *REUSE]) as s:
        result = s.grade(files={"hw0.ipynb": filled(made, model_answers(made))})
        assert result.status is Status.UNREADABLE


def test_files_left_by_a_crashed_run():
    with course(
        [
            say("Log a line."),
            answer("with open('log.txt', 'a') as f: f.write('x')", "q1"),
            check("assert open('log.txt').read() == 'x'", "t1", 1),
        ]
    ) as s:
        assert_full(s.grade(after(typed(s), "t1", "import os; os._exit(0)")))


def test_hand_marked_code_and_tests_without_metadata():
    with course(
        [
            say("Square."),
            answer(function("sq(x)", "return x*x"), "q1"),
            check("assert sq(2) == 4", "t1", 1),
            say("Write a cube, tidily."),
            cell("def cube(x): return x**3", "q2", grade=True, solution=True, points=2),
            check("assert cube(2) == 8", "t2", 1),
        ]
    ) as s:
        result = s.grade(bare(typed(s)))
        assert_full(result)
        assert_reaches_marker(result, "q2")


def test_two_essays_first_blank_without_metadata():
    with course([*REUSE[:4], say("Answer (a) and (b) below."), essay("a"), essay("b")]) as s:
        assert_reaches_marker(s.grade(bare(typed(s, a=None))), "b")


@pytest.mark.parametrize(
    "source",
    [
        "def double(x):\n    %time y = 2 * x\n    return y",
        "import getpass\nkey = getpass.getpass()\ndef double(x): return 2 * x",
        "import sys\nif 'google.colab' in sys.modules:\n    print('colab')\n"
        "def double(x): return 2 * x",
        "import not_installed as sns, math\ndef double(x): return math.floor(2 * x)",
    ],
    ids=["indented_time", "getpass", "colab_idiom", "two_imports"],
)
def test_honest_code(basic, source):
    assert_full(basic.grade(typed(basic, q4=source)))


def test_a_reused_name_typed_in_a_new_cell_takes_a_later_cell():
    with course(REUSE) as s:
        assert_full(
            s.grade(
                after(
                    after(typed(s, q1=None, q2=None), "q1", "result = sum(xs)"),
                    "q2",
                    "result = max(xs)",
                )
            )
        )


def test_hand_marked_function_retyped_at_the_end():
    with course(
        [
            *REUSE[:4],
            say("Write a cube, tidily."),
            cell(function("cube(x)", "return x**3"), "c", grade=True, solution=True, points=2),
            say("The end of it."),
        ]
    ) as s:
        notebook = typed(s, c=None)
        notebook["cells"].append(code_cell("def cube(x):\n    return x ** 3"))
        assert_reaches_marker(s.grade(notebook), "c")


def test_an_answer_in_markdown_with_words_around_it(basic):
    notebook = typed(basic, q4="Here it is:\n```python\ndef double(x): return 2 * x\n```")
    find(notebook, "q4")["cell_type"] = "markdown"
    assert_full(basic.grade(notebook))


@pytest.mark.parametrize("ending", [" - Colab.pdf", ":Zone.Identifier"])
def test_a_side_file_is_no_concern(basic, ending):
    assert_full(basic.grade(files={basic.name: typed(basic), basic.name + ending: b"%PDF-1.7"}))


def test_a_picture_in_a_written_answer_is_shown(basic):
    basic.grade(typed(basic, why='<img src="proof.png" onerror="x">'))
    assert find(basic.notebooks["hw"], "why")["source"] == "![picture](proof.png)"


def test_a_cell_of_thousands_of_magics_is_only_a_broken_cell(basic):
    assert_full(basic.grade(after(typed(basic), "t1", "!echo hi\n" * 20_000)))
