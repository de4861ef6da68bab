from pathlib import Path

import pytest
from hypothesis import settings

from lib.teach.course import Course

ROOT = Path(__file__).parent.parent
LESSONS = sorted(path.parent.name for path in ROOT.glob("solutions/*/*.ipynb"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def our_course():
    """This repository's course. Tests only read it."""
    return Course(ROOT)
