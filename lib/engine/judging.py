"""Run one mended notebook and score it, with a second opinion where the first may be unfair."""

from collections.abc import Callable
from dataclasses import dataclass

from lib.engine.cells import Role
from lib.engine.code import union
from lib.engine.layout import Placed
from lib.engine.plan import Step
from lib.engine.recovery import Recovered
from lib.engine.result import Score
from lib.engine.session import Run
from lib.engine.sheet import BUILTINS, Sheet


@dataclass(frozen=True)
class Trial:
    steps: list[Step]
    run: Run
    scores: list[Score]

    @property
    def has_lost(self) -> bool:
        return any(not one.by_hand and one.points != one.max_points for one in self.scores)

    def gains_over(self, other: "Trial") -> list[float]:
        pairs = zip(self.scores, other.scores, strict=True)
        return [(new.points or 0) - (old.points or 0) for new, old in pairs]


Attempt = Callable[[list[Placed], bool], Trial]  # Cells, and whether to shield overwritten names.


def fairest(sheet: Sheet, work: Recovered, attempt: Attempt) -> Trial:
    """The trial that counts. Why it was chosen is added to `work`'s repairs and concerns."""
    trial = attempt(work.cells, False)
    clobbered = union(step.clobbers for step in trial.steps)
    if clobbered and (trial.has_lost or clobbered & sheet.tested_names):
        trial = _against_shielded(sheet, work, trial, attempt(work.cells, True))
    if trial.has_lost and work.as_written:
        trial = _against_their_order(work, trial, attempt(work.as_written, False))
    return trial


def _against_shielded(sheet: Sheet, work: Recovered, plain: Trial, shielded: Trial) -> Trial:
    gains = shielded.gains_over(plain)
    clobbered = union(step.clobbers for step in plain.steps)
    names = ", ".join(f"`{name}`" for name in sorted(clobbered))
    if min(gains, default=0) < 0 and (clobbered & sheet.tested_names or max(gains) > 0):
        work.concerns.append(f"Some checks pass only because the code overwrites {names}.")
    if sum(gains) <= 0:
        return plain
    # Changing the given data may be the very mistake that an exercise's own test looks for.
    culprits = {
        step.cell.slot.name
        for step in plain.steps
        if step.cell.slot and step.cell.slot.role is Role.ANSWER and step.clobbers - BUILTINS
    }
    for score, gain in zip(plain.scores, gains, strict=True):
        if gain > 0 and culprits & score.answers.keys():
            work.concerns.append(f"`{score.name}` fails only because its answer changes {names}.")
            return plain
    work.repairs.append(f"Overwriting {names} broke later cells, so that was undone.")
    return shielded


def _against_their_order(work: Recovered, mended: Trial, theirs: Trial) -> Trial:
    """Mending must never cost points that the notebook earns as it was handed in."""
    gains = theirs.gains_over(mended)
    if max(gains) > 0:
        work.concerns += work.doubts.values()
        if min(gains) < 0:
            work.concerns.append("Some checks pass only in the lesson's order, others in theirs.")
    if sum(gains) <= 0:
        return mended
    work.cells = work.as_written or work.cells
    work.repairs.append("The notebook did better in your own order of cells, so that was used.")
    return theirs
