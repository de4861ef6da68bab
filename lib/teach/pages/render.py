"""Fill in a page's template."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lib.teach import words
from lib.teach.pages import markup

_TEMPLATES = Environment(
    loader=PackageLoader("lib.teach.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {
    "number": words.number,
    "counted": words.counted,
    "when": words.when,
    "percent": lambda share: f"{share:.0%}",
    "code": markup.code,
    "heading": markup.heading,
    "sentence": markup.sentence,
    "typed": markup.typed_text,
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)
