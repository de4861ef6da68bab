"""A student's commands."""
