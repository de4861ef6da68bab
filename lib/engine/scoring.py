"""Turn what each cell did into points, and into words that are safe to show the student."""

import ast
import builtins
from functools import cache

from lib.engine.cells import Role, max_points
from lib.engine.code import analyse
from lib.engine.layout import Placed
from lib.engine.recovery import Recovered
from lib.engine.result import Outcome, Score
from lib.engine.session import Error, Ran, Run
from lib.engine.sheet import Sheet, Slot


def scores(sheet: Sheet, work: Recovered, run: Run, sentences: frozenset[str]) -> list[Score]:
    placed = {cell.slot: cell for cell in work.cells}
    found = []
    for slot in sheet.slots:
        if slot.role is Role.TEST and slot.is_code:
            answers = [placed[one] for one in sheet.answers_to[slot]]
            score = Score(sheet.name, slot.name, Outcome.FAILED, 0.0, max_points(slot.cell))
            score.answers = {one.slot.name: one.source for one in answers if one.slot}
            blank = Ran() if not slot.cell["source"].strip() else Ran(stopped="was never reached")
            _judge(score, slot, run.cells.get(placed[slot], blank), sentences)
            if score.outcome in (Outcome.FAILED, Outcome.NOT_ATTEMPTED):
                _blame_answers(score, answers, run)
            found.append(score)
        elif slot.role in (Role.WRITTEN, Role.TASK, Role.TEST):
            is_blank = slot.role is Role.WRITTEN and not placed[slot].is_theirs
            outcome, points = (Outcome.NOT_ATTEMPTED, 0.0) if is_blank else (Outcome.TO_MARK, None)
            texts = {slot.name: placed[slot].source} if slot.takes_answer else {}
            found.append(
                Score(sheet.name, slot.name, outcome, points, max_points(slot.cell), True, texts)
            )
    return found


def _judge(score: Score, slot: Slot, ran: Ran, sentences: frozenset[str]) -> None:
    if ran.stopped:
        score.outcome = Outcome.STOPPED
        score.diagnosis = score.detail = f"The check {ran.stopped}."
    elif ran.error:
        score.diagnosis = _safe_diagnosis(slot, ran.error, sentences)
        is_own_words = not ran.error.trace
        score.detail = ran.error.text if is_own_words else f"{ran.error.name}: {ran.error.text}"
        if ran.error.name == "NotAttempted":
            score.outcome = Outcome.NOT_ATTEMPTED
    elif ran.complained or ran.value is False or not is_credit(ran.value, score.max_points):
        score.diagnosis = "The check reported a failure."
        score.detail = "".join(text for kind, text in ran.outputs if kind != "png")[:1000]
    else:
        is_partial = isinstance(ran.value, float) and ran.value < score.max_points
        score.points = ran.value if is_partial else score.max_points
        if not is_partial:
            score.outcome = Outcome.PASSED
        else:
            score.outcome = Outcome.PARTIAL if score.points else Outcome.FAILED
            score.diagnosis = "The check did not give full marks."


def is_credit(value: float | bool | None, most: float) -> bool:
    return not isinstance(value, float) or 0 <= value <= most + 1e-9


def _blame_answers(score: Score, answers: list[Placed], run: Run) -> None:
    """An answer cell that is blank or did not run is the real cause of what its check said."""
    if answers and not any(answer.is_theirs for answer in answers):
        score.outcome, score.diagnosis = Outcome.NOT_ATTEMPTED, "This was not attempted."
    for ran in (run.cells.get(answer, Ran()) for answer in answers if answer.is_theirs):
        if ran.stopped:
            score.outcome = Outcome.STOPPED
            score.diagnosis = score.detail = f"The answer cell {ran.stopped}."
        elif ran.error and (score.outcome is Outcome.NOT_ATTEMPTED or "NameError" in score.detail):
            score.outcome = Outcome.FAILED
            score.diagnosis = f"The answer cell stopped with {_builtin_name(ran.error)}."
            score.detail = f"{score.diagnosis}\n{ran.error.trace}{ran.error.text}"


def _safe_diagnosis(slot: Slot, error: Error, sentences: frozenset[str]) -> str:
    """The student's code can read hidden tests and put them in any message. So a message is
    repeated only if the course itself released those very words."""
    for words in (error.diagnosis, error.text):
        if words and (words in sentences or words in _quoted(slot.released)):
            return words
    is_assertion = error.name == "AssertionError"
    raised = "" if is_assertion else f" It stopped with {_builtin_name(error)}."
    if error.line in map(str.strip, slot.released.split("\n")) and error.line:
        return f"This check failed: `{error.line}`.{raised}"
    return f"A hidden check failed.{raised}"


def _builtin_name(error: Error) -> str:
    return error.name if isinstance(getattr(builtins, error.name, None), type) else "an error"


@cache
def _quoted(source: str) -> frozenset[str]:
    """The sentences that stand as string literals in `source`."""
    nodes = (node for one in analyse(source).statements for node in ast.walk(one.node))
    texts = (node.value for node in nodes if isinstance(node, ast.Constant))
    return frozenset(text for text in texts if isinstance(text, str) and " " in text)
