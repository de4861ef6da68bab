"""The export, the pages and the formgrader, on one graded class of a plain nbgrader course."""

import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path

import plain_course
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_support import (
    BROWSER,
    SECRETS,
    exported,
    grade,
    make_course,
    mark,
    needs_browser,
    notebook,
    page,
    read_csv,
    run,
)

from lib.teach import gradebook
from lib.teach.course import Course
from lib.teach.lms.simulated import write_zip
from lib.teach.pages import markup
from lib.teach.pages.outline import outline

SCRIPT = "<script>window.bitten = 1</script><img src=x onerror='window.bitten = 1'>"
ROSTER = f'id,name\nana,"=SUM(1,2)"\nbo,{SCRIPT}\ncy,Cy;@x\ndi,Di\ned,Ed\nflo,Flo\ngus,Gus\n'
CANVAS = (
    "Student;ID;SIS Login ID;Section;week1 (7)\r\n  Points Possible;;;;20,00\r\n"
    "A;1;ana;X;3,00\r\nB;2;bo;X;EX\r\nC;3;cy;X;4,00\r\n"
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("graded"))
    (course.root / "roster.csv").write_text(ROSTER)
    floor = "def half(x):\n    return x // 2"
    # Right on the visible case; on the hidden one it prints and raises what it was given.
    nosy = "def double(x):\n    print('saw', x)\n    assert x == 2, f'saw {x}'\n    return 4"
    work = {
        "ana": notebook(course, half=floor, why=f"$\\frac{{1}}{{2}}$ {SCRIPT}"),
        "bo": notebook(course, half=floor, double=nosy),
        "cy": notebook(course, half=floor, double="def double(x):\n    return 4"),
        "di": notebook(course, half=floor),
        "ed": notebook(course, half=None, why=None),
        "flo": "<html>",
    }
    files = {f"{student}/week1.ipynb": text for student, text in work.items()}
    grade(course, "week1", "--from", write_zip(course.root / "in.zip", files | {"odd.txt": ""}))
    return course


@pytest.fixture
def course(graded, tmp_path):
    return Course(shutil.copytree(graded.root, tmp_path / "course"))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


