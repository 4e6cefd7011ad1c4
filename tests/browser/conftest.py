"""One Chromium for all tests. CYCLIC_SITE names the folder of the built site."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from browser import Browser
from selenium.webdriver import Chrome, ChromeOptions
from selenium.webdriver.chrome.service import Service

QUIET = ["background-networking", "component-update", "gpu", "quic", "sync"]


@pytest.fixture(scope="session")
def site() -> Path:
    return Path(os.environ["CYCLIC_SITE"]).resolve()


@pytest.fixture(scope="session")
def chromium() -> Iterator[Chrome]:
    options = ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    # No name resolves, so a page that asks another host for something is caught, and gets nothing.
    for flag in ["--headless", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(flag)
    for feature in QUIET:
        options.add_argument(f"--disable-{feature}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def browser(chromium: Chrome, site: Path) -> Iterator[Browser]:
    """A wide, light window. Any test fails if its pages log an error or ask another host."""
    browser = Browser(chromium, site)
    browser.emulate()
    yield browser
    assert browser.complaints() == []
