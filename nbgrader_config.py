"""nbgrader's settings for this course. The `course` command reads them too."""

import importlib.util

# Without lib every check would fail, and nbgrader would record zeros without a word.
if importlib.util.find_spec("lib") is None or importlib.util.find_spec("lib.checks") is None:
    raise SystemExit("The course's lib package is not installed here. Activate its environment.")

c.CourseDirectory.course_id = "ml-foundations"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "notebooks"
c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", "answers.py"]

# nbgrader's own steps, and one of ours that lets Run All pass through unsolved exercises.
c.GenerateAssignment.preprocessors = [
    "nbgrader.preprocessors.LockCells",
    "nbgrader.preprocessors.ClearSolutions",
    "lib.teach.starter.ReadyToRun",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.CheckCellMetadata",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.SaveCells",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
]
