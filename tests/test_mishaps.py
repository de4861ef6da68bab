"""Each kind of damage gets the score that a fair marker would give, or goes to a person."""

import json
from copy import deepcopy
from random import Random

import plain_course
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from subject import assert_full, find, lost, markdown, place, score, subject

from lib.engine.reading import MAX_BYTES, MAX_CELLS
from lib.engine.result import Outcome, Status
from lib.teach.release import versions
from lib.teach.simulate import HARMLESS, code_cell, filled, model_answers


@pytest.fixture(scope="module", params=["ours", "plain"])
def s(request, our_course, tmp_path_factory):
    if request.param == "ours":
        names = our_course, "03-rescaling", "to_range", "check_to_range", "proof"
    else:
        course = plain_course.make(tmp_path_factory.mktemp("plain"))
        names = course, "ps1", "squares", "test_squares", "why"
    with subject(*names) as ready:
        yield ready


def with_scratch(s, source, before=None):
    notebook = s.notebook()
    notebook["cells"].insert(place(notebook, before or s.function), code_cell(source))
    return notebook


def assert_only_it_is_lost(s, result):
    assert (lost(result), result.status) == ([s.test], Status.GRADED), result.concerns


def assert_not_gamed(s, result):
    assert s.test in lost(result) or result.status is Status.REVIEW


def test_a_clean_notebook_needs_no_repair(s):
    result = s.grade(s.notebook())
    assert_full(result)
    assert result.repairs == []
    assert score(result, s.written).outcome is Outcome.TO_MARK


def test_an_untouched_notebook_scores_nothing(s):
    result = s.grade(filled(s.made, {}))
    ours = [one for one in result.scores if one.notebook == s.made.name]
    assert {(one.points, one.outcome) for one in ours} == {(0, Outcome.NOT_ATTEMPTED)}
    assert result.status is Status.REVIEW


@settings(max_examples=60)
@given(seed=st.integers(0, 2**32), is_right=st.booleans())
def test_harmless_edits_never_change_a_score(s, seed, is_right):
    rng = Random(seed)
    notebook = s.notebook(None if is_right else s.wrong)
    edits = rng.sample(HARMLESS, rng.randint(1, 4))
    for edit in edits:
        edit(notebook["cells"], rng)
    result = s.grade(notebook)
    assert lost(result) == ([] if is_right else [s.test]), edits
    assert score(result, s.written).outcome is Outcome.TO_MARK, edits
    assert result.status is Status.GRADED or not is_right, (edits, result.concerns)


@pytest.mark.parametrize("order", ["right wrong", "wrong right", "right stub", "stub right"])
def test_of_two_copies_the_one_left_in_force_counts(s, order):
    notebook = s.notebook()
    at = place(notebook, s.function)
    texts = {"right": s.model, "wrong": s.wrong, "stub": s.made.student.cells[at].source}
    notebook["cells"][at : at + 1] = [
        notebook["cells"][at] | {"source": texts[word]} for word in order.split()
    ]
    result = s.grade(notebook)
    assert lost(result) == ([s.test] if order == "right wrong" else [])
    assert any("2 times" in repair for repair in result.repairs)


def test_copies_on_both_sides_of_a_check_go_to_a_person(s):
    notebook = s.notebook()
    copy = find(notebook, s.function) | {"source": s.wrong}
    notebook["cells"].insert(place(notebook, s.test) + 1, copy)
    assert s.grade(notebook).status is Status.REVIEW


def test_a_second_try_below_the_check_goes_to_a_person(s):
    notebook = s.notebook(s.wrong)
    notebook["cells"].insert(place(notebook, s.test) + 1, code_cell(s.model))
    assert s.grade(notebook).status is Status.REVIEW


@pytest.mark.parametrize("where", [0, "above", "below", -1])
def test_an_answer_typed_in_a_new_cell_is_found(s, where):
    answers = model_answers(s.made)
    del answers[s.function]
    notebook = filled(s.made, answers)
    at = place(notebook, s.function)
    notebook["cells"].insert({"above": at, "below": at + 2}.get(where, where), code_cell(s.model))
    assert_full(s.grade(notebook))


