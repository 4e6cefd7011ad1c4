"""Every page of the site, opened from disk."""

import functools
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from browser import Browser
from selenium.webdriver.support.wait import WebDriverWait

# The text that is hardest to read against the colours behind it, by WCAG's measure.
LEAST_CONTRAST = Path(__file__).with_name("contrast.js").read_text(encoding="utf-8")
SAMPLES = ["index.html", "docs/explorers/index.html", "chapters/02-distributions/README.html"]


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str | None] = set()
        self.links: list[tuple[str, str]] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id":
                self.anchors.add(value)
            elif name in ("href", "src", "action") and value:
                self.links.append((tag, value))


def pages(site: Path) -> list[Path]:
    return sorted(site.rglob("*.html"))


def test_links_and_anchors_exist(site: Path) -> None:
    read = functools.cache(Page)
    broken = []
    for path in pages(site):
        for tag, link in set(read(path).links):
            url = urlsplit(urljoin(path.as_uri(), link))
            target, anchor = Path(unquote(url.path)), unquote(url.fragment)
            if url.scheme != "file":
                sound = tag == "a" or url.scheme == "data"  # Only a reader may go to another host.
            else:
                sound = target.is_file() and target.is_relative_to(site)
                sound = sound and (not anchor or anchor in read(target).anchors)
            if not sound:
                broken.append(f"{path.relative_to(site)}: {link}")
    assert len(pages(site)) > 1
    assert not broken, "\n".join(sorted(broken))


def test_every_page_is_quiet_and_fits_a_phone(browser: Browser, site: Path) -> None:
    browser.emulate(phone=True)
    faults = []
    for path in pages(site):
        page = path.relative_to(site).as_posix()
        browser.open(page)
        browser.evaluate("document.querySelectorAll('details').forEach(e => e.open = true)")
        faults += [f"{page}: {complaint}" for complaint in browser.complaints()]
        if pixels := browser.sideways_scroll():
            faults.append(f"{page}: scrolls sideways by {pixels} pixels")
    assert not faults, "\n".join(faults)


def test_search_finds_a_chapter(browser: Browser) -> None:
    browser.open("search.html?q=extent")
    found = "document.querySelector('#search-results a[href*=\"05-datatypes\"]')"
    WebDriverWait(browser.driver, 30, 0.1).until(lambda _: browser.evaluate(found))


@pytest.mark.parametrize(
    ("scheme", "media", "dark"),
    [("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)],
)
def test_text_is_legible(browser: Browser, scheme: str, media: str, dark: bool) -> None:
    browser.emulate(scheme=scheme, media=media)
    for page in SAMPLES:
        browser.open(page)
        seen = browser.driver.execute_script(LEAST_CONTRAST)
        assert (seen["paper"] < 0.5) == dark, page
        assert seen["contrast"] >= 4.5, f"{page}: {seen}"
        sidebar = browser.evaluate("document.querySelector('.sidebar-drawer').checkVisibility()")
        assert sidebar == (media == "screen")