def words(html):
    return " ".join(re.sub(r"<style>.*</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


def test_the_export_is_blank_for_no_score_and_holds_no_formula(course):
    rows = exported(course)
    assert [rows[one]["name"] for one in ("ana", "cy")] == ["'=SUM(1,2)", "Cy;'@x"]
    found = {one: (row["status"], row["score"], row["to_mark"]) for one, row in rows.items()}
    assert found["cy"] == ("graded", "0", "1")
    assert found["ed"] == ("graded", "2", "0")
    assert (found["flo"], found["gus"]) == (("unreadable", "", "0"), ("missing", "", "0"))
    assert {row["max_score"] for row in rows.values()} == {"10"}


@pytest.mark.parametrize("target", ["roster.csv", "gradebook.db"])
def test_the_export_overwrites_only_an_export(course, target):
    before = (course.root / target).read_bytes()
    assert target in run(course, "export", "--to", target, fails=True)
    assert (course.root / target).read_bytes() == before


def test_work_that_changed_after_grading_does_not_go_out(course):
    run(course, "feedback", "week1")
    (course.submitted("ed", "week1") / "week1.ipynb").write_text(notebook(course))
    row = exported(course)["ed"]
    assert (row["status"], row["score"]) == ("ungraded", "")
    assert "Ed (ed): not graded as it is now" in run(course, "feedback", "week1")
    assert not list(course.feedback("ed", "week1").iterdir())


def test_filling_keeps_excused_and_flagged_work_as_it_was(course):
    for student in ("ana", "bo", "cy"):
        mark(course, student, 2.5)
    with gradebook.opened(course) as book:
        book.find_submission_notebook("week1", "week1", "cy").flagged = True
    (course.root / "canvas.csv").write_bytes(CANVAS.encode())
    said = run(course, "export", "--fill", "canvas.csv", "--to", "upload.csv")
    assert (course.root / "upload.csv").read_bytes() == CANVAS.replace("3,00", "9,00").encode()
    for line in ("9,00 replaces 3,00", "(bo): excused", "(cy): review", "(ed): no row"):
        assert line in said


def test_extra_credit_is_capped_for_moodle_which_would_skip_it(course):
    mark(course, "ana", 20)
    (course.root / "moodle.csv").write_text(
        "Identifier,Full name,Username,Grade,Maximum Grade\nParticipant 5,A,ana,,10.00\n"
    )
    said = run(course, "export", "--fill", "moodle.csv", "--to", "up.csv", "--lesson", "week1")
    assert "capped" in said
    assert read_csv(course.root / "up.csv")[0]["Grade"] == "10.00"


def test_nbgraders_own_names_and_late_penalty_are_used(course):
    (course.root / "roster.csv").unlink()
    with gradebook.opened(course) as book:
        book.update_or_create_student("ed", first_name="Ed", last_name="Ward")
        book.find_submission_notebook("week1", "week1", "ed").late_submission_penalty = 0.5
    row = exported(course)["ed"]
    assert (row["name"], row["score"], row["late_penalty"]) == ("Ed Ward", "1.5", "0.5")


def test_feedback_explains_each_exercise_and_reveals_nothing(course):
    mark(course, "bo", 3, "Say *why*.")
    run(course, "feedback", "week1")
    text = words(page(course, "bo"))
    assert "Halving 0 / 3" in text and "return x // 2" in text and "To reread: Shrinking" in text
    assert "Squares 3 / 5" in text and "Say why ." in text
    assert all(
        words(score.diagnosis.replace("`", " ")) in text
        for score in course.result("bo", "week1").scores
    )
    assert "2121" in json.dumps([one.detail for one in course.result("bo", "week1").scores])
    for student in course.students("week1"):
        html = page(course, student)
        assert not any(secret in html + words(html) for secret in [*SECRETS, "2121", "4242;"])
    assert "could not be read" in page(course, "flo")
    assert "not your final score" in page(course, "di")


def test_a_markers_override_replaces_the_diagnosis(course):
    mark(course, "di", 3, name="test_half")
    run(course, "feedback", "week1")
    text = words(page(course, "di"))
    assert "Halving 3 / 3" in text and "set these points by hand" in text
    assert "To reread" not in text


def test_the_report_says_what_to_reteach_and_who_needs_attention(course):
    run(course, "report", "week1")
    html = (course.root / "reports" / "week1.html").read_text(encoding="utf-8")
    text = words(html)
    assert "Handed in 6 of 7" in text
    assert "Halving : 0 of 5 earned full marks, and 1 did not attempt it." in text
    assert "Taught in: Shrinking" in text
    assert "Commonest mistake (4 students)" in text
    assert text.count("Nearly everyone fails this") == 1
    assert "Doubling 60%" in text and "Squares 4 to mark" in text
    assert "from the lowest: 2, 0, 0, 0, 3, 0, 0, 0, 0, 0" in html
    for line in ("flo unreadable", "gus missing", "cy low score", "odd.txt"):
        assert line in text


def test_several_notebooks_shared_answers_and_tasks(tmp_path):
    course = plain_course.make(tmp_path)
    plain_course.hand_in(course, "ana", half="def half(x):\n    return x // 2")
    grade(course, "ps1")
    with gradebook.opened(course) as book:
        book.find_grade("style", "problem2", "ps1", "ana").manual_score = 0.5
        book.find_comment("style", "problem2", "ps1", "ana").manual_comment = "Long lines."
    run(course, "feedback", "ps1")
    text = words(page(course, "ana", "ps1"))
    for line in (
        "problem1: half 1 / 2",
        "problem2: backwards 2 / 2",
        "style 0.5 / 1",
        "Long lines",
    ):
        assert line in text
    assert text.count("def backwards") == 1 and "385" not in text


def test_our_lessons_exercises_have_their_own_titles_and_sections(our_course):
    exercises = outline(our_course, "03-rescaling").exercises
    [found] = [one for one in exercises if "to_range" in one.answers]
    assert (found.title, found.section) == ("Exercise 4 · `to_range`", "2. Min-max scaling")
    assert found.task.startswith("Generalise")


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *(name for name, _ in attributes)}


PIECES = ["$", "$$", "\\text{", "}", "\\href{javascript:x}{", SCRIPT, "![a](//b/c)", "`", "\n\n"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*PIECES, "[a](javascript:x)", "\\frac{", "<"])).map("".join))
def test_whatever_is_typed_stays_text(text):
    for html in (markup.typed_text(text), markup.code(text), markup.sentence(text)):
        assert not Elements(html).names & {"script", "img", "onerror", "href", "style"}


