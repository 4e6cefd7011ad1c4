"""The layout explorer against `cyclic layout`."""

import random
import re

from browser import Browser, Explorer, holders, local_index, local_keys, numbers, output_of


def test_agrees_with_the_program(browser: Browser) -> None:
    explorer = Explorer(browser, "layout")
    chance = random.Random(1)
    pairs = explorer.offered("pair")
    assert len(pairs) == 14
    idle_ranks = 0
    for pair in pairs * 3:
        explorer.choose("pair", pair)
        chosen = explorer.choose_any(
            "grid order rows cols row-rule col-rule row-align col-align root", chance
        )
        layout = explorer.run_its_command()
        assert [layout[key] for key in ("dist", "order", "root")] == [
            pair,
            chosen["order"],
            int(chosen["root"]),
        ]
        assert layout["grid"] == numbers(chosen["grid"])
        for key, names in [
            ("size", "rows cols"),
            ("align", "row-align col-align"),
            ("block", "row-rule col-rule"),
        ]:
            assert list(map(str, layout[key])) == [chosen[name] for name in names.split()]

        explorer.check_owners("owners", layout)
        assert explorer.keys_in(".card") == local_keys(layout), chosen
        idle_ranks += local_keys(layout).count([])

        i, j = (chance.randrange(length) for length in layout["size"])
        explorer.point_at(f"{i},{j}")
        owners = holders(layout, i, j)
        assert numbers(explorer.text("answer")) == [i, j, *owners, *local_index(layout, i, j)]
        assert explorer.each(".card:has(.pointed)", "Number(e.dataset.rank)") == owners
        assert explorer.check_formulas() > 0
    assert idle_ranks > 0


def test_shows_the_working_of_chapter_3(browser: Browser) -> None:
    explorer = Explorer(browser, "layout")
    for name, value in [("cols", "8"), ("row-align", "1"), ("col-align", "2")]:
        explorer.choose(name, value)
    explorer.point_at("4,5")
    assert explorer.text("answer") == "Element (4,5) is on rank 3 at local index (2,1)."
    assert explorer.texts(".formula")[:2] == ["(4 + 1) mod 2 = 1", "(5 + 2) mod 3 = 1"]


def test_ranks_have_the_colours_of_the_figures(browser: Browser) -> None:
    explorer = Explorer(browser, "layout")
    explorer.choose("grid", "2x4")
    svg = output_of("cyclic", "layout", "--grid=2x4", "--dist=MC,MR", "--size=2x4", "--format=svg")
    cells = re.findall(r'fill="#(\w{6})"[^>]*/>\s*<text[^>]*>(\d)<', svg)
    drawn = {rank: colour for colour, rank in cells}
    shown = explorer.each(
        "[data-name=grid] [data-rank]", "[e.textContent, getComputedStyle(e).backgroundImage]"
    )
    assert len(shown) == 8
    for rank, background in shown:
        assert "rgb({}, {}, {})".format(*bytes.fromhex(drawn[rank])) in background
