"""Opens sharkcheck's pages from files in headless Chromium or Firefox."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import marionette

# The pages are read in English, whatever the developer's own language.
os.environ["LANGUAGE"] = "en"

FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
    "--disable-smooth-scrolling",
]

# Reads a board from where its pieces are drawn and which way they point, as trace cells.
READ_BOARD = """
const cells = [...arguments[0].querySelectorAll('.cell')].map((c) => c.getBoundingClientRect());
const found = cells.map(() => '0:0');
for (const piece of arguments[0].querySelectorAll('.piece')) {
  const {a, b, e: x, f: y} = piece.querySelector('path').getScreenCTM();
  const cell = cells.findIndex((c) => c.left < x && x < c.right && c.top < y && y < c.bottom);
  const eighths = Math.round(Math.atan2(-b, a) / (Math.PI / 4));
  found[cell] = `${piece.textContent}:${(eighths + 8) % 8 + 1}`;
}
return found.join(' ');
"""


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    raise RuntimeError(f"{names[0]} is not on PATH; scripts/test installs it")


class PageTest(unittest.TestCase):
    """What is the same in both browsers."""

    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.browser = cls.start_browser(stack)
        cls.pages = 0

    def explain(self, board, *options, status=0):
        done = subprocess.run([os.environ["SHARKCHECK"], "explain", "-", *options], input=board,
                              capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def oracle(self, board, scores, steps=("bite", "swim")):
        """The cells of each step on the route that has these running scores."""
        states = []
        for line in self.explain(board, "--trace", "--steps").splitlines():
            step, number, cells = line.split(" ", 2)
            if step == "bite":
                on_route = int(number) in scores
            if on_route and step in steps:
                states.append(cells)
        return states

    def new_page(self):
        type(self).pages += 1
        return self.folder / f"page-{self.pages}.html"

    def open_game(self, board, *options, status=0, **screen):
        page = self.new_page()
        self.explain(board, *options, "--html", page, status=status)
        self.show(page, **screen)

    def open_made(self, *words, **screen):
        page = self.new_page()
        page.write_bytes(subprocess.check_output([os.environ["MAKE_PAGE"], *words]))
        self.show(page, **screen)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.wait_for(lambda: self.all(selector))[0]

    def wait_for(self, condition):
        return WebDriverWait(self.browser, 20, poll_frequency=0.05).until(lambda _: condition())

    def click(self, label):
        path = f"//*[self::button or self::summary or self::label][contains(., '{label}')]"
        self.browser.find_element(By.XPATH, path).click()

    def press(self, key):
        ActionChains(self.browser).send_keys(key).perform()

    def cells(self, selector=".replay .board"):
        return self.browser.execute_script(READ_BOARD, self.one(selector))

    def rectangle(self, selector):
        return self.browser.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.one(selector))

    def assert_in_view(self, selector, within=None):
        inner = self.rectangle(selector)
        outer = self.rectangle(within) if within else self.browser.execute_script(
            "return {left: 0, top: 0, right: innerWidth, bottom: innerHeight}")
        self.assertTrue(all(outer[low] - 1 <= inner[low] < inner[high] <= outer[high] + 1
                            for low, high in (("left", "right"), ("top", "bottom"))),
                        f"{selector} at {inner} is outside {outer}")

    def assert_no_sideways_scroll(self):
        overflow = self.browser.execute_script("""
            document.querySelectorAll('details').forEach((details) => details.open = true);
            const {scrollWidth, clientWidth} = document.documentElement;
            return scrollWidth - clientWidth;""")
        self.assertEqual(overflow, 0)


class ChromiumTest(PageTest):
    """Every test also fails if its page logs an error or a warning."""

    @classmethod
    def start_browser(cls, stack):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        return stack.enter_context(
            webdriver.Chrome(service=Service(program("chromedriver")), options=options))

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def show(self, page, width=1100, scheme="light", motion="reduce"):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "prefers-reduced-motion", "value": motion}]})
        self.browser.get(page.as_uri())


class FirefoxTest(PageTest):
    @classmethod
    def start_browser(cls, stack):
        profile = cls.folder / "profile"
        firefox = marionette.Firefox(program("firefox-esr", "firefox"), profile, stack)
        return webdriver.Remote(firefox, options=webdriver.FirefoxOptions())

    def show(self, page, width=1100):
        self.browser.set_window_size(max(width, 500), 900)  # A window cannot be narrower.
        self.browser.get(page.as_uri())