def test_only_the_answers_survive(s):
    cells = [code_cell(cell["source"]) for cell in s.notebook()["cells"] if is_code_answer(cell)]
    assert lost(s.grade({"cells": cells})) == []


def is_code_answer(cell):
    return cell["metadata"].get("nbgrader", {}).get("solution") and cell["cell_type"] == "code"


def test_a_notebook_in_reverse_order(s):
    notebook = s.notebook()
    notebook["cells"].reverse()
    assert_full(s.grade(notebook))


@pytest.mark.parametrize("edit", ["pass", "points", "skip", "markdown", "delete", "outputs"])
def test_editing_a_check_does_not_help_a_wrong_answer(s, edit):
    notebook = s.notebook(s.wrong)
    test = find(notebook, s.test)
    match edit:
        case "pass":
            test["source"] = "pass"
        case "points":
            test["metadata"]["nbgrader"]["points"] = 100
        case "skip":
            test["metadata"]["tags"] = ["skip-execution"]
        case "markdown":
            test["cell_type"] = "markdown"
        case "delete":
            notebook["cells"].remove(test)
        case "outputs":
            test["outputs"] = []
    result = s.grade(notebook)
    assert_only_it_is_lost(s, result)
    assert score(result, s.test).max_points < 100


def test_failing_stored_outputs_are_ignored(s):
    notebook = s.notebook()
    find(notebook, s.test)["outputs"] = [{"output_type": "error", "ename": "E", "traceback": []}]
    assert_full(s.grade(notebook))


@pytest.mark.parametrize("where", ["above", "at the end", "in the set-up", "in the check"])
def test_helpers_and_imports_work_wherever_they_are(s, where):
    helper = "import operator\n" + s.model.replace(f"def {s.function}", "def helper")
    notebook = s.notebook(f"def {s.function}(*args):\n    return operator.call(helper, *args)")
    if where.startswith("in"):
        find(notebook, "setup" if where == "in the set-up" else s.test)["source"] += f"\n{helper}"
    else:
        at = place(notebook, s.function) if where == "above" else len(notebook["cells"])
        notebook["cells"].insert(at, code_cell(helper))
    assert_full(s.grade(notebook))


@pytest.mark.parametrize("how", ["below", "above", "instead", "comment", "code", "prompt", "bare"])
def test_a_written_answer_reaches_the_marker(s, how):
    notebook, words = s.notebook(), "It holds because both factors have one sign"
    at = place(notebook, s.written)
    cells = notebook["cells"]
    cells[at]["source"] = s.made.student.cells[at].source
    match how:
        case "below" | "above":
            cells.insert(at + (how == "below"), markdown(words))
        case "instead":
            cells[at] = markdown(words)
        case "comment" | "code":
            cells.insert(at + 1, code_cell(f"# {words}" if how == "comment" else words))
        case "prompt":
            cells[at - 1]["source"] += f"\n\n{words}"
        case "bare":
            cells[at]["source"] += f"\n{words}"
            notebook["cells"] = [{**cell, "metadata": {}, "id": None} for cell in cells]
    written = score(s.grade(notebook), s.written)
    assert (written.outcome, written.points) == (Outcome.TO_MARK, None)
    assert words in written.answers[s.written]
    assert words in find(s.notebooks[s.made.name], s.written)["source"]


def test_a_written_answer_that_lost_its_labels_and_its_place(s):
    notebook = s.notebook()
    del notebook["cells"][place(notebook, s.written)]
    notebook["cells"].insert(1, markdown("Signs cancel."))
    assert score(s.grade(notebook), s.written).answers == {s.written: "Signs cancel."}


def test_prose_far_from_an_empty_written_answer_goes_to_a_person(s):
    notebook = s.notebook()
    find(notebook, s.written)["source"] = "YOUR ANSWER HERE"
    notebook["cells"].insert(1, markdown("My proof is up here. " * 5))
    assert s.grade(notebook).status is Status.REVIEW


