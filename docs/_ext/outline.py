"""The course's outline, from each chapter.toml, and links wherever a page names a part of it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from course import link, paragraph, section
from docutils import nodes
from exercise_pages import exercises_of, with_code
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

CHAPTER_PAGE = re.compile(r"chapters/0?(\d+)-[^/]*/README")
EXERCISE_PAGE = re.compile(r"exercises/0?(\d+)-[^/]*/(\d+)-[^/]*/exercise")
NUMBER = r"\d+(?:\.\d+)?"
NUMBERS = rf"{NUMBER}(?:(?:,|\sand|\sor|\sto)\s{NUMBER})*"
# "chapter 4", "exercises 4.2, 4.3 and 4.5", but not "chapter 4 of" some book.
MENTION = re.compile(rf"(?i)\b(?:chapter|exercise)(?:\s{NUMBER}|s\s{NUMBERS})\b(?!\sof\s)")


@dataclass
class Chapter:
    folder: Path
    part: str
    summary: str
    hours: float
    needs: list[int]

    @classmethod
    def read(cls, folder: Path) -> Chapter:
        return cls(folder, **tomllib.loads((folder / "chapter.toml").read_text("utf-8")))

    def facts(self, env: BuildEnvironment) -> str:
        """What a reader wants to know before starting."""
        time = f"About {self.hours:g} hours".replace(".5", "½")
        exercises = len(exercises_of(env, self.folder.name))
        needs = "Needs only C++"
        if self.needs:
            *first, last = map(str, self.needs)
            needs = (
                f"Builds on chapters {', '.join(first)} and {last}"
                if first
                else f"Builds on chapter {last}"
            )
        return f"{time} · {exercises} exercise{'' if exercises == 1 else 's'} · {needs}"


class Chapters(SphinxDirective):
    """Every chapter, by part, with what it teaches, needs and takes."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        texts = sorted(Path(self.env.srcdir).glob("chapters/*/README.md"))
        chapters = [Chapter.read(text.parent) for text in texts]
        return [
            section(part, nodes.container("", *map(self.card, members), classes=["cards"]))
            for part, members in groupby(chapters, lambda chapter: chapter.part)
        ]

    def card(self, chapter: Chapter) -> nodes.container:
        heading = (chapter.folder / "README.md").read_text("utf-8").partition("\n")[0]
        page = f"chapters/{chapter.folder.name}/README"
        return nodes.container(
            "",
            paragraph(link(self.env, page, heading.removeprefix("# "))),
            paragraph(*with_code(chapter.summary)),
            paragraph(chapter.facts(self.env), style="facts"),
        )


def add_facts(app: Sphinx, page: nodes.document) -> None:
    """Puts a chapter's facts under its title."""
    if CHAPTER_PAGE.fullmatch(app.env.docname):
        folder = Path(app.srcdir, app.env.docname).parent
        app.env.note_dependency(str(folder / "chapter.toml"))
        facts = paragraph(Chapter.read(folder).facts(app.env), style="facts")
        next(page.findall(nodes.section)).insert(1, facts)


def with_links(text: str, pages: dict[str, str], env: BuildEnvironment) -> Iterator[nodes.Node]:
    done = 0
    for mention in MENTION.finditer(text):
        kind = mention[0].split()[0].lower().removesuffix("s")
        for place, number in enumerate(re.compile(NUMBER).finditer(text, *mention.span())):
            start = number.start() if place else mention.start()
            yield nodes.Text(text[done:start])
            done = number.end()
            yield link(env, pages.get(f"{kind} {number[0]}", ""), text[start:done])
    yield nodes.Text(text[done:])


def link_mentions(app: Sphinx, page: nodes.document) -> None:
    """Turns "chapter 4" and "exercise 4.2" into links, if this copy of the course has them."""
    pages = {}
    for name in app.env.found_docs - {app.env.docname}:
        for kind, pattern in (("chapter", CHAPTER_PAGE), ("exercise", EXERCISE_PAGE)):
            if found := pattern.fullmatch(name):
                pages[f"{kind} {'.'.join(found.groups())}"] = name
    for block in [*page.findall(nodes.paragraph), *page.findall(nodes.strong)]:
        children: list[nodes.Node] = []
        # A mention may span two lines of the source, and so two nodes.
        for is_text, run in groupby(block.children, lambda child: isinstance(child, nodes.Text)):
            parts = list(run)
            children += with_links("".join(map(str, parts)), pages, app.env) if is_text else parts
        if any(isinstance(child, addnodes.pending_xref) for child in children):
            block.clear()
            block.extend(children)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("chapters", Chapters)
    app.connect("doctree-read", add_facts)
    app.connect("doctree-read", link_mentions)
    return {"parallel_read_safe": True}
