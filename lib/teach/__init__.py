"""An author's and an instructor's commands."""
