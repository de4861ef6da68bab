import base64
import functools
import hashlib
import html
import importlib
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from conftest import LESSONS, ROOT, run
from nbformat.v4 import new_code_cell, new_notebook, new_output

pytest.importorskip("myst_nb", reason="the site extra is not installed")
BeautifulSoup = pytest.importorskip("bs4").BeautifulSoup

SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS)(.*?)END \1", re.DOTALL)
RESCALING = "03-rescaling/03-rescaling.html"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "course"
    run("python", "site/build.py", folder, cwd=ROOT)
    return folder


@pytest.fixture(scope="module")
def articles(site):
    pages = {lesson: (site / lesson / f"{lesson}.html").read_bytes() for lesson in LESSONS}
    return {lesson: BeautifulSoup(page, "html.parser").article for lesson, page in pages.items()}


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "site")
    return importlib.import_module


@pytest.fixture(scope="module")
def address(site):
    # Below the server's root, as on GitHub Pages.
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def visit(browser, address):
    """Open a page. The test fails if anything that it asks for is remote or missing."""
    contexts, strays = [], []

    def stop(route):
        strays.append(route.request.url)
        route.abort()

    def opened(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(address), stop)
        page.on("response", lambda reply: reply.status >= 400 and strays.append(reply.url))
        page.goto(address + path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not strays


def cells(lesson):
    return nbformat.read(ROOT / "solutions" / lesson / f"{lesson}.ipynb", 4).cells


def words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def public_words(lesson):
    return words(" ".join(SECRET.sub("", cell.source) for cell in cells(lesson)))


def test_the_index_and_the_formula_sheet_link_to_every_lesson(site):
    for name in ("index.html", "formulas.html"):
        article = BeautifulSoup((site / name).read_bytes(), "html.parser").article
        linked = {link["href"] for link in article("a")}
        assert linked >= {f"{lesson}/{lesson}.html" for lesson in LESSONS}
    assert (site / "students.html").exists() == (ROOT / "docs/students.md").exists()


def test_links_land_and_nothing_is_loaded_from_elsewhere(site, module):
    assert list(module("links").faults(site)) == []
    for sheet in site.rglob("*.css"):
        assert not re.search(rb"""(url\(|@import )["']?(https?:)?//""", sheet.read_bytes()), sheet


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<a href="gone.html">', "is missing"),
        ('<a href="#gone">', "no such anchor"),
        ('<script src="https://example.org/a.js">', "from elsewhere"),
        ('<link href="//example.org/a.css">', "from elsewhere"),
        ('<img src="index.html">', "without alt text"),
    ],
)
def test_the_link_check_notices(tmp_path, module, markup, fault):
    (tmp_path / "index.html").write_text(f'<a id="top" href="#top"></a>{markup}')
    (found,) = module("links").faults(tmp_path)
    assert fault in found


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    said = run("python", "site/build.py", tmp_path, cwd=ROOT, succeeds=False)
    assert "Name another folder" in said
    assert (tmp_path / "thesis.txt").exists()


def test_the_guide_keeps_the_links_that_work_on_the_site(module):
    relinked = module("guide").relinked
    assert relinked("[a](../notebooks/03-x/03-x.ipynb)") == "[a](03-x/03-x.ipynb)"
    assert relinked("[a](../lib/study/formulas.md#glossary)") == "[a](formulas.md#glossary)"
    assert relinked("[a](../README.md), [b](authors.md)") == "a, b"
    assert relinked("[a](#top) [b](https://example.org)") == "[a](#top) [b](https://example.org)"


def test_no_source_can_be_downloaded(site):
    assert not {path.suffix for path in site.rglob("*")} & {".ipynb", ".py", ".md", ".doctree"}
    assert not list(site.glob("_sources/*"))


def test_no_line_of_a_solution_hidden_check_or_rubric_is_in_any_file(site, articles):
    texts = [path.read_text(errors="ignore") for path in site.rglob("*.*") if path.suffix != ".png"]
    # Highlighting splits code with tags, so each file is read both with them and without.
    texts += [html.unescape(re.sub(r"<[^<>]*>", " ", text)) for text in texts if "<body" in text]
    published = words(" ".join(texts))
    public = " ".join(map(public_words, LESSONS))
    regions = [
        found[1] for one in LESSONS for c in cells(one) for found in SECRET.findall(c.source)
    ]
    lines = {words(line) for region in regions for line in re.split(r"\n|\$.*?\$", region)}
    secrets = {line for line in lines if line.count(" ") >= 3 and len(line) > 15}
    secrets = {line for line in secrets if line not in public}
    assert len(secrets) > 500
    assert words("return X[keep], y") in published  # A starter, so code can be found this way.
    assert [line for line in secrets if line in published] == []


def test_a_value_exercise_shows_only_its_starter(articles):
    for lesson, article in articles.items():
        shown = "".join(block.text for block in article("pre")).splitlines()
        solutions = (found[1] for cell in cells(lesson) for found in SECRET.findall(cell.source))
        values = [line for text in solutions for line in re.findall(r"^\w+ = .*", text, re.M)]
        assert values and not set(values) & set(shown), lesson


