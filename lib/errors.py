"""Problems that a command reports as a message, with no traceback."""


class CourseError(Exception):
    """Something the user can put right. The message names the cause."""


def choose(typed: str, lessons: list[str]) -> str:
    """The lesson that `typed` names, in full or by a beginning such as `03`."""
    typed = typed.rstrip("/\\")
    matches = [typed] if typed in lessons else [one for one in lessons if one.startswith(typed)]
    if len(matches) != 1:
        problem = "More than one lesson matches" if matches else "No lesson is called"
        raise CourseError(f"{problem} {typed!r}. Choose from: {', '.join(matches or lessons)}.")
    return matches[0]