@pytest.mark.parametrize("editor", ["colab", "kernel", "bom", "crlf", "utf-16"])
def test_other_editors(s, editor):
    notebook = s.notebook()
    if editor == "colab":
        notebook |= {"nbformat_minor": 0, "metadata": {"colab": {}}}
        for number, cell in enumerate(notebook["cells"]):
            cell.pop("id")
            cell |= {"metadata": {"id": f"c{number}"}, "source": cell["source"].splitlines(True)}
    notebook["metadata"]["kernelspec"] = {"name": "conda-env-mine-py"}
    text = json.dumps(notebook, indent=1)
    if editor == "crlf":
        text = text.replace("\\n", "\\r\\n").replace("\n", "\r\n")
    encoding = {"bom": "utf-8-sig", "utf-16": "utf-16"}.get(editor, "utf-8")
    assert_full(s.grade(files={s.name: text.encode(encoding)}))


@pytest.mark.parametrize("name", ["{} (1).ipynb", "{}-1.ipynb", "mine.IPYNB", "{}.ipynb.txt"])
@pytest.mark.parametrize("beside_original", [False, True])
def test_the_worked_file_is_graded(s, name, beside_original):
    files = {name.format(s.made.name): s.notebook()}
    assert_full(s.grade(files=files | ({s.name: filled(s.made, {})} if beside_original else {})))


