"""Markdown, maths and code as HTML that is safe whoever wrote them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from html import unescape
from typing import Any
from urllib.parse import unquote

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

MAX_CHARACTERS = 20_000
_MAX_FORMULA = 2_000
_MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "ms", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
_MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "form"),
    *("accent", "lspace", "rspace", "linethickness", "columnalign", "movablelimits", "width"),
}
_ALIGNED = re.compile(r"\\(begin|end)\{(?:aligned|align|split|gathered)\}")
_EQUATION = re.compile(r"\\(?:begin|end)\{equation\*?\}")
_TEXT_ELEMENT = re.compile(r"(?<=<mtext>).*?(?=</mtext>)", re.DOTALL)
_PRIMED = re.compile(r"<msup>(<mi>[^<]*</mi><mi>&#x0203[23];</mi>)</msup>")
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,")
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


@lru_cache(maxsize=4096)
def typed_text(text: str) -> Markup:
    """What a student or marker wrote. HTML in it is shown as it was typed."""
    return Markup(_cleaner().clean(_parser(html=False).render(_shortened(text))))


def course_text(text: str) -> Markup:
    """The lesson's own prose, which may use HTML such as folded hints."""
    return Markup(_cleaner().clean(_parser(html=True).render(text)))


def with_pictures(text: str, attachments: Mapping[str, Any]) -> Markup:
    """A whole cell for a marker, with the pictures pasted into it or lying beside the notebook."""
    rendered = _parser(html=True).render(text, {"attachments": attachments})
    return Markup(_cleaner(pictures=True).clean(rendered))


@lru_cache(maxsize=1024)
def heading(text: str) -> Markup:
    return Markup(_cleaner().clean(_parser(html=False).renderInline(text)))


def sentence(text: str) -> Markup:
    """A message of the grader's, where only `backticks` mean anything."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@lru_cache(maxsize=4096)
def code(text: str) -> Markup:
    return Markup(f"<pre><code>{highlight(_shortened(text), _LEXER, _FORMATTER)}</code></pre>")


def _shortened(text: str) -> str:
    cut = len(text) - MAX_CHARACTERS
    return f"{text[:MAX_CHARACTERS]}\n\n[{cut:,} more characters]" if cut > 0 else text


@lru_cache(maxsize=4096)
def _formula(latex: str, display: bool) -> str:
    as_typed = f"<code>{escape(latex)}</code>"
    if len(latex) > _MAX_FORMULA:
        return as_typed
    # Of the ways to line up equations, latex2mathml gets only this one right.
    supported = _ALIGNED.sub(r"\\\1{align*}", _EQUATION.sub("", latex))
    try:
        mathml = convert(supported, display="block" if display else "inline")
    except Exception:  # It has a dozen unrelated errors for LaTeX that it cannot read.
        return as_typed
    mathml = _PRIMED.sub(r"<mrow>\1</mrow>", mathml)  # A prime's glyph is small and raised already.
    return _TEXT_ELEMENT.sub(lambda text: escape(unescape(text[0])), mathml)


def _picture(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    address, description = tokens[index].attrGet("src"), tokens[index].content
    if "attachments" not in env:
        return f"<em>[picture: {escape(description)}]</em>"
    name = unquote(address).removeprefix("attachment:")
    for kind, data in env["attachments"].get(name, {}).items():
        address = f"data:{kind};base64,{data}"
    return f'<img src="{escape(address)}" alt="{escape(description)}">'


@cache
def _parser(*, html: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": html, "breaks": not html}).enable("table")
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        double_inline=True,
        renderer=lambda latex, options: _formula(latex, options["display_mode"]),
    )
    parser.use(amsmath_plugin, renderer=lambda latex: _formula(latex, True))
    parser.add_render_rule("image", _picture)
    return parser


def _local_only(tag: str, attribute: str, value: str) -> str | None:
    if attribute == "src":
        is_local = _EMBEDDED_PICTURE.match(value) or re.fullmatch(r"\w[\w./%-]*", value)
        return value if is_local else None
    is_web_link = value.startswith(("https://", "http://"))
    return value if attribute != "href" or is_web_link else None


@cache
def _cleaner(*, pictures: bool = False) -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=(nh3.ALLOWED_TAGS | _MATH_TAGS) - (set() if pictures else {"img"}),
        attributes={
            "a": {"href"},
            "img": {"src", "alt"},
            "ol": {"start"},
            **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
        },
        attribute_filter=_local_only,
        url_schemes={"http", "https", "data"},
    )
