"""The gallery of mistakes: each file of docs/mistakes goes through the real checker."""

from __future__ import annotations

import os
import shutil
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from course import CourseDirective, code_block, labelled
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

GALLERY = "docs/guides/mistakes"
FOLDER = Path(__file__).resolve().parent.parent / "mistakes"
EXERCISE = ("task.hpp", "check.cpp", "exercise.toml")
MARK = "  // Here."
# One at a time, since they share a folder, and beside Sphinx, which leaves a core free.
CHECKER = ThreadPoolExecutor(max_workers=1)


def check(answer: str, build: str) -> str:
    """What ./lab check says of an answer, in a course of one exercise."""
    course = Path(build, "mistakes")
    exercise = course / "exercises/00-gallery/1-share"
    exercise.mkdir(parents=True, exist_ok=True)
    for name in EXERCISE:
        shutil.copy2(FOLDER / name, exercise)
    shutil.copy(FOLDER / answer, exercise / "exercise.cpp")
    result = subprocess.run(
        ["cyclic-lab", "check", "0.1"],
        env={**os.environ, "CYCLIC_COURSE_FOLDER": str(course), "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    # The report ends with commands for this exercise, which the reader does not have.
    return result.stdout.partition("Just this case:")[0].rstrip() or result.stderr


@cache
def report(answer: str, build: str) -> Future[str]:
    return CHECKER.submit(check, answer, build)


def start_early(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    if GALLERY in pages:
        for answer in sorted(FOLDER.glob("*.cpp")):
            if answer.name not in EXERCISE:
                report(answer.name, app.config.course_build)
        pages.sort(key=lambda page: page in (GALLERY, app.config.root_doc))


class Mistake(CourseDirective):
    """A file of docs/mistakes, and the checker's report, which must have the given diagnosis."""

    required_arguments = 2
    option_spec = {"report-only": directives.flag}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        answer, diagnosis = self.arguments
        build = self.config.course_build
        lines = self.read(f"/docs/mistakes/{answer}")[1].splitlines()
        for path in (*(FOLDER / name for name in EXERCISE), Path(build, "bin/cyclic-lab")):
            self.env.note_dependency(str(path))
        text = report(answer, build).result()
        if not text.partition("\n")[0].endswith(f"({diagnosis.replace('-', ' ')})"):
            raise self.error(f"{answer} should be diagnosed as {diagnosis}:\n{text}")

        output = labelled("./lab check", code_block(text, "none"))
        output["classes"].append("report")
        if "report-only" in self.options:
            return [output]
        code = code_block("\n".join(line.removesuffix(MARK) for line in lines), "cpp")
        marked = [number for number, line in enumerate(lines, 1) if line.endswith(MARK)]
        code["linenos"] = True
        code["highlight_args"] = {"hl_lines": marked}
        return [labelled("exercise.cpp", code), output]


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("mistake", Mistake)
    app.connect("env-before-read-docs", start_early)
    return {"parallel_read_safe": False}
