"""The course's library. Lessons use `data`, `plots` and `checks`."""
