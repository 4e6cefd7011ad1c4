"""Sphinx settings. The source folder is the checkout, so that chapters stay where they are."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CYCLIC_BUILD_DIR", ROOT / "build"))
ONLY_PAGE = os.environ.get("CYCLIC_DOCS_PAGE")
sys.path.insert(0, str(ROOT / "docs" / "_ext"))

project = "Cyclic"
copyright = "2027, the Cyclic authors"
extensions = [
    "myst_parser",
    "breathe",
    "course",
    "api",
    "outline",
    "exercise_pages",
    "mistakes",
    "figures",
    "explorers",
    "debian_theme",
    "speed",
]
source_suffix = {".md": "markdown"}
root_doc = "index"
include_patterns = [
    "index.md",
    "CHANGELOG.md",
    "docs/**.md",
    "chapters/*/README.md",
    "exercises/*/*/exercise.toml",
]
exclude_patterns = ["build*", ".*", "src", "tests", "docs/guides/peers-*.md"]
highlight_language = "none"
myst_heading_anchors = 3
myst_enable_extensions = ["deflist"]
toc_object_entries = False
primary_domain = "cpp"
cpp_maximum_signature_line_length = 100

html_theme = "furo"
html_title = "Cyclic"
html_favicon = "_static/icon.svg"
html_static_path = ["_static"]
html_css_files = ["course.css", "pages.css"]
html_js_files = ["course.js"]
# An exercise's source is its manifest, which quotes the solution.
html_copy_source = False
pygments_style = "xcode"
pygments_dark_style = "github-dark"
html_theme_options = {
    "light_css_variables": {
        "color-brand-primary": "#2350b8",
        "color-brand-content": "#2350b8",
        "color-brand-visited": "#2350b8",
        "color-foreground-primary": "#1c1e21",
        "color-code-background": "#f6f7f9",
        "color-inline-code-background": "#f0f2f5",
        "color-background-border": "#dfe2e7",
    },
    "dark_css_variables": {
        "color-brand-primary": "#87afff",
        "color-brand-content": "#87afff",
        "color-brand-visited": "#87afff",
        "color-foreground-primary": "#dcdee2",
        "color-code-background": "#1b1e23",
        "color-inline-code-background": "#24282e",
        "color-background-border": "#33373d",
    },
}

course_build = str(BUILD)
breathe_projects = {"cyclic": str(BUILD / "doxygen" / "xml")}
breathe_default_project = "cyclic"
breathe_show_include = False

if ONLY_PAGE:
    root_doc = os.path.splitext(ONLY_PAGE)[0]
    include_patterns = [ONLY_PAGE]
    suppress_warnings = ["myst", "ref"]
