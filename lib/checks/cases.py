"""The `check` object that a check cell writes its cases with."""

import inspect
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from lib.checks import compare, pictures, sealed
from lib.checks.advice import Advice
from lib.checks.by_hand import ByHand
from lib.checks.outcomes import shown

Facts = list[tuple[str, str]]
HiddenRound = Callable[[np.random.Generator], None]

_ERRORS = (
    (ZeroDivisionError, "", Advice.ZERO_DIVISION),
    (UnboundLocalError, "", Advice.UNSET_NAME),
    (NameError, "", Advice.UNKNOWN_NAME),
    (IndexError, "", Advice.INDEX),
    (ValueError, "truth value", Advice.AMBIGUOUS),
    (ValueError, "broadcast", Advice.BROADCAST),
)


@dataclass
class Failure:
    key: str  # Which case failed: the same from one run of the check to the next.
    evidence: Any  # What the student's code did there.
    advice: str
    facts: Facts
    picture: str = ""


class Stop(Exception):
    """The remaining cases cannot be judged, because of a failure that is already recorded."""


class Check:
    """Collects every failure rather than the first: together they identify the mistake."""

    def __init__(self, name: str, by_hand: ByHand | None) -> None:
        self.name = name
        self.by_hand = by_hand
        self.failures: list[Failure] = []
        self.hidden_rounds: list[HiddenRound] = []
        self.substitute: Callable[..., Any] | None = None
        self._cases = 0
        self._evidence: Any = None
        self._facts: Callable[[], Facts] = list

    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> "Call":
        """Call the student's function on copies of the arguments. Lists become arrays."""
        args = tuple(map(_as_argument, args))
        kwargs = {name: _as_argument(value) for name, value in kwargs.items()}
        self._begin(None, lambda: _described(self.name, function, args, kwargs))
        if not callable(function):
            return self._failed_call(Advice.NOT_A_FUNCTION, [])
        given_args, given_kwargs = deepcopy((args, kwargs))
        watch: Any = self.by_hand.watch() if self.by_hand else nullcontext([])
        try:
            with watch as borrowed:
                result = function(*given_args, **given_kwargs)
        except NotImplementedError:
            raise
        except (Exception, SystemExit) as error:
            self._evidence = error
            self.fail(_advice_for(error), _error_facts(error))
            return Call(self, None, usable=False)
        if borrowed:
            return self._failed_call(Advice.LIBRARY, [("It calls", borrowed[0])])
        if not compare.unchanged((given_args, given_kwargs), (args, kwargs)):
            after = given_args[0] if len(given_args) == 1 else given_args
            return self._failed_call(Advice.CHANGED_INPUT, [("Afterwards", shown(after))])
        if compare.equals_anything(result):
            return self._failed_call(Advice.EQUALS_ANYTHING, [])
        self._evidence = result
        return Call(self, result, usable=True)

    def value(self, answer: Any) -> Any:
        """Take a value that the student wrote, for `that` to test. A list becomes an array."""
        if _is_blank(answer):
            raise NotImplementedError(Advice.BLANK)
        self._begin(answer, lambda: [("You gave", shown(answer))])
        if compare.equals_anything(answer):
            self.fail(Advice.EQUALS_ANYTHING)
            raise Stop
        return _as_argument(answer)

    def sealed(self, answer: Any, digest: str, *, decimals: int = 2, label: str = "") -> None:
        """Compare a prediction or a choice with the digest that `seal` made of the right one."""
        self.value(answer)
        self._facts = lambda: [(label or "You gave", shown(answer))]
        if not sealed.opens(self.name, answer, digest, decimals):
            # Sealed too, or the recorded wrong choices would give the right one away.
            self._evidence = sealed.seal(self.name, answer, decimals)
            self.fail(Advice.SEALED)

    def that(self, holds: Any, advice: str) -> None:
        """Require a property of the last call or value. If it fails, later cases are not run."""
        if not holds:
            self.fail(advice, self._result_facts())
            raise Stop

    def hidden(self, times: int) -> Callable[[HiddenRound], None]:
        """Run the decorated function `times` times, after the visible cases have passed."""
        return lambda one_round: self.hidden_rounds.extend([one_round] * times)

    def stand_in(self, oracle: Callable[..., Any]) -> Callable[..., Any]:
        """Let later exercises be graded with `oracle` in place of a wrong answer to this one."""
        self.substitute = oracle
        return oracle

    def fail(self, advice: str, facts: Facts | None = None, picture: str = "") -> None:
        everything = self._facts() + (facts or [])
        self.failures.append(Failure(str(self._cases), self._evidence, advice, everything, picture))

    def could_not_use(self, error: Exception) -> None:
        """Record that the check's own code tripped over the last result."""
        self.fail(Advice.UNUSABLE, [*self._result_facts(), *_error_facts(error)[:1]])

    def _begin(self, evidence: Any, facts: Callable[[], Facts]) -> None:
        self._cases += 1
        self._evidence, self._facts = evidence, facts

    def _failed_call(self, advice: Advice, facts: Facts) -> "Call":
        self._evidence = advice.name
        self.fail(advice, facts)
        return Call(self, None, usable=False)

    def _result_facts(self) -> Facts:
        was_call = any(label == "Call" for label, _ in self._facts())
        return [("Returned", shown(self._evidence))] if was_call else []