def test_maths_is_mathml_or_else_is_shown_as_typed():
    lines = markup.typed_text("$$\\begin{aligned} a &= 1 \\\\ b &< 2 \\end{aligned}$$")
    assert lines.count("<mtr>") == 2 and "&amp;" not in lines
    assert "<code>x^</code>" in markup.typed_text("$x^$")
    assert "if a &lt;b" in markup.typed_text("$\\text{if a <b}$").replace("&nbsp;", " ")


@needs_browser
def test_pages_fit_a_phone_and_need_no_network(course, browser):
    run(course, "feedback", "week1")
    run(course, "report", "week1")
    tab, requests = browser.new_page(viewport={"width": 360, "height": 700}), []
    tab.on("request", lambda request: requests.append(request.url))
    paths = [course.root / "reports", course.feedback("ana", "week1")]
    addresses = [(folder / "week1.html").as_uri() for folder in paths]
    for address in addresses:
        tab.goto(address)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        assert SCRIPT in tab.inner_text("main") and tab.evaluate("window.bitten") is None
    above, below = (part.bounding_box() for part in tab.locator("mfrac > *").all())
    assert above["y"] < below["y"]
    assert requests == addresses


@contextmanager
def formgrader(course, runtime, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(runtime))
    command = [Path(sys.executable).with_name("course"), "mark", "week1"]
    options = ["--no-browser", "--allow-root", "--port=0", "--ip=127.0.0.1"]
    with subprocess.Popen([*command, *options], cwd=course.root) as server:
        try:
            deadline = time.monotonic() + 120
            while not list(runtime.glob("*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            yield next(runtime.glob("*-open.html")).as_uri()
        finally:
            server.terminate()


@needs_browser
def test_a_mark_made_in_the_browser_goes_out_and_survives_a_regrade(
    course, browser, tmp_path, monkeypatch
):
    with gradebook.opened(course) as book:
        submission = book.find_submission_notebook("week1", "week1", "ana")
        submission.flagged, hers = True, submission.id

    def saved(kind):
        return tab.expect_response(lambda one: kind in one.url and one.request.method != "GET")

    with formgrader(course, tmp_path / "runtime", monkeypatch) as opening_page:
        tab = browser.new_page()
        tab.goto(opening_page)
        tab.locator(f"a[href$='{hers}']").first.click()
        tab.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")
        assert all(text in tab.inner_text(".rubric") for text in ("MODEL-ANSWER", "RUBRIC-LINE"))
        assert "window.bitten = 1" in tab.inner_text("body")
        assert tab.evaluate("window.bitten") is None
        heading = tab.inner_text("h4.panel-title")
        for kind, box, text in (("grade", "#why", "4.5"), ("comment", "#why-comment", "Neat.")):
            with saved(f"/api/{kind}/"):
                tab.fill(box, text)
                tab.locator(box).blur()
        with saved("/flag"):
            tab.keyboard.press("Control+Shift+F")
        tab.focus("#why")
        with tab.expect_navigation(url=lambda url: "index=" in url and hers not in url):
            tab.keyboard.press("Control+." if "Submission 1 /" in heading else "Control+,")
        tab.wait_for_function("document.activeElement.id === 'why'")
    grade(course, "week1", "--force")
    row = exported(course)["ana"]
    assert (row["status"], row["score"], row["to_mark"]) == ("graded", "6.5", "0")
    run(course, "feedback", "week1")
    assert "Neat." in page(course, "ana")
    on_disk = (course.autograded("ana", "week1") / "week1.ipynb").read_text()
    assert "MODEL-ANSWER" not in on_disk and "RUBRIC-LINE" not in on_disk
