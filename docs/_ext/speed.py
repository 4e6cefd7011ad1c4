"""Charts of recorded benchmarks. Every mean, worst case and verdict is computed from the data."""

from __future__ import annotations

import csv
import html
import math
import re
import statistics
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from course import CourseDirective, folded, raw_html
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

NOTES = ("command", "hardware", "software")
GOALS = re.compile(r"(?P<mean>[\d./]+)?(?:, )?(?:each (?P<each>[\d./]+))?")
FINDABLE = "{operation}; {case}; {ranks} ranks; {peer}"


@dataclass(frozen=True)
class Case:
    """One line of a recording."""

    text: str
    ours: float
    theirs: float

    @property
    def speedup(self) -> float:
        return self.theirs / self.ours


@dataclass(frozen=True)
class Strip:
    """The cases of one line of a chart, slowest first, and the goals for their mean and for each."""

    label: str
    cases: list[Case]
    mean_goal: float | None
    each_goal: float | None

    @property
    def mean(self) -> float:
        return statistics.geometric_mean(case.speedup for case in self.cases)

    @property
    def worst(self) -> float:
        return self.cases[0].speedup

    def is_lost(self, case: Case) -> bool:
        return case.speedup < (self.each_goal or 1)


@dataclass(frozen=True)
class Axis:
    """Speed-ups from 2^low to 2^high. Places are percentages, so a chart fits any screen."""

    low: int
    high: int

    @staticmethod
    def around(strips: list[Strip]) -> Axis:
        values = [1.0] + [case.speedup for strip in strips for case in strip.cases]
        values += [goal for s in strips for goal in (s.mean_goal, s.each_goal) if goal]
        low = math.floor(math.log2(min(values)))
        return Axis(low, max(low + 1, math.ceil(math.log2(max(values)))))

    def place(self, speedup: float) -> str:
        return f"{5 + 90 * (math.log2(speedup) - self.low) / (self.high - self.low):.1f}%"

    def ticks(self) -> list[Fraction]:
        step = math.ceil((self.high - self.low) / 7)
        return [Fraction(2) ** k for k in range(self.low, self.high + 1) if k % step == 0]

    def line(self, speedup: float, style: str) -> str:
        x = self.place(speedup)
        return f'<line class="{style}" x1="{x}" x2="{x}" y2="100%"/>'


def times(speedup: float) -> str:
    return f"{speedup:.{2 if speedup < 10 else 0}f}×"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def figure(name: str, value: float, goal: float | None) -> str:
    if goal is None:
        return f"{name} {times(value)}"
    verdict = "met" if value >= goal else "missed"
    return f'{name} {times(value)} <span class="{verdict}">goal {goal:.2g}× {verdict}</span>'


def draw_strip(strip: Strip, axis: Axis) -> str:
    marks = [axis.line(float(tick), "even" if tick == 1 else "tick") for tick in axis.ticks()]
    for number, case in enumerate(strip.cases):
        height = 7 + number * 7 % 17  # Neighbours must not hide each other.
        marks.append(
            f'<circle class="{"lost" if strip.is_lost(case) else "won"}" r="3" cy="{height}" '
            f'cx="{axis.place(case.speedup)}">'
            f"<title>{html.escape(case.text)}: {times(case.speedup)}</title></circle>"
        )
    marks += [axis.line(goal, "goal") for goal in (strip.mean_goal, strip.each_goal) if goal]
    marks.append(axis.line(strip.mean, "mean"))
    count = len(strip.cases)
    label = html.escape(strip.label)
    return (
        f"<p><b>{label}</b> <span>{count} case{'s' if count > 1 else ''}, "
        f"{figure('mean', strip.mean, strip.mean_goal)}, "
        f"{figure('worst', strip.worst, strip.each_goal)}</span></p>"
        f'<svg class="strip" height="30" role="img" aria-label="{label}: from {times(strip.worst)} '
        f'to {times(strip.cases[-1].speedup)}">{"".join(marks)}</svg>'
    )


def draw(strips: list[Strip]) -> str:
    axis = Axis.around(strips)
    labels = "".join(f'<text x="{axis.place(float(t))}" y="14">{t}×</text>' for t in axis.ticks())
    scale = f'<svg height="20" aria-hidden="true">{labels}</svg>'
    return scale + "".join(draw_strip(strip, axis) for strip in strips) + scale


def lost_cases(strips: list[Strip]) -> list[nodes.Node]:
    lost = {case for strip in strips for case in strip.cases if strip.is_lost(case)}
    if not lost:
        return []
    rows = "".join(
        f"<tr><td>{html.escape(case.text)}</td><td>{duration(case.ours)}</td>"
        f"<td>{duration(case.theirs)}</td><td>{times(case.speedup)}</td></tr>"
        for case in sorted(lost, key=lambda case: (case.speedup, case.text))
    )
    head = "<tr><th>case</th><th>ours</th><th>peer</th><th>speed-up</th></tr>"
    title = nodes.Text(f"{len(lost)} lost case{'s' if len(lost) > 1 else ''}")
    return folded([title], raw_html(f"<table>{head}{rows}</table>"), "lost-cases")


class Speed(CourseDirective):
    """A chart of the named recordings. Each line of content is `label | regex | goals`."""

    has_content = True

    def recording(self, name: str) -> tuple[list[Case], nodes.paragraph]:
        """The cases in a file, and a paragraph on how they were measured."""
        lines = self.read(name)[1].splitlines()
        notes = dict(line[2:].partition(": ")[::2] for line in lines if line.startswith("# "))
        if not all(notes.get(key) for key in NOTES):
            raise self.error(f"{name} must start with its {', '.join(NOTES)}")
        rows = csv.DictReader([line for line in lines if line[:1] != "#"], dialect="excel-tab")
        cases = [Case(FINDABLE.format(**r), float(r["ours_s"]), float(r["peer_s"])) for r in rows]
        method = nodes.paragraph("", "", classes=["method"])
        method += nodes.literal("", notes["command"])
        method += nodes.Text(f" on {notes['hardware']}; {notes['software']}. ")
        method += addnodes.download_reference("", "", nodes.Text(name), reftarget=name)
        return cases, method

    def strip(self, line: str, cases: list[Case]) -> Strip:
        parts = [part.strip() for part in re.split(r" \|(?: |$)", line)]
        goals = GOALS.fullmatch(parts[-1])
        if len(parts) != 3 or not goals:
            raise self.error(f"expected `label | regex | goals`, not: {line}")
        chosen = [case for case in cases if re.search(parts[1], case.text)]
        if not chosen:
            raise self.error(f"no recorded case matches {parts[1]}")
        mean, each = (float(Fraction(goal)) if goal else None for goal in goals.groups())
        return Strip(parts[0], sorted(chosen, key=lambda case: case.speedup), mean, each)

    def run(self) -> list[nodes.Node]:
        recordings = [self.recording(name) for name in self.arguments[0].split()]
        cases = [case for some, _ in recordings for case in some]
        strips = [self.strip(line, cases) for line in self.content if line.strip()]
        parts = [raw_html(draw(strips)), *lost_cases(strips), *(note for _, note in recordings)]
        return [nodes.container("", *parts, classes=["speed"])]


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("speed", Speed)
    app.add_css_file("speed.css")
    return {"parallel_read_safe": True}
