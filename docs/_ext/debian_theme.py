"""Debian ships Furo unbundled, which leaves its script and its style sheet broken in a browser."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

SCRIPT_IMPORT = 'import Gumshoe from "./gumshoe-patched.js";'
STYLE_IMPORT = "@import url(/javascript/normalize.css/normalize.css);"


def bundle(app: Sphinx, failure: Exception | None) -> None:
    static = Path(app.outdir, "_static")
    helper = static / "scripts/gumshoe-patched.js"
    if failure is not None or not helper.exists():
        return
    for name, old, new in (
        ("scripts/furo.js", SCRIPT_IMPORT, helper.read_text("utf-8")),
        ("styles/furo.css", STYLE_IMPORT, "body { margin: 0; }"),
    ):
        file = static / name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("build-finished", bundle)
    return {"parallel_read_safe": True}
