"""A new student's first minutes, in JupyterLab in a real browser."""

from conftest import SCRIPTS
from lab import jupyterlab
from playwright.sync_api import expect

WRONG = "def distance(a, b): return np.sum((a - b) ** 2)"
RIGHT = "def distance(a, b): return np.sum((a - b) ** 2) ** 0.5"


def test_diagnosis_fix_pass_and_slider(browser, tmp_path):
    expect.set_options(timeout=60_000)
    with jupyterlab([SCRIPTS / "course", "start"], tmp_path) as address:
        # Tall enough for JupyterLab to draw every cell that this test uses.
        page = browser.new_page(viewport={"width": 1200, "height": 4000})
        page.goto(address)
        page.get_by_role("link", name="03 · Rescaling").click()
        lesson = page.locator(".jp-NotebookPanel", has_text="Which penguin is most like")
        expect(lesson.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
        answer = lesson.locator(".jp-CodeCell", has_text="def distance").locator(".cm-content")

        def run_with(source):
            answer.click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(source)
            for _ in range(2):
                page.keyboard.press("Shift+Enter")

        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        expect(
            lesson.get_by_text("Waiting for min_max, z_scores, robust_scale").last
        ).to_be_attached()
        expect(lesson.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
        lesson.locator(".jp-WindowedPanel-outer").evaluate("panel => panel.scrollTo(0, 0)")
        card = lesson.locator(".course-check").first
        expect(card).to_contain_text("Not attempted: distance")

        run_with(WRONG)
        expect(card).to_contain_text("Likely mistake: This is the squared distance")
        run_with(RIGHT)
        expect(card).to_have_text("✓ Passed: distance")

        picture = lesson.locator("img.widget-image").first
        before = picture.get_attribute("src")
        lesson.locator(".noUi-handle").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)
        expect(lesson.get_by_text("Mass in units of 3 g")).to_be_attached()