@dataclass
class Call:
    """One call that has been made, and the ways to judge what came back."""

    _check: Check
    _result: Any
    usable: bool

    @property
    def result(self) -> Any:
        """What came back, for `check.that` to test. A list becomes an array."""
        if self.usable and self._result is None:
            self._check.fail(Advice.NO_RETURN, [("Returned", "None")])
            raise Stop
        return self.result_or_none

    @property
    def result_or_none(self) -> Any:
        """As `result`, for an exercise in which None is an answer."""
        if not self.usable:
            raise Stop
        return _as_argument(self._result)

    def returns(
        self, expected: Any, *, rtol: float = compare.TOLERANCE, atol: float = compare.TOLERANCE
    ) -> None:
        """Expect these values. A tuple stands for several results, and a list for an array."""
        if not self.usable:
            self._add_expected(expected)
        elif advice := compare.difference(self._result, expected, rtol, atol):
            got, wanted = compare.as_array(self._result), compare.as_array(expected)
            picture = ""
            if got is not None and wanted is not None and wanted.dtype == bool and wanted.ndim:
                picture = pictures.masks(got, wanted) if wanted.ndim <= 2 else ""
            self._differs(advice, expected, picture)

    def groups(self, expected: Any, *, points: Any) -> None:
        """Expect this clustering of `points`, however its clusters are numbered."""
        if not self.usable:
            self._add_expected(expected)
            return
        got, wanted = compare.as_array(self._result), np.asarray(expected)
        if got is None or got.shape != wanted.shape:
            self._differs(
                Advice.SHAPE if got is not None and got.ndim else Advice.TYPE, expected, ""
            )
        elif not np.array_equal(compare.renumbered(got), compare.renumbered(wanted)):
            self._check._evidence = compare.renumbered(got)
            picture = pictures.clusters(np.asarray(points, dtype=float), got, wanted)
            self._differs(Advice.PARTITION, expected, picture)

    def _add_expected(self, expected: Any) -> None:
        self._check.failures[-1].facts.append(("Expected", shown(_as_argument(expected))))

    def _differs(self, advice: Advice, expected: Any, picture: str) -> None:
        facts = [("Expected", shown(_as_argument(expected))), ("Returned", shown(self._result))]
        if advice in (Advice.SHAPE, Advice.TRANSPOSED) and not isinstance(expected, tuple | dict):
            facts.append(("Shape", f"{np.shape(self._result)} in place of {np.shape(expected)}"))
        self._check.fail(Advice.NO_RETURN if self._result is None else advice, facts, picture)


def _as_argument(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_as_argument, value))
    if not isinstance(value, list):
        return value
    array = compare.as_array(value)
    return [_as_argument(item) for item in value] if array is None else array


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    return answer is ... or (type(answer) in (list, tuple) and any(map(_is_blank, answer)))


def _described(name: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Facts:
    try:
        named = dict(inspect.signature(function).bind(*args, **kwargs).arguments)
    except (TypeError, ValueError):
        named = {f"argument_{place}": value for place, value in enumerate(args, 1)} | kwargs
    name = getattr(function, "__name__", name)
    return [("Call", f"{name}({', '.join(named)})"), *((k, shown(v)) for k, v in named.items())]


def _advice_for(error: BaseException) -> Advice:
    if isinstance(error, TypeError) and len(traceback.extract_tb(error.__traceback__)) == 1:
        return Advice.SIGNATURE
    matching = (
        advice for kind, words, advice in _ERRORS if isinstance(error, kind) and words in str(error)
    )
    return next(matching, Advice.RAISED)


def _error_facts(error: BaseException) -> Facts:
    """The error, and the last line of the student's own that led to it."""
    facts = [("Error", f"{type(error).__name__}: {error}"[:400].strip())]
    frames = traceback.walk_tb(error.__traceback__)
    theirs = [entry for entry in frames if entry[0].f_globals.get("__name__") == "__main__"]
    for place in traceback.StackSummary.extract(iter(theirs[-1:])):
        facts.append((f"Line {place.lineno}", place.line or f"in {place.name}"))
    return facts
