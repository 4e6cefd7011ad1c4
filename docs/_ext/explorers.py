"""The {explorer} directive. Its scripts are in docs/explorers, and its numbers come from C++."""

from __future__ import annotations

import functools
import html
import shutil
import subprocess
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

SOURCE = Path(__file__).resolve().parent.parent / "explorers"
STYLES = ["frame.css", "pictures.css"]
SHARED_SCRIPTS = ["draw.js", "pointing.js", "controls.js", "owners.js"]
HELPERS = {"redistribution": ["plans.js", "stages.js"], "slabs": ["slab_steps.js"]}
TITLES = {
    "layout": "Layout explorer",
    "redistribution": "Redistribution explorer",
    "datatype": "Datatype explorer",
    "slabs": "Slab SpMM explorer",
}


class Explorer(SphinxDirective):
    """An explorer's name, and then any choices to start with: `layout rows=8 pair=[VC,*]`."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        name, *settings = self.arguments[0].split()
        if name not in TITLES:
            raise self.error(f"there is no explorer {name}; choose among {', '.join(TITLES)}")
        if not all("=" in setting for setting in settings):
            raise self.error("an explorer's choices are written as name=value")
        self.env.note_reread()
        choices = html.escape(" ".join(settings))
        text = (
            f'<div class="explorer" role="group" aria-label="{TITLES[name]}"'
            f' data-explorer="{name}" data-choices="{choices}">'
            f"<p>{TITLES[name]}: this needs JavaScript.</p></div>"
        )
        return [nodes.raw("", text, format="html", explorer=name)]


@functools.cache
def install(name: str, build: Path, folder: Path) -> None:
    """Writes the files that an explorer needs. A page on disk may load a script, but not JSON."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in [*STYLES, *SHARED_SCRIPTS, *HELPERS.get(name, []), f"{name}.js"]:
        shutil.copyfile(SOURCE / file, folder / file)
    tables = subprocess.check_output([build / "bin" / "explorer-tables", name], encoding="utf-8")
    script = f"explorers.tables.{name} = {tables.strip()};\n"
    (folder / f"{name}-tables.js").write_text(script, encoding="utf-8")


def add_files(
    app: Sphinx, _page: str, _template: str, _context: object, tree: nodes.document | None
) -> None:
    """Gives a page the scripts of its own explorers, and no others."""
    raw_nodes = tree.findall(nodes.raw) if tree else []
    names = sorted({node["explorer"] for node in raw_nodes if "explorer" in node})
    if not names:
        return
    scripts = list(SHARED_SCRIPTS)
    for name in names:
        install(name, Path(app.config.course_build), Path(app.outdir, "_static", "explorers"))
        scripts += [*HELPERS.get(name, []), f"{name}-tables.js", f"{name}.js"]
    for style in STYLES:
        app.add_css_file(f"explorers/{style}")
    for script in scripts:
        app.add_js_file(f"explorers/{script}", defer="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("explorer", Explorer)
    app.connect("html-page-context", add_files)
    return {"parallel_read_safe": True}
