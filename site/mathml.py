"""A Sphinx extension that writes formulas as MathML, which browsers lay out without scripts."""

import re
import unicodedata
from xml.etree import ElementTree

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

_ARG = re.compile(r"\\arg(?![a-zA-Z])")  # JupyterLab knows this command, and latex2mathml does not.
_BARS, _CLOSERS = ("|", "‖"), (")", "]", "|", "‖")
_THIN = "0.167em"


def to_mathml(latex: str, display: str) -> str:
    try:
        # latex2mathml passes `aligned` on as broken XML, and an unknown command as text.
        mathml = convert(_ARG.sub(r"\\operatorname{arg}", latex), display=display)
        root = ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", mathml))
    except Exception as error:  # It has a dozen unrelated errors for LaTeX that it cannot read.
        raise ValueError(f"cannot convert the formula {latex}: {error!r}") from error
    if "\\" in "".join(root.itertext()):
        raise ValueError(f"unknown command in the formula {latex}")
    for parent in root.iter():
        for before, element in zip([None, *parent], parent, strict=False):
            _set_as_tex_would(element, before)
    return ElementTree.tostring(root, encoding="unicode")


def _set_as_tex_would(element: ElementTree.Element, before: ElementTree.Element | None) -> None:
    """Make up for what browsers' MathML leaves out: bold Greek, and TeX's rules for spaces."""
    text = element.text or ""
    after_operator = before is not None and before.tag == "mo" and before.text not in _CLOSERS
    if element.get("mathvariant") == "bold-italic" and len(text) == 1:
        letter = re.sub(r"^(GREEK|LATIN) | LETTER", "", unicodedata.name(text))
        element.text = unicodedata.lookup(f"MATHEMATICAL BOLD ITALIC {letter}")
    elif element.tag in ("mi", "mo") and len(text) > 1 and text.isalpha():  # ln, max, det
        element.tag = "mo"
        element.attrib |= {"lspace": "0" if after_operator else _THIN, "rspace": _THIN}
    elif element.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        element.set("mathvariant", "normal")
    elif element.tag == "mo" and text in (*_BARS, "/"):
        element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": "false"}
    elif text == "−" and after_operator:
        element.set("form", "prefix")


def _visit(writer: HTML5Translator, node: nodes.Element) -> None:
    is_block = isinstance(node, nodes.math_block)
    try:
        mathml = to_mathml(node.astext(), "block" if is_block else "inline")
    except ValueError as error:
        logging.getLogger(__name__).warning("%s", error, location=node)
    else:
        writer.body.append(f'<div class="formula">{mathml}</div>' if is_block else mathml)
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))
    return {"parallel_read_safe": True}
