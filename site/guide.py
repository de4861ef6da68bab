"""Move a page of docs/ on to the site."""

import re


def relinked(guide: str) -> str:
    """Links to lessons and formulas follow them; links to other files keep only their words."""
    unlinked = r"(?<!!)\[([^]]+)\]\((?!#|\w+:|\.\./notebooks/\w|\.\./lib/study/formulas)[^)]+\)"
    return re.sub(r"\]\(\.\./(notebooks|lib/study)/", "](", re.sub(unlinked, r"\1", guide))
