"""The datatype explorer against `cyclic datatype`."""

import json
import random
from itertools import combinations
from typing import Any

from browser import Browser, Explorer, numbers, output_of

BYTES = "['--begin', '--end'].map(name => Number(e.style.getPropertyValue(name)))"


def check_version(explorer: Explorer, name: str, column: int, count: int, type_map: Any) -> None:
    def shown(row: str) -> str:
        return explorer.texts(f".comparison [data-name={row}] td")[column]

    for bound in ("size", "lb", "extent", "true_lb", "true_extent"):
        assert int(shown(bound)) == type_map[bound]
    assert numbers(shown("span")) == type_map["span"]

    values = []
    for item in range(count):
        for run in type_map["runs"]:
            first, size = run["displacement"] + item * type_map["extent"], run["value_size"]
            values += [[first + k * size, first + (k + 1) * size] for k in range(run["count"])]
    assert explorer.each(f"[data-name={name}] .value", BYTES) == values
    edges = [type_map["lb"] + item * type_map["extent"] for item in range(count + 1)]
    bounds = [sorted(edges[item : item + 2]) for item in range(count)]
    assert explorer.each(f"[data-name={name}] .bounds", BYTES) == bounds
    overlap = any(a[0] < b[1] and b[0] < a[1] for a, b in combinations(values, 2))
    assert shown("overlap").startswith("yes" if overlap else "no")


def test_agrees_with_the_program(browser: Browser) -> None:
    explorer = Explorer(browser, "datatype")
    chance = random.Random(3)
    for name in explorer.offered("type"):
        explorer.choose("type", name)
        chosen = explorer.choose_any("count lb extent", chance)
        count = int(chosen["count"])
        text = explorer.texts("code")[0]
        built = json.loads(output_of("cyclic", "datatype", text, "--count", count, "--format=json"))
        resized = explorer.run_its_command()
        assert [resized["lb"], resized["extent"]] == [int(chosen["lb"]), int(chosen["extent"])]
        check_version(explorer, "built", 0, count, built)
        check_version(explorer, "resized", 1, count, resized)
        explorer.point_at(f"resized,{count - 1},0")
        assert explorer.check_formulas() == 1


def test_resizing_mends_the_messages_of_chapter_5(browser: Browser) -> None:
    explorer = Explorer(browser, "datatype")
    assert explorer.texts(".message") == ["v0i0????", "v0i0v1i1v2i2"]
    explorer.choose("type", "row")
    explorer.choose("extent", "8")
    by_rows = "".join(f"a{i}{j}" for i in range(3) for j in range(4))
    assert explorer.texts(".message") == ["a00a01a02a03a13!!!!!!!", by_rows]
