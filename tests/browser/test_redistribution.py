"""The redistribution explorer against `cyclic plan` and `cyclic layout`."""

import json
import random
from itertools import accumulate
from typing import Any

from browser import Browser, Explorer, holders, local_index, local_keys, numbers, output_of


def layout_of(chosen: dict[str, str], end: str) -> Any:
    options = {name: chosen[name] for name in ("grid", "order", "size")}
    options |= {"dist": chosen[end], "align": chosen[f"{end}-align"], "root": chosen[f"{end}-root"]}
    words = [f"--{name}={value}" for name, value in options.items()]
    return json.loads(output_of("cyclic", "layout", *words, "--format=json"))


def starts(counts: list[list[int]]) -> list[list[int]]:
    return [[0, *accumulate(row)][:-1] for row in counts]


def transposed(table: list[list[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*table, strict=True)]


def shared(old: Any, new: Any, sender: int, receiver: int) -> list[str]:
    has, needs = old["ranks"][sender], new["ranks"][receiver]
    rows, cols = (sorted(set(has[axis]) & set(needs[axis])) for axis in ("rows", "cols"))
    return [f"{i},{j}" for j in cols for i in rows]


def check_route(explorer: Explorer, chosen: dict[str, str], chance: random.Random) -> None:
    old, new = layout_of(chosen, "from"), layout_of(chosen, "to")
    ranks = range(len(old["ranks"]))
    sent = [[0 for _ in ranks] for _ in ranks]
    for transfer in explorer.run_its_command()["transfers"]:
        sent[transfer["from"]][transfer["to"]] = transfer["elements"]
    received = transposed(sent)

    explorer.check_owners("before", old)
    explorer.check_owners("after", new)
    for name, expected in [
        ("traffic", sent),
        ("send-starts", starts(sent)),
        ("receive-starts", transposed(starts(received))),
    ]:
        assert explorer.cells(f"[data-name={name}]", "Number(c.textContent)") == expected, chosen

    assert explorer.keys_in("[data-name=old] .card") == local_keys(old)
    assert explorer.keys_in("[data-name=new] .card") == local_keys(new)
    routes = [(s, r) for s in ranks for r in ranks if sent[s][r]]
    by_receiver = sorted(routes, key=lambda route: route[1])
    for stage, order in [("send", routes), ("receive", by_receiver)]:
        blocks = explorer.keys_in(f"[data-name={stage}] .block")
        assert blocks == [shared(old, new, s, r) for s, r in order], chosen
    labels = [[r, sent[s][r], starts(sent)[s][r]] for s, r in routes]
    labels += [[s, sent[s][r], starts(received)[r][s]] for s, r in by_receiver]
    assert [numbers(text) for text in explorer.texts(".block .label")] == labels

    away = [sent[s][r] for s, r in routes if s != r]
    kept = sum(sent[rank][rank] for rank in ranks)
    assert numbers(explorer.text("status")) == [sum(away), len(away), kept]

    i, j = (chance.randrange(length) for length in old["size"])
    explorer.point_at(f"{i},{j}")
    start, block, end = map(numbers, explorer.texts(".readout p"))
    assert start == [i, j, *holders(old, i, j), *local_index(old, i, j)]
    assert end == [*holders(new, i, j), *local_index(new, i, j)]
    place, s, r, *arguments = block
    assert shared(old, new, s, r)[place] == f"{i},{j}"
    assert arguments == [sent[s][r], starts(sent)[s][r], starts(received)[r][s]]


def test_agrees_with_the_program(browser: Browser) -> None:
    explorer = Explorer(browser, "redistribution")
    explorer.choose("step", "2")
    chance = random.Random(2)
    pairs = explorer.offered("from")
    assert len(pairs) == 14
    for route in zip(pairs * 2, chance.sample(pairs * 2, 28), strict=True):
        chosen = {"from": explorer.choose("from", route[0]), "to": explorer.choose("to", route[1])}
        chosen |= explorer.choose_any(
            "grid order size from-align from-root to-align to-root", chance
        )
        check_route(explorer, chosen, chance)


def test_each_step_flies_the_elements_into_one_more_stage(browser: Browser) -> None:
    explorer = Explorer(browser, "redistribution")
    visible = "e.checkVisibility({visibilityProperty: true})"
    for stages in (2, 3, 4):
        explorer.each("[name=next]", "e.click()")
        assert sum(explorer.each(".chip", visible)) == stages * 7 * 5
        assert sum(explorer.each(".now .chip", "e.getAnimations().length")) == 7 * 5