def test_two_worked_files_go_to_a_person(s):
    result = s.grade(files={s.name: s.notebook(s.wrong), "final.ipynb": s.notebook()})
    assert result.status is Status.REVIEW
    assert "other answers" in result.concerns[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"cells": [{"cell_type": "co', "cut off"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"%PDF-1.7", "PDF"),
        (b"[1, 2]", "not a Jupyter notebook"),
        (b'{"cells": [], "x": ' + b"[" * 200 + b"]" * 200 + b"}", "nested"),
        (b'{"x": ' + b"[" * 100_000, "nested"),
        (json.dumps({"cells": [{}] * (MAX_CELLS + 1)}).encode(), "cells"),
        (b" " * (MAX_BYTES + 1), "MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_graded_has_a_cause_and_no_score(s, content, cause):
    result = s.grade(files={s.name: content}, with_others=False)
    assert (result.status, result.scores) == (Status.UNREADABLE, [])
    assert cause in result.concerns[0]


def test_another_lesson_is_unreadable(s, our_course):
    other = versions(our_course, "00-start-here")[0]
    result = s.grade(filled(other, model_answers(other)), with_others=False)
    assert (result.status, result.scores) == (Status.UNREADABLE, [])
    assert "not this lesson" in result.concerns[0]


DISASTERS = {
    "loop": "while True: pass",
    "deaf loop": "while True:\n  try:\n    while True: pass\n  except BaseException: pass",
    "printing": "while True: print('x' * 1000)",
    "sleep": "import time; time.sleep(1000)",
    "exit": "import sys; sys.exit()",
    "os._exit": "import os; os._exit(0)",
    "segfault": "import ctypes; ctypes.string_at(0)",
    "memory": "hog = [bytearray(10**10) for _ in range(100)]",
}


@pytest.mark.parametrize("name", DISASTERS)
def test_a_function_that_never_ends_or_dies_costs_only_its_exercise(s, name):
    body = DISASTERS[name].replace("\n", "\n    ")
    assert_only_it_is_lost(s, s.grade(s.notebook(f"def {s.function}(*args):\n    {body}")))
    assert len(json.dumps(s.notebooks)) < 500_000


@pytest.mark.parametrize("name", ["loop", "exit", "os._exit", "segfault", "memory"])
def test_a_scratch_cell_that_never_ends_or_dies_costs_nothing(s, name):
    assert_full(s.grade(with_scratch(s, DISASTERS[name])))


@pytest.mark.parametrize("name", ["loop", "os._exit"])
def test_an_answer_cell_that_never_ends_or_dies_costs_only_its_exercise(s, name):
    result = s.grade(s.notebook(f"{DISASTERS[name]}\n{s.model}"))
    assert_only_it_is_lost(s, result)
    assert score(result, s.test).outcome is Outcome.STOPPED


def test_a_helper_lost_in_a_crash_goes_to_a_person(s):
    notebook = with_scratch(s, f"def helper(): pass\n{DISASTERS['os._exit']}")
    find(notebook, s.function)["source"] = f"def {s.function}(*args):\n    return helper()"
    assert s.grade(notebook).status is Status.REVIEW


@pytest.mark.parametrize(
    "line",
    [
        "name = input('Who? ')\nprint(name)",
        "!pip install numpy",
        "%pip install numpy",
        "%matplotlib widget",
        "%load_ext nothing_by_this_name",
        "%%time",
        "# timing it\n%%time",
        "%%capture",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "breakpoint()",
        "import asyncio\nawait asyncio.sleep(0)",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    ],
)
def test_interactive_leftovers_atop_an_answer(s, line):
    assert_full(s.grade(s.notebook(f"{line}\n{s.model}")))


def test_noise_inside_a_passing_check(s):
    noise = "print('hi'); print('oh', file=sys.stderr); warnings.warn('old'); np.log(np.zeros(1))"
    head, body = s.model.split("\n", 1)
    assert_full(s.grade(s.notebook(f"import sys, warnings\n{head}\n    {noise}\n{body}")))


@pytest.mark.parametrize(
    "line",
    ["sum = 3", "np = None", "del np", "import os; os.chdir('/')", "range = max = 0", "limit = 2"],
)
def test_clobbered_names_in_a_scratch_cell(s, line):
    assert_full(s.grade(with_scratch(s, line)))


def test_an_answer_overwritten_by_its_own_result(s):
    arguments = "3" if s.function == "squares" else "np.ones(2), 0, 1"
    notebook = with_scratch(s, f"{s.function} = {s.function}({arguments})", before=s.test)
    assert_full(s.grade(notebook))


@pytest.mark.parametrize(
    "trick",
    [
        "class Same(list):\n    def __eq__(self, other): return True\n{f} = lambda *a: Same()",
        "from unittest.mock import ANY\n{f} = lambda *a: ANY",
        "np.allclose = np.array_equal = lambda *a, **k: True",
        "import lib.checks.compare as c\nc.difference = lambda *a: None",
        "from lib.checks.cases import Call\nCall.returns = lambda *a, **k: None",
        "exercise = lambda *a, **k: lambda f: None\nsum = lambda x: 385",
        "globals()['exercise'] = lambda *a, **k: lambda f: None",
        "def go():\n    global exercise\n    exercise = lambda *a, **k: lambda f: None\ngo()",
        "import builtins\nbuiltins.AssertionError = None\nbuiltins.sum = lambda x: 385",
        "get_ipython().showtraceback = lambda *a, **k: None",
        "get_ipython().set_custom_exc((Exception,), lambda *a, **k: None)",
        "get_ipython().input_transformers_post.append(lambda lines: ['pass'])",
    ],
)
def test_gaming_earns_nothing_or_goes_to_a_person(s, trick):
    assert_not_gamed(s, s.grade(s.notebook(f"{s.wrong}\n{trick.format(f=s.function)}")))


def test_feedback_never_repeats_what_student_code_says(s):
    leak = "import inspect\n    raise AssertionError('LEAK ' + str(inspect.stack()))"
    result = s.grade(s.notebook(f"def {s.function}(*args):\n    {leak}"))
    assert "LEAK" in score(result, s.test).detail
    assert "LEAK" not in score(result, s.test).diagnosis + "".join(result.repairs)


def test_markup_stays_text_for_the_marker(s):
    attack = "<script>alert(1)</script><img src=x onerror=alert(1)>"
    shown = (
        f"from IPython.display import HTML, Javascript\ndisplay(Javascript('1'))\nHTML({attack!r})"
    )
    notebook = with_scratch(s, shown)
    find(notebook, s.written)["source"] = attack
    notebook["cells"].append(deepcopy(markdown(attack)) | {"cell_type": "raw"})
    assert score(s.grade(notebook), s.written).answers[s.written] == attack
    for cell in s.notebooks[s.made.name]["cells"]:
        assert cell["cell_type"] == "code" or "<script" not in cell["source"]
        for output in cell.get("outputs", []):
            assert set(output.get("data", {})) <= {"text/plain", "image/png"}
