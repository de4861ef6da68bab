"""An author's and an instructor's commands."""

import sys

# jsonschema imports this optional URI checker if it can, and building its grammar takes about
# half of every command's start-up. Notebooks hold no URI to check, so it is marked as absent.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
