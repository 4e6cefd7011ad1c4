"""Every picture of the site as a file of its own, and the page that offers them for slides."""

from __future__ import annotations

import html
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course import link, paragraph, raw_html, section
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

PAGE = "docs/instructors/figures"
FOLDER = "_figures"
ARCHIVE = "cyclic-figures.zip"


@dataclass
class Figure:
    file: str
    svg: str
    caption: str


def figures_by_page(env: BuildEnvironment) -> dict[str, list[Figure]]:
    """Kept in Sphinx's environment, so that it lasts from one build to the next."""
    kept: dict[str, list[Figure]] = vars(env).setdefault("course_figures", {})
    return {page: kept[page] for page in sorted(kept) if kept[page] and page in env.found_docs}


def collect(app: Sphinx, page: nodes.document) -> None:
    """Notes a page's pictures, and lets wide ones scroll on a phone and not shrink too far."""
    stem = Path(re.sub(r"/(README|index)$", "", app.env.docname)).name
    figures: list[Figure] = []
    for raw in list(page.findall(nodes.raw)):
        svg = raw.astext().strip()
        width = re.match(r'<svg[^>]*\swidth="(\d+)', svg)
        if width and "picture" in raw.parent["classes"]:
            caption = "".join(node.astext() for node in raw.parent.children if node is not raw)
            figures.append(Figure(f"{stem}-{len(figures) + 1}.svg", svg, " ".join(caption.split())))
            frame = f'<div class="drawing" style="--width: {width[1]}px">{svg}</div>'
            raw.parent.replace(raw, raw_html(frame))
    vars(app.env).setdefault("course_figures", {})[app.env.docname] = figures


def read_last(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    pages.sort(key=lambda page: page == PAGE)


def thumbnail(figure: Figure) -> nodes.container:
    address = f"../../{FOLDER}/{figure.file}"
    image = f'<img src="{address}" alt="" loading="lazy">'
    return nodes.container(
        "",
        raw_html(f'<a href="{address}" download>{image}{html.escape(figure.file)}</a>'),
        paragraph(figure.caption),
    )


class Figures(SphinxDirective):
    """Links to all of those files, by the page that they are on."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        pages = figures_by_page(self.env)
        count = sum(map(len, pages.values()))
        archive = f'<a href="../../{FOLDER}/{ARCHIVE}" download>Download all {count} as a zip</a>'
        result: list[nodes.Node] = [raw_html(f'<p class="button">{archive}</p>')]
        for page, figures in pages.items():
            result.append(
                section(
                    self.env.titles[page].astext(),
                    paragraph(link(self.env, page, "See them in place"), style="facts"),
                    nodes.container("", *map(thumbnail, figures), classes=["cards", "thumbnails"]),
                )
            )
        return result


def write_files(app: Sphinx, failure: Exception | None) -> None:
    if failure is not None:
        return
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with zipfile.ZipFile(folder / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for figures in figures_by_page(app.env).values():
            for figure in figures:
                (folder / figure.file).write_text(figure.svg + "\n", "utf-8")
                archive.write(folder / figure.file, figure.file)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("figures", Figures)
    app.connect("doctree-read", collect)
    # After the other extensions have had their say on the order.
    app.connect("env-before-read-docs", read_last, priority=900)
    app.connect("build-finished", write_files)
    return {"parallel_read_safe": False}
