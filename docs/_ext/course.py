"""The directives that keep the book true: code, output and figures are the real thing."""

from __future__ import annotations

import html
import re
import shlex
import subprocess
import textwrap
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

MARKER = re.compile(r"\s*// \[/?[\w-]+\]$")
LANGUAGES = {
    "*.[ch]pp": "cpp",
    "*.toml": "toml",
    "*.json": "json",
    "*.sh": "sh",
    "*.sbatch": "sh",
    "CMakeLists.txt": "cmake",
}


def code_block(text: str, language: str) -> nodes.literal_block:
    return nodes.literal_block(text, text, language=language)


def raw_html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def labelled(label: str, block: nodes.literal_block) -> nodes.container:
    """A listing with a line above it, such as its file's name."""
    caption = raw_html(f'<div class="code-block-caption">{html.escape(label)}</div>')
    return nodes.container("", caption, block, classes=["literal-block-wrapper"])


def folded(summary: list[nodes.Node], body: nodes.Node, style: str) -> list[nodes.Node]:
    """`body`, hidden until the reader opens it."""
    return [
        raw_html(f'<details class="{style}"><summary>'),
        nodes.inline("", "", *summary),
        raw_html("</summary>"),
        body,
        raw_html("</details>"),
    ]


def paragraph(*parts: str | nodes.Node, style: str = "") -> nodes.paragraph:
    children = [part if isinstance(part, nodes.Node) else nodes.Text(part) for part in parts]
    return nodes.paragraph("", "", *children, classes=style.split())


def section(title: str, *body: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title("", title), *body, ids=[nodes.make_id(title)])


def link(env: BuildEnvironment, page: str, text: str) -> nodes.Element:
    """A link to a page, or plain text if this copy of the course lacks it."""
    label = nodes.inline("", text)
    if page not in env.found_docs:
        return label
    return addnodes.pending_xref(
        "", label, refdomain="std", reftype="doc", reftarget=f"/{page}", refexplicit=True
    )


class CourseDirective(SphinxDirective):
    """What the directives share: finding files, and running commands."""

    required_arguments = 1
    final_argument_whitespace = True

    def read(self, name: str) -> tuple[str, str]:
        """A file's path in the checkout, and its text."""
        relative, absolute = self.env.relfn2path(name)
        self.env.note_dependency(relative)
        if not Path(absolute).is_file():
            raise self.error(f"there is no file {relative}")
        return relative, Path(absolute).read_text(encoding="utf-8")

    def output_of(self, command: str) -> str:
        """Runs a command as a reader would type it; ./lab has already built everything."""
        self.env.note_reread()
        build = shlex.quote(self.config.course_build)
        real = re.sub(r"(?<![\w/])build/", f"{build}/", command).replace("./lab ", "cyclic-lab ")
        result = subprocess.run(
            real,
            shell=True,
            cwd=self.env.srcdir,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            check=False,
        )
        if result.returncode != 0:
            raise self.error(f"{command} failed:\n{result.stdout}{result.stderr}")
        return result.stdout.replace(self.config.course_build, "build")

    def parsed(self, into: nodes.Element) -> nodes.Element:
        self.state.nested_parse(self.content, self.content_offset, into)
        return into


class Listing(CourseDirective):
    """A file, or the region of it between `// [name]` and `// [/name]`."""

    def run(self) -> list[nodes.Node]:
        name, _, region = self.arguments[0].partition(" ")
        path, text = self.read(name)
        if region:
            found = re.search(rf"// \[{region}\]\n(.*?)\n *// \[/{region}\]", text, re.DOTALL)
            if not found:
                raise self.error(f"{path} has no region [{region}]")
            text = found[1]
        lines = [line for line in text.splitlines() if not MARKER.match(line)]
        language = next((LANGUAGES[kind] for kind in LANGUAGES if Path(path).match(kind)), "none")
        return [labelled(path, code_block(textwrap.dedent("\n".join(lines)), language))]


class Recorded(CourseDirective):
    """Output that depends on the machine, such as a timing, as it was once recorded."""

    def run(self) -> list[nodes.Node]:
        return [code_block(self.read(self.arguments[0])[1].rstrip(), "none")]


class Run(CourseDirective):
    """A command, and what it prints."""

    def run(self) -> list[nodes.Node]:
        command = self.arguments[0]
        return [code_block(f"$ {command}\n{self.output_of(command).rstrip()}", "console")]


class Picture(CourseDirective):
    """The SVG that a command prints, with the directive's content as its caption."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        svg = self.output_of(self.arguments[0])
        if not svg.startswith("<svg") or not self.content:
            raise self.error("a picture needs a command that prints SVG, and a caption")
        caption = self.parsed(nodes.container(classes=["picture-caption"]))
        label = html.escape(" ".join(caption.astext().split()))
        svg = svg.replace("<svg", f'<svg aria-label="{label}"', 1)
        return [nodes.container("", raw_html(svg), caption, classes=["picture"])]


class Question(CourseDirective):
    """A question whose answer folds out."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        question, _ = self.state.inline_text(self.arguments[0], self.lineno)
        return folded(question, self.parsed(nodes.container()), "question")


def warn_of_slips(app: Sphinx, page: nodes.document) -> None:
    """What Sphinx would accept, and a reader would not."""
    warn = logging.getLogger(__name__).warning
    for block in page.findall(nodes.paragraph):
        if re.match(r"`{3,}\{", block.astext()):
            warn("a directive with backticks in its first line needs a ~~~ fence", location=block)
    for formula in (*page.findall(nodes.math), *page.findall(nodes.math_block)):
        warn("write formulas as text: TeX would fetch MathJax from another host", location=formula)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("course_build", "", "env")
    for directive in (Listing, Recorded, Run, Picture, Question):
        app.add_directive(directive.__name__.lower(), directive)
    app.connect("doctree-read", warn_of_slips)
    return {"parallel_read_safe": True}
