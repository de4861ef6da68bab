"""A new student's first minutes, in JupyterLab in a real browser."""

import re
from itertools import count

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
        # A cell that is run before its kernel is ready is dropped.
        expect(lesson.locator(".jp-Toolbar-kernelName")).to_have_text("Python 3 (ipykernel)")
        ready = re.compile(r"\| Idle.*03-rescaling.ipynb", re.DOTALL)
        expect(page.locator("#jp-main-statusbar")).to_have_text(ready)
        card = lesson.locator(".course-check").first

        def run_cell(text, source=None):
            cell = lesson.locator(".jp-CodeCell", has_text=text).first
            editor, prompt = cell.locator(".cm-content"), cell.locator(".jp-InputPrompt")
            if source:
                editor.click()
                expect(editor).to_be_focused()
                page.keyboard.press("ControlOrMeta+a")
                page.keyboard.insert_text(source)
                expect(editor).to_have_text(source)
            else:
                prompt.click()
            expect(cell).to_have_class(re.compile("jp-mod-active"))
            page.keyboard.press("ControlOrMeta+Enter")
            expect(prompt).to_have_text(f"[{next(runs)}]:")

        runs = count(1)
        run_cell("import numpy")
        run_cell('@exercise("distance"')
        expect(card).to_contain_text("Not attempted: distance")
        run_cell("def distance", WRONG)
        run_cell('@exercise("distance"')
        expect(card).to_contain_text("Likely mistake: This is the squared distance")
        run_cell("def distance", RIGHT)
        run_cell('@exercise("distance"')
        expect(card).to_have_text("✓ Passed: distance")

        run_cell("explore(")
        picture = lesson.locator("img.widget-image").first
        expect(picture).to_have_attribute("src", re.compile("blob:"))
        before = picture.get_attribute("src")
        lesson.locator(".noUi-handle").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)
        expect(lesson.get_by_text("Mass in units of 3 g")).to_be_attached()

        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        last_cell = lesson.locator(".jp-CodeCell", has_text="agrees with yours")
        expect(last_cell).to_contain_text("Waiting for min_max, z_scores, robust_scale")
