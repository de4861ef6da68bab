"""What a check says, and what it accepts."""

import base64
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from lib.checks import NotAttempted, NotYetRight, seal
from lib.checks.advice import Advice
from lib.checks.compare import difference, renumbered
from lib.checks.mistakes import best_match, symptom
from lib.checks.sealed import opens

CENTRE = "check.call(f, [[1.0, 2.0], [3.0, 8.0], [2.0, 2.0]]).returns([[-1, -2], [1, 4], [0, -2]])"


@pytest.fixture
def notebook():
    """Run cells in IPython. Each gives its error, if any, and what it showed."""
    shell = InteractiveShell.instance()
    shell.reset()

    def cell(source):
        with capture_output() as captured:
            error = shell.run_cell(source, store_history=False).error_in_exec
        return error, captured

    cell("import numpy as np\nfrom lib.checks import exercise, needs")
    yield cell
    InteractiveShell.clear_instance()


def checked(notebook, answer, cases=CENTRE, head='"f"'):
    notebook(answer)
    return notebook(f"@exercise({head})\ndef _(check):\n    " + cases.replace("\n", "\n    "))


@pytest.mark.parametrize(
    "body",
    [
        "return X - X.mean(axis=0)",
        "return (X - X.mean(axis=0)).tolist()",
        "return tuple(map(tuple, (X - X.mean(axis=0)).astype(int)))",
        "return (X - X.mean(axis=0)).astype(np.float32) + 1e-7",
        "import sys, warnings; warnings.warn('w'); print('p', file=sys.stderr); np.log(0)\n"
        "    return X - X.mean(axis=0)",
        "import sklearn.preprocessing\n    return X - X.mean(axis=0)",
    ],
)
def test_right_answers_pass_and_nothing_reaches_stderr(notebook, body):
    error, shown = checked(notebook, f"def f(X):\n    {body}")
    assert (error, shown.stderr) == (None, "")
    assert shown.outputs[0].data["text/plain"] == "✓ Passed: `f`"


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("print(X - X.mean(axis=0))", Advice.NO_RETURN),
        ("return X.mean(axis=0)", Advice.SHAPE),
        ("return (X - X.mean(axis=0)).T", Advice.TRANSPOSED),
        ("return X - X.mean(axis=1)", Advice.BROADCAST),
        ("return X if X > 0 else 0", Advice.AMBIGUOUS),
        ("return X * 0 / 0", Advice.NAN),
        ("X -= X.mean(axis=0); return X", Advice.CHANGED_INPUT),
        ("return X.mean(axis=0) - X", Advice.SIGN),
        ("return 'done'", Advice.SHAPE),
        ("return {}", Advice.TYPE),
        ("return X - mean", Advice.UNKNOWN_NAME),
        ("raise SystemExit", Advice.RAISED),
        ("from unittest.mock import ANY; return ANY", Advice.EQUALS_ANYTHING),
        ("from unittest.mock import ANY; return [[ANY] * 2] * 3", Advice.EQUALS_ANYTHING),
        (
            "from sklearn.preprocessing import scale; return scale(X, with_std=False)",
            Advice.LIBRARY,
        ),
        ("import scipy.signal as s; return s.detrend(X, 0, 'constant')", Advice.LIBRARY),
    ],
)
def test_mistakes_that_are_recognised_everywhere(notebook, body, advice):
    error, _ = checked(notebook, f"def f(X):\n    {body}")
    assert isinstance(error, NotYetRight)
    assert error.diagnosis == advice


def test_a_failure_shows_the_call_and_both_values_as_text(notebook):
    error, shown = checked(notebook, "def f(x):\n    return '<b>'", "check.call(f, 3).returns('a')")
    assert re.search(r"Call +f\(x\)\n +x +3\n +Expected +'a'\n +Returned +'<b>'", str(error))
    assert "&lt;b&gt;" in shown.outputs[0].data["text/html"]


def test_an_exception_shows_the_students_line_and_none_of_ours(notebook):
    error, shown = checked(notebook, "def f(X):\n    Y = X\n    return Y.reshape(7)")
    assert re.search(r"Line 3 +return Y.reshape\(7\)", str(error))
    assert "Traceback" not in shown.stdout and "lib" not in shown.stdout + str(error)


