"""Run one exercise's cases and end in one of three outcomes."""

import io
import sys
import traceback
import warnings
import zlib
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from lib.checks import mistakes
from lib.checks.advice import Advice
from lib.checks.by_hand import ByHand
from lib.checks.cases import Check, Stop
from lib.checks.outcomes import PASSED, WAITING, WRONG, Card, NotAttempted, NotYetRight, Unsolved

Cases = Callable[[Check], None]
PROGRESS_NAME = "_course_progress"


@dataclass
class Progress:
    """What the checks have seen in one notebook. It lives in that notebook's namespace."""

    passed: dict[str, bool] = field(default_factory=dict)
    stand_ins: dict[str, Callable[..., Any]] = field(default_factory=dict)
    check_files: set[str] = field(default_factory=set)


def exercise(
    name: str, *, by_hand: bool = True, allow: Collection[str] = (), ban: Collection[str] = ()
) -> Callable[[Cases], None]:
    """Run the decorated cases now. Show a pass, or raise `NotAttempted` or `NotYetRight`.

    A by-hand exercise may not call scikit-learn or SciPy, apart from the routines in `allow`,
    nor the NumPy routines in `ban`.
    """

    def run(cases: Cases) -> None:
        namespace = cases.__globals__
        progress: Progress = namespace.setdefault(PROGRESS_NAME, Progress())
        progress.passed[name] = False
        progress.check_files.add(cases.__code__.co_filename)
        rules = ByHand(allow, ban, progress.check_files) if by_hand else None
        unsolved = [
            other
            for other in sorted(_names_used(namespace.get(name), namespace))
            if other != name and progress.passed.get(other) is False
        ]
        # Either way counts: an answer may rely on a wrong helper, or make up for it.
        stand_ins = {key: progress.stand_ins[key] for key in unsolved if key in progress.stand_ins}
        for replaced in [stand_ins, {}] if stand_ins else [{}]:
            originals = {key: namespace[key] for key in replaced if key in namespace}
            namespace.update(replaced)
            try:
                outcome = _attempt(Check(name, rules), cases, progress)
            finally:
                namespace.update(originals)
            if outcome is None:
                # With a stand-in it earns its points, but figures must still not run on it.
                progress.passed[name] = not replaced
                Card(f"✓ Passed: `{name}`", PASSED).show()
                return
        if unsolved and outcome is not None:
            outcome.card.advice += f" It uses `{unsolved[0]}`, which has not passed: start there."
        _raise(outcome)

    return run


def needs(*names: str) -> None:
    """Stop this cell, saying why, until the checks of these exercises have passed."""
    progress = sys._getframe(1).f_globals.get(PROGRESS_NAME, Progress())
    if waiting := [f"`{name}`" for name in names if not progress.passed.get(name)]:
        advice = "Run this cell again once the check for that exercise has passed."
        _raise(NotAttempted(Card(f"○ Waiting for {', '.join(waiting)}", WAITING, [], advice), ""))


def _raise(outcome: Any) -> None:
    outcome.card.show(before_error=True)
    raise outcome from None


def _attempt(check: Check, cases: Cases, progress: Progress) -> Unsolved | None:
    # nbgrader scores a cell 0 if anything at all reaches stderr.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            with redirect_stderr(sys.stdout):
                blank = _run_cases(check, lambda: cases(check))
        finally:
            if check.substitute:
                progress.stand_ins[check.name] = check.substitute
        if blank:
            return NotAttempted(Card(f"○ Not attempted: `{check.name}`", WAITING, [], blank), blank)
        if check.failures:
            return _diagnosed(check)
        return _run_hidden(check)


def _run_cases(check: Check, cases: Callable[[], None]) -> str | None:
    """Run cases into `check.failures`. Return advice if there is no answer to run them on."""
    try:
        cases()
    except Stop:
        pass
    except NotImplementedError as error:
        if not check.failures:
            return Advice.BLANK if error.args == (Advice.BLANK,) else Advice.STUB
    except Exception as error:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, NameError) and frames[-1].f_code.co_name == "_":
            return Advice.UNDEFINED
        check.could_not_use(error)
    return None


def _run_hidden(check: Check) -> Unsolved | None:
    """Hidden rounds say only that they failed, and what the answer prints there is dropped."""
    rng = np.random.default_rng(zlib.crc32(check.name.encode()))
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        for one_round in check.hidden_rounds:
            if _run_cases(check, lambda: one_round(rng)) or check.failures:  # noqa: B023
                card = Card(f"✗ Not yet right: `{check.name}`", WRONG, [], Advice.HIDDEN)
                return NotYetRight(card, Advice.HIDDEN)
            check.by_hand = None  # Watching is slow, and one unseen input is enough for it.
    return None


def _diagnosed(check: Check) -> Unsolved:
    first = check.failures[0]
    symptoms = {failure.key: mistakes.symptom(failure.evidence) for failure in check.failures}
    match = mistakes.best_match(symptoms, mistakes.recorded(check.name))
    diagnosis = match["diagnosis"] if match else first.advice
    if diagnosis == Advice.PLANTED_BUG:
        card = Card(f"○ Not attempted: `{check.name}`", WAITING, first.facts, diagnosis)
        return NotAttempted(card, diagnosis, symptoms)
    advice = f"Likely mistake: {diagnosis}" if match else diagnosis
    card = Card(f"✗ Not yet right: `{check.name}`", WRONG, first.facts, advice, first.picture)
    return NotYetRight(card, diagnosis, symptoms)


def _names_used(function: Any, namespace: dict[str, Any]) -> set[str]:
    """The names that a function mentions, itself or through the notebook's other functions."""
    names: set[str] = set()
    pending = [function.__code__] if isinstance(function, FunctionType) else []
    while pending:
        code = pending.pop()
        pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for name in set(code.co_names) - names:
            names.add(name)
            helper = namespace.get(name)
            if isinstance(helper, FunctionType) and helper.__globals__ is namespace:
                pending.append(helper.__code__)
    return names
