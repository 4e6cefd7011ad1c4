"""The slab explorer against real runs of `cyclic slabs` and `cyclic multiply`."""

import random
import re
import shlex
from pathlib import Path

import pytest
from browser import Browser, Explorer, numbers, output_of

B = [[1, row] for row in range(8)]
Matrix = list[list[int]]


def write(path: str, matrix: Matrix) -> None:
    entries = [
        f"{i + 1} {j + 1} {value}\n"
        for i, row in enumerate(matrix)
        for j, value in enumerate(row)
        if value
    ]
    banner = "%%MatrixMarket matrix coordinate integer general\n"
    Path(path).write_text(f"{banner}8 {len(matrix[0])} {len(entries)}\n{''.join(entries)}")


def shown_c(explorer: Explorer) -> Matrix:
    return [numbers(" ".join(row[:2])) for row in explorer.cells("[data-name=c]")]


def hands(explorer: Explorer) -> list[list[int]]:
    """The row, column, value, first rank and present rank of each entry in a rank's hands."""
    parts = (
        "e.dataset.key, e.firstChild.data, e.lastChild.textContent, e.closest('.card').dataset.rank"
    )
    return sorted(numbers(text) for text in explorer.each(".card .chip", f"[{parts}].join()"))


def check_terms(explorer: Explorer, used: list[list[int]], transposed: bool) -> None:
    """Each rank's term is the product of the entries that it has used."""
    expected: dict[tuple[int, int], list[int]] = {}
    for i, j, value, _, rank in used:
        b_row, c_row = (i, j) if transposed else (j, i)
        term = expected.setdefault((rank, c_row), [0, 0])
        term[:] = [old + value * b for old, b in zip(term, B[b_row], strict=True)]
    lines = explorer.each(".term li", "`${e.closest('.card').dataset.rank} ${e.textContent}`")
    assert {(rank, row): term for rank, row, *term in map(numbers, lines) if any(term)} == expected


@pytest.mark.parametrize(
    ("form", "grid"),
    [("outer", "2x3"), ("outer", "1x5"), ("transposed", "3x2"), ("inner", "2x3"), ("inner", "2x2")],
)
def test_agrees_with_the_program(
    browser: Browser, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, form: str, grid: str
) -> None:
    monkeypatch.chdir(tmp_path)
    explorer = Explorer(browser, "slabs")
    explorer.choose("form", form)
    explorer.choose("grid", grid)
    explorer.choose_any("matrix thickness pair", random.Random(form + grid))
    a = explorer.cells("[data-name=a]", "Number(c.firstChild?.data ?? 0)")
    write("A.mtx", a)
    write("B.mtx", B)
    transposed = form == "transposed"

    # A slab's two steps are "deliver" and "multiply", or "multiply" and "reduce".
    steps = explorer.offered("step")
    used: list[list[int]] = []
    for slab, step in enumerate(steps[2::2]):
        explorer.choose("step", step)
        entries = hands(explorer)
        used += [[slab, *entry] for entry in entries]
        check_terms(explorer, [entry[1:] for entry in used] if transposed else entries, transposed)
    assert len(used) == sum(value != 0 for row in a for value in row)

    rows, cols = numbers(grid)
    algorithm = "inner-panel" if form == "inner" else "outer-panel"
    command = f"mpiexec -n {rows * cols} cyclic multiply A.mtx B.mtx -o C.mtx"
    report = output_of(*command.split(), "--algorithm", algorithm, *["--transpose"] * transposed)
    c = [int(value) for value in Path("C.mtx").read_text().splitlines()[2:]]
    explorer.choose("step", steps[-1])
    assert shown_c(explorer) == [[c[row], c[row + 8]] for row in range(8)]

    # For the outer panels, `multiply` has A in block rows, so its bytes of A are not ours.
    expected_bytes = int(re.findall(r"(\d+) of C", report)[0])
    if form == "inner":
        assert f"on a {grid} grid" in report
        assert all(first == present for *_, first, present in used)
    else:
        lines = output_of(*shlex.split(explorer.text("command"))).splitlines()[1:]
        assert used == sorted(map(numbers, lines))
        expected_bytes = 24 * sum(first != present for *_, first, present in used)
        expected_bytes += 16 * 8 * 2 * (rows * cols - 1) * transposed
    if form == "outer":
        explorer.choose("step", steps[-2])
    assert numbers(explorer.text("status"))[-1] == expected_bytes
