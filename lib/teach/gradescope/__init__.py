"""Gradescope: `build` makes the autograder's archive, and `run` is what happens inside it."""
