"""The explorers by keyboard, mouse and touch, to a screen reader, on a phone and on paper."""

import random

import pytest
from browser import EXPLORERS, Browser, Explorer
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

FOCUSED = "document.activeElement.name ?? document.activeElement.dataset.key"


def tab_to(browser: Browser, wanted: str) -> None:
    for _ in range(15):
        browser.press(Keys.TAB)
        if browser.evaluate("document.activeElement.matches(arguments[0])", wanted):
            return
    pytest.fail(f"Tab does not reach {wanted}")


@pytest.mark.parametrize("name", EXPLORERS)
def test_keyboard(browser: Browser, name: str) -> None:
    explorer = Explorer(browser, name)
    before = explorer.texts(".view")
    explorer.each("label:first-child select", "e.focus()")
    menu = browser.evaluate(FOCUSED)
    browser.press(Keys.ARROW_DOWN if name == "slabs" else Keys.ARROW_UP)
    assert explorer.texts(".view") != before
    assert browser.evaluate(FOCUSED) == menu

    tab_to(browser, "[role=gridcell]")
    cell, answer = browser.evaluate(FOCUSED), explorer.text("answer")
    browser.press(Keys.ARROW_UP)
    assert browser.evaluate("document.activeElement.matches('.pointed')")
    assert explorer.text("answer") != answer
    browser.press(Keys.ARROW_DOWN)
    assert (browser.evaluate(FOCUSED), explorer.text("answer")) == (cell, answer)
    browser.press(Keys.TAB)
    assert browser.evaluate("!document.activeElement.matches('[tabindex=\"-1\"]')")


def test_stepping_by_keyboard_and_by_playing(browser: Browser) -> None:
    explorer = Explorer(browser, "slabs")
    explorer.choose("thickness", "8")
    explorer.each("[name=pair]", "e.focus()")
    tab_to(browser, "[name=next]")
    browser.press(Keys.ENTER, Keys.SPACE, Keys.ENTER)
    assert explorer.text("status").startswith("Slab 0: multiply")
    assert browser.evaluate(FOCUSED) == "next"

    explorer.choose("step", "0")
    browser.press(Keys.TAB, Keys.ENTER)
    assert explorer.texts("[name=play]") == ["Pause"]
    WebDriverWait(browser.driver, 30, 0.1).until(
        lambda _: explorer.texts("[name=play]") == ["Play"]
    )
    assert explorer.text("status").startswith("Slab 0: multiply")


def test_hovering_is_for_the_moment_and_a_tap_stays(browser: Browser) -> None:
    explorer = Explorer(browser, "layout")
    chosen, cell = explorer.text("answer"), explorer.find("[data-key='1,2']")
    scroll = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    browser.evaluate(scroll, cell)
    ActionChains(browser.driver, duration=0).move_to_element(cell).perform()
    assert explorer.text("answer").startswith("Element (1,2)")
    ActionChains(browser.driver, duration=0).move_to_element(explorer.find("select")).perform()
    assert explorer.text("answer") == chosen

    browser.emulate(phone=True)
    browser.evaluate(scroll, cell)
    box = browser.evaluate("arguments[0].getBoundingClientRect()", cell)
    assert min(box["width"], box["height"]) >= 24
    finger = {"x": box["x"] + 12, "y": box["y"] + 12}
    browser.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
    browser.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    WebDriverWait(browser.driver, 30, 0.1).until(lambda _: browser.evaluate(FOCUSED) == "1,2")
    assert explorer.text("answer").startswith("Element (1,2)")


def test_a_screen_reader_has_a_name_for_every_control(browser: Browser) -> None:
    Explorer(browser, "layout")
    names: dict[str, list[str]] = {role: [] for role in ("combobox", "slider", "grid", "gridcell")}
    for node in browser.send("Accessibility.getFullAXTree")["nodes"]:
        if not node["ignored"] and node["role"]["value"] in names:
            names[node["role"]["value"]].append(node["name"]["value"])
    for role, found in names.items():
        assert found and all(found), f"{role}: {found}"
    assert "element 6, 4: rank 2" in names["gridcell"]


@pytest.mark.parametrize("phone", [True, False])
def test_no_choice_makes_an_explorer_stick_out(browser: Browser, phone: bool) -> None:
    browser.emulate(phone=phone)
    chance = random.Random(4)
    for name in EXPLORERS:
        explorer = Explorer(browser, name)
        controls = " ".join(explorer.each("select, input", "e.name"))
        for _ in range(5):
            chosen = explorer.choose_any(controls, chance)
            assert explorer.each(".view", "e.scrollWidth - e.clientWidth") == [0], chosen


def test_paper_gets_every_stage_and_no_buttons(browser: Browser) -> None:
    browser.emulate(media="print")
    explorer = Explorer(browser, "redistribution")
    visible = "e.checkVisibility({visibilityProperty: true})"
    assert all(explorer.each(".chip, select", visible))
    assert not any(explorer.each("button", visible))
    assert set(explorer.each(".chip", "getComputedStyle(e).printColorAdjust")) == {"exact"}
