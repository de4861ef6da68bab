"""Sphinx's settings. Build with build.py, which gathers the pages and checks the result."""

project = html_title = "Foundations of Machine Learning"
language = "en_GB"
extensions = ["myst_nb", "mathml"]

nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
html_math_renderer = "mathml"

html_theme = "sphinx_book_theme"
html_static_path = ["static"]
html_css_files = ["course.css"]
html_copy_source = False
html_use_index = False
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": [],
    "navbar_persistent": [],  # Otherwise a second search box gets a bar to itself.
}