@pytest.mark.parametrize(
    ("answer", "cases"),
    [
        ("def f(X):\n    raise NotImplementedError()", CENTRE),
        ("pass", CENTRE),
        ("f = [..., 2]", "check.sealed(f, 'x')"),
    ],
)
def test_not_attempted_is_not_wrong(notebook, answer, cases):
    assert isinstance(checked(notebook, answer, cases)[0], NotAttempted)


def test_a_figure_says_which_exercise_it_waits_for(notebook):
    assert "Waiting for `f`" in str(notebook("needs('f')")[0])
    checked(notebook, "def f(X):\n    return X - X.mean(axis=0)")
    assert notebook("needs('f')")[0] is None


@pytest.mark.parametrize(
    ("result", "cases", "mark"),
    [
        ("x > 1", "check.call(f, [[0, 1], [2, 3]]).returns([[False, True], [True, True]])", "×"),
        ("[5, 5, 5]", "check.call(f, 0).groups([0, 0, 1], points=[[0, 0], [1, 0], [5, 5]])", "●"),
    ],
)
def test_masks_and_clusterings_are_drawn_side_by_side(notebook, result, cases, mark):
    _, shown = checked(notebook, f"def f(x):\n    return {result}", cases)
    yours, expected = re.findall(r"base64,([^']+)", shown.outputs[0].data["text/html"])
    assert yours != expected
    assert mark in base64.b64decode(yours).decode()


def test_hidden_rounds_reveal_nothing(notebook):
    cases = "@check.hidden(times=2)\ndef _(rng):\n    check.call(f, 4242).returns(8484)\n"
    error, shown = checked(notebook, "def f(x):\n    print(x)\n    return 2", cases)
    assert error.diagnosis == Advice.HIDDEN
    assert not re.search("4242|8484", f"{error}{shown.stdout}{shown.outputs[0].data}")


@pytest.mark.parametrize("later", ["return double(x) + 1", "return -double(x) + 1"])
def test_an_answer_may_rely_on_a_wrong_helper_or_make_up_for_it(notebook, later):
    cases = "check.stand_in(lambda x: 2 * x)\ncheck.call(double, 3).returns(6)"
    assert checked(notebook, "def double(x):\n    return -2 * x", cases, '"double"')[0]
    assert checked(notebook, f"def f(x):\n    {later}", "check.call(f, 3).returns(7)")[0] is None
    assert notebook("print(double(1))")[1].stdout == "-2\n"
    is_right_as_it_stands = later.startswith("return -")
    assert (notebook("needs('f')")[0] is None) == is_right_as_it_stands


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=6), st.integers(3, 12))
def test_containers_and_rounding_never_matter(values, decimals):
    for form in (tuple(values), np.round(values, decimals), list(map(Fraction, values))):
        assert difference(form, values, 1e-4, 1e-4) is None
    assert difference(np.multiply(values, 1.01) + np.copysign(0.01, values), values, 1e-4, 1e-4)


@given(st.lists(st.integers(0, 4), min_size=1), st.permutations(range(10, 15)))
def test_cluster_numbering_never_matters(labels, names):
    assert np.array_equal(renumbered(np.array(labels)), renumbered(np.array(names)[labels]))


@pytest.mark.parametrize(
    ("right", "given", "passes"),
    [
        (0.62, 8 / 13, True),
        (0.62, 0.615, True),
        (0.62, 0.61, False),
        ((3, 2), np.array([3.0, 2.0]), True),
        ((3, 2), (2, 3), False),
        ("b", " B", True),
        (0, -0.001, True),
    ],
)
def test_sealed_answers(right, given, passes):
    assert opens("x", given, seal("x", right), 2) is passes


def test_a_mistake_is_named_even_beside_a_second_one():
    rows = {"diagnosis": "rows", "symptoms": {"1": symptom([[0, 1]] * 3), "2": symptom([0, 0])}}
    zero = {"diagnosis": "zero", "symptoms": {"1": symptom(0), "2": symptom(0)}}
    nan = symptom([np.nan, np.nan])
    assert best_match({"1": symptom([[0, 1]] * 3), "2": nan}, [zero, rows]) is rows
    assert best_match({"1": symptom(0), "2": nan}, [zero, rows]) is None
