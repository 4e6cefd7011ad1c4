"""What the tests do with the browser, and with an explorer in it."""

import json
import random
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

from selenium.webdriver import ActionChains, Chrome
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

EXPLORERS = ["layout", "redistribution", "datatype", "slabs"]
PHONE_WIDTH = 360

# Two JavaScript functions: the values of a menu or a slider, and choosing one as a reader would.
OFFERED = """({options, min, max, step}) => options
    ? [...options].map(option => option.value)
    : Array.from({length: (max - min) / (step || 1) + 1}, (_, k) => `${+min + k * (step || 1)}`)"""
CHOOSE = """(control, value) => {
    control.value = value;
    control.dispatchEvent(new Event("input"));
    return control.value;
}"""


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], encoding="utf-8", timeout=60)


def numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"-?\d+", text)]


def holders(layout: Any, i: int, j: int) -> list[int]:
    """The ranks that have element (i,j), by the output of `cyclic layout`."""
    return [part["rank"] for part in layout["ranks"] if i in part["rows"] and j in part["cols"]]


def local_index(layout: Any, i: int, j: int) -> list[int]:
    part = layout["ranks"][holders(layout, i, j)[0]]
    return [part["rows"].index(i), part["cols"].index(j)]


def local_keys(layout: Any) -> list[list[str]]:
    """Each rank's elements, row by row."""
    return [[f"{i},{j}" for i in part["rows"] for j in part["cols"]] for part in layout["ranks"]]


class Browser:
    def __init__(self, driver: Chrome, site: Path) -> None:
        self.driver = driver
        self.site = site

    def open(self, page: str) -> None:
        self.driver.get(f"{self.site.as_uri()}/{page}")

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.driver.execute_script(f"return {expression}", *arguments)

    def send(self, command: str, **parameters: object) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def emulate(self, *, phone: bool = False, scheme: str = "light", media: str = "screen") -> None:
        width, height = (PHONE_WIDTH, 740) if phone else (1400, 1000)
        # A mobile viewport would widen to fit whatever sticks out, and so hide it.
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.send("Emulation.setTouchEmulationEnabled", enabled=phone)
        self.send("Emulation.setScrollbarsHidden", hidden=phone)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("Emulation.setEmulatedMedia", media=media, features=features)

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def sideways_scroll(self) -> int:
        root = "document.documentElement"
        return int(self.evaluate(f"{root}.scrollWidth - {root}.clientWidth"))

    def log(self, kind: str) -> Any:
        return self.driver.get_log(kind)  # type: ignore[no-untyped-call]

    def complaints(self) -> list[str]:
        """Errors on the console, and requests for anything outside the site, since the last call."""
        console = self.log("browser")
        found = [entry["message"] for entry in console if entry["level"] == "SEVERE"]
        for entry in self.log("performance"):
            event = json.loads(entry["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                url = event["params"]["request"]["url"]
                if not url.startswith((f"{self.site.as_uri()}/", "data:")):
                    found.append(f"request for {url}")
        return found


class Explorer:
    """One explorer of the page that has all four, known only by what a reader sees of it."""

    def __init__(self, browser: Browser, name: str) -> None:
        browser.open("docs/explorers/index.html")
        self.browser = browser
        self.root = browser.driver.find_element(By.CSS_SELECTOR, f"[data-explorer={name}]")

    def find(self, selector: str) -> WebElement:
        return self.root.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector: str, expression: str, *arguments: object) -> list[Any]:
        """The value of a JavaScript expression in `e`, for each element that matches."""
        script = f"[...arguments[0].querySelectorAll(arguments[1])].map(e => {expression})"
        return list(self.browser.evaluate(script, self.root, selector, *arguments))

    def texts(self, selector: str) -> list[str]:
        return self.each(selector, "e.textContent")

    def text(self, name: str) -> str:
        (text,) = self.texts(f"[data-name={name}]")
        return text

    def cells(self, table: str, expression: str = "c.textContent") -> list[list[Any]]:
        return self.each(
            f"{table} tbody tr", f"[...e.querySelectorAll('td')].map(c => {expression})"
        )

    def keys_in(self, selector: str) -> list[list[str]]:
        """For each element that matches, what can be pointed at in it."""
        return self.each(selector, "[...e.querySelectorAll('[data-key]')].map(c => c.dataset.key)")

    def check_owners(self, table: str, layout: Any) -> None:
        def label(ranks: list[int]) -> str:
            return "all" if 1 < len(ranks) == len(layout["ranks"]) else "".join(map(str, ranks))

        rows, cols = layout["size"]
        expected = [[label(holders(layout, i, j)) for j in range(cols)] for i in range(rows)]
        assert self.cells(f"[data-name={table}]") == expected

    def offered(self, name: str) -> list[str]:
        (values,) = self.each(f"[name={name}]", f"({OFFERED})(e)")
        return list(values)

    def choose(self, name: str, value: str) -> str:
        assert self.each(f"[name={name}]", f"({CHOOSE})(e, arguments[2])", value) == [value]
        return value

    def choose_any(self, names: str, chance: random.Random) -> dict[str, str]:
        """Sets each of these controls in turn to one of the values that it then offers."""
        script = f"""arguments[1].map(([name, luck]) => {{
            const control = arguments[0].querySelector(`[name=${{name}}]`);
            const values = ({OFFERED})(control);
            return [name, ({CHOOSE})(control, values[luck % values.length])];
        }})"""
        draws = [(name, chance.randrange(1 << 30)) for name in names.split()]
        return dict(self.browser.evaluate(script, self.root, draws))

    def run_its_command(self) -> Any:
        """What the command under the explorer prints as JSON."""
        return json.loads(output_of(*shlex.split(self.text("command")), "--format", "json"))

    def check_formulas(self) -> int:
        """Works out each equation on show, and returns how many there are."""
        signs = str.maketrans({"⌊": "(", "⌋": ")", "/": "//", "·": "*", "−": "-", "=": "=="})
        equations = [text for text in self.texts(".formula") if "=" in text]
        for text in equations:
            python = text.translate(signs).replace("mod", "%")
            assert re.fullmatch(r"[-+*/%()= \d]+", python) and eval(python), text
        return len(equations)

    def point_at(self, key: str) -> None:
        self.each(f"[role=gridcell][data-key='{key}']", "e.click()")