def test_the_search_index_has_no_word_that_only_answers_use(site):
    index = set(words((site / "searchindex.js").read_text()).split())
    public = " ".join(map(public_words, LESSONS))
    pages = words(" ".join(path.read_text() for path in site.glob("*.html")))
    answers = " ".join(cell.source for lesson in LESSONS for cell in cells(lesson))
    # The index holds stems, so a word counts as public if a public word starts like it.
    only_answers = {word for word in words(answers).split() if word.isalpha() and len(word) > 5}
    only_answers = {word for word in only_answers if word[:5] not in public + pages}
    assert "rubric" in only_answers and "penguin" in index
    assert not only_answers & index


def test_only_what_students_see_before_answering_is_printed(articles):
    for lesson, article in articles.items():
        free = [
            output.get("text") or output.get("data", {}).get("text/plain", "")
            for cell in cells(lesson)
            if not re.search(r"needs\(|@exercise|BEGIN SOLUTION", cell.source)
            for output in cell.get("outputs", [])
        ]
        printed = {words(block.text) for block in article.select(".cell_output pre")}
        assert printed and printed <= set(map(words, free)), lesson


def test_every_figure_and_still_is_there_with_its_alt_text(site, articles):
    expected = [
        (hashlib.sha256(base64.b64decode(output.data["image/png"])).digest(), alt["alt"])
        for lesson in LESSONS
        for cell in cells(lesson)
        if "illustration" in cell.metadata.get("tags", [])
        for output in cell.outputs
        if (alt := output.get("metadata", {}).get("image/png"))
    ]
    shown = [
        (hashlib.sha256((site / lesson / image["src"]).read_bytes()).digest(), image["alt"])
        for lesson, article in articles.items()
        for image in article("img")
    ]
    assert shown == expected
    assert len(list(site.glob("_images/*"))) == len(dict(expected)) > 100


@pytest.mark.parametrize(
    ("source", "tags", "kinds"),
    [
        ("draw(X)", ["illustration"], ["stream", "display_data"]),
        ('needs("spread")\ndraw(X)', ["illustration"], ["display_data"]),
        ('needs("spread", "guess")\ndraw(X)', ["illustration"], []),
        ("draw(guess)", ["illustration"], []),
        ("draw(X)", [], []),
    ],
)
def test_which_outputs_are_published(module, source, tags, kinds):
    def notebook(outputs):
        answers = {"spread": "def spread(x): ...", "guess": "guess = ..."}
        made = [
            new_code_cell(
                text, id=name, metadata={"nbgrader": {"solution": True, "grade_id": name}}
            )
            for name, text in answers.items()
        ]
        made.append(new_code_cell(source, id="cell", metadata={"tags": tags}))
        for cell in made:
            cell.outputs = outputs
        return new_notebook(cells=made)

    outputs = [
        new_output("stream", text="42"),
        new_output("display_data", {"image/png": ""}),
        new_output("display_data", {"text/html": "<b>42</b>", "text/plain": "42"}),
    ]
    page = module("shown").page(notebook([]), notebook(outputs))
    assert [out.output_type for cell in page.cells for out in cell.get("outputs", [])] == kinds


def test_every_formula_became_mathml(articles):
    for lesson, article in articles.items():
        prose = " ".join(SECRET.sub("", c.source) for c in cells(lesson) if c.cell_type != "code")
        formulas = re.findall(r"\$\$.+?\$\$|\$.+?\$", prose, re.DOTALL)
        assert len(article("math")) == len(formulas), lesson


@pytest.mark.parametrize("latex", [r"\nonsense x", "x^", r"\begin{aligned} a &= b \end{aligned}"])
def test_a_formula_that_does_not_convert_fails_the_build(tmp_path, latex):
    (tmp_path / "index.md").write_text(f"# Title\n\n$${latex}$$\n")
    arguments = ("-m", "sphinx", "-W", "-c", ".", tmp_path, tmp_path / "out")
    assert f"formula {latex}" in run("python", *arguments, cwd=ROOT / "site", succeeds=False)


def test_search_finds_a_lesson(visit):
    page = visit("search.html?q=Mahalanobis")
    page.locator("#search-results a", has_text="Gaussians and covariance").first.click()
    page.wait_for_url("**/09-gaussians-and-covariance.html*")
    assert page.locator("article h1").inner_text().startswith("09")


def test_a_hint_unfolds_without_javascript(visit):
    hint = visit(RESCALING, java_script_enabled=False).locator("details", has_text="Hint 1").first
    assert not hint.locator("p").is_visible()
    hint.locator("summary").click()
    assert hint.locator("p").is_visible()


def test_maths_is_laid_out_without_javascript(visit):
    parts = visit(RESCALING, java_script_enabled=False).locator(".formula mfrac > *")
    top, bottom = parts.nth(0).bounding_box(), parts.nth(1).bounding_box()
    assert top["height"] > 0 and top["y"] + top["height"] <= bottom["y"]


def test_every_page_fits_a_phone(visit, address):
    page = visit("index.html", viewport={"width": 375, "height": 700})
    for path in ["formulas.html", *(f"{lesson}/{lesson}.html" for lesson in LESSONS)]:
        page.goto(address + path)
        spill = "(box => box.scrollWidth - box.clientWidth)(document.querySelector('article'))"
        assert page.evaluate(spill) <= 1, path


def test_the_menu_opens_on_a_phone(visit):
    page = visit(RESCALING, viewport={"width": 375, "height": 700})
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-docs-nav a", has_text="Outliers").click()
    page.wait_for_url("**/04-outliers.html")
    assert page.locator("article h1").inner_text().startswith("04")
