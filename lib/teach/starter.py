"""The one step that this course adds to nbgrader's making of a student version."""

import re
from typing import Any

from nbgrader.preprocessors import NbGraderPreprocessor

from lib.engine.cells import Role, is_code, is_illustration, role

_STUB_AT_MARGIN = re.compile(r"\s*^# YOUR CODE HERE\nraise NotImplementedError\(\)$", re.MULTILINE)


class ReadyToRun(NbGraderPreprocessor):
    """Let Run All reach the end of an untouched lesson, and drop what runs leave in metadata."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        nb.metadata.pop("widgets", None)  # It holds the solution's figures.
        nb.metadata.get("language_info", {}).pop("version", None)
        for cell in filter(is_code, nb.cells):
            cell.metadata.pop("execution", None)
            if role(cell) is Role.ANSWER:
                # Outside a function the stub would raise; the author's starter stands instead.
                cell.source = _STUB_AT_MARGIN.sub("", cell.source)
            if role(cell) is Role.TEST or (is_illustration(cell) and "needs(" in cell.source):
                cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "raises-exception"})
        return nb, resources
