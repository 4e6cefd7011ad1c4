"""A page for each exercise, and the list of them in a chapter.

An exercise's manifest is the source of its page. The page shows what a learner is given, and nothing
of the solution, the check or the manifest's wrong and right answers.
"""

from __future__ import annotations

import re
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path
from typing import Any

from course import code_block, folded, labelled, link, paragraph, section
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.parsers import Parser
from sphinx.util.docutils import SphinxDirective

KINDS = {
    "write": "Fill in a function",
    "repair": "Find the fault in plausible code",
    "predict": "Write a formula, which is compared with measured traffic",
    "tune": "Meet a budget",
}
# What a task or a hint means as code: `this`, MPI_This, this_one, this(), this.one and ./lab check 1.1.
NAME = r"\b[A-Za-z]+(?:(?:[._]|::)\w\w+)+(?:\([^()]*\)|\[[^][]*\])?"
CODE = re.compile(rf"`([^`]+)`|(\./lab [\w. ]*\w|\b[\w.:]*\w\(\)|{NAME}|\b\w+\[[^][]*\])")


@dataclass
class Exercise:
    folder: Path
    number: str
    title: str
    kind: str
    hints: list[str]

    @classmethod
    def read(cls, folder: Path) -> Exercise:
        manifest = tomllib.loads((folder / "exercise.toml").read_text("utf-8"))
        number = ".".join(str(int(part.split("-")[0])) for part in folder.parts[-2:])
        return cls(folder, number, manifest["title"], manifest["kind"], manifest.get("hints", []))

    @property
    def page(self) -> str:
        return "/".join([*self.folder.parts[-3:], "exercise"])


def exercises_of(env: BuildEnvironment, chapter: str) -> list[Exercise]:
    manifests = Path(env.srcdir, "exercises", chapter).glob("*/exercise.toml")
    return [Exercise.read(manifest.parent) for manifest in sorted(manifests)]


def with_code(text: str) -> Iterator[nodes.Node]:
    """Plain text, where * and [ mean themselves, with the names in it set as code."""
    done = 0
    for found in CODE.finditer(text):
        yield nodes.Text(text[done : found.start()])
        yield nodes.literal("", found[1] or found[2])
        done = found.end()
    yield nodes.Text(text[done:])


def prose(text: str) -> Iterator[nodes.Node]:
    """Paragraphs, in which indented lines keep their shape."""
    for block in text.strip("\n").split("\n\n"):
        for indented, lines in groupby(block.splitlines(), lambda line: line.startswith("  ")):
            joined = "\n".join(lines)
            if indented:
                yield code_block(textwrap.dedent(joined), "none")
            else:
                yield paragraph(*with_code(joined))


def headers_of(source: Path) -> Iterator[Path]:
    """The course's headers that a file includes, directly or not."""
    for name in re.findall(r'^#include "(.+)"', source.read_text("utf-8"), re.MULTILINE):
        header = (source.parent / name).resolve()
        yield header
        yield from headers_of(header)


def page_of(exercise: Exercise, env: BuildEnvironment) -> nodes.section:
    starter = exercise.folder / ".starter"
    env.note_dependency(str(starter))
    lines = starter.read_text("utf-8").splitlines()
    task = [line[3:] for line in takewhile(lambda line: line.startswith("//"), lines)]
    code = "\n".join(lines[len(task) :]).strip()
    if task and task[0].lower().endswith(f"{exercise.title.lower()}."):
        del task[0]
    file = f"{exercise.page}.cpp"

    starting = section("The starter", labelled(file, code_block(code, "cpp")))
    for header in dict.fromkeys(headers_of(starter)):
        env.note_dependency(str(header))
        listing = code_block(header.read_text("utf-8").rstrip(), "cpp")
        starting += folded([nodes.Text("Given: "), nodes.literal("", header.name)], listing, "fold")

    commands = f"""\
        $ $EDITOR {file}
        $ ./lab check {exercise.number}    # once
        $ ./lab watch {exercise.number}    # at every save
        $ ./lab reset {exercise.number}    # back to the starter; your file is kept"""
    chapter = f"chapter {exercise.number.split('.')[0]}"
    page = section(
        f"{exercise.number} {exercise.title}",
        paragraph(badge(exercise), f" {KINDS[exercise.kind]} · Goes with {chapter}", style="facts"),
        section("The task", *prose("\n".join(task))),
        starting,
        section("Check your answer", code_block(textwrap.dedent(commands), "console")),
    )
    if exercise.hints:
        hints = section("Hints", paragraph("Each gives away more than the one before."))
        for number, hint in enumerate(exercise.hints, 1):
            body = nodes.container("", *prose(hint), classes=["no-search"])
            hints += folded([nodes.Text(f"Hint {number}")], body, "fold hint-fold")
        page += hints
    page["support_smartquotes"] = False
    return page


def badge(exercise: Exercise) -> nodes.inline:
    return nodes.inline("", exercise.kind, classes=["badge"])


class ManifestParser(Parser):
    supported = ("exercise",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        document += page_of(Exercise.read(Path(env.srcdir, env.docname).parent), env)


class Exercises(SphinxDirective):
    """Links to the exercises of the chapter that the page belongs to."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        exercises = exercises_of(self.env, Path(self.env.docname).parent.name)
        items = nodes.bullet_list(classes=["exercise-list"])
        for exercise in exercises:
            title = link(self.env, exercise.page, f"{exercise.number} {exercise.title}")
            items += nodes.list_item("", paragraph(title, " ", badge(exercise)))
        pages = [exercise.page for exercise in exercises if exercise.page in self.env.found_docs]
        menu = addnodes.toctree(
            parent=self.env.docname,
            entries=[(None, page) for page in pages],
            includefiles=pages,
            maxdepth=1,
            glob=False,
            hidden=True,
        )
        return [items, nodes.compound("", menu, classes=["toctree-wrapper"])]


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_source_suffix(".toml", "exercise")
    app.add_source_parser(ManifestParser)
    app.add_directive("exercises", Exercises)
    return {"parallel_read_safe": True}
