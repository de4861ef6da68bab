"""What lessons assert: call the student's code, compare what comes back, and name the mistake."""

from lib.checks.outcomes import NotAttempted, NotYetRight, Unsolved
from lib.checks.runner import exercise, needs
from lib.checks.sealed import seal

__all__ = ["NotAttempted", "NotYetRight", "Unsolved", "exercise", "needs", "seal"]
