"""What the inspector's tests share: one browser and one daemon, so that the page is loaded once."""

import atexit
import functools
import unittest
from itertools import pairwise

from browser import Browser, Daemon

DAY = 86400
HOUR = 3600

# Anything that scrolls sideways, is cut off with no way to read the rest, or is a name on a name.
FIND_FLAWS = """
    const flaws = [];
    const main = document.querySelector("main");
    if (main.scrollWidth > main.clientWidth || document.body.scrollWidth > innerWidth)
        flaws.push("the view scrolls sideways");
    for (const element of main.querySelectorAll(":not(svg, svg *, input, pre, .graph)")) {
        const isCut = getComputedStyle(element).overflowX === "hidden"
            && element.scrollWidth > element.clientWidth;
        const canHover = innerWidth > 760 && element.closest("[title]");
        if (isCut && !canHover) flaws.push(`cut off: ${element.textContent}`);
    }
    const names = [...main.querySelectorAll(".names text")].map((text) => {
        const [x, y] = [text.x, text.y].map((length) => length.baseVal[0].value);
        return { name: text.textContent, x, y, end: x + text.getComputedTextLength() };
    });
    const width = main.querySelector(".graph svg")?.width.baseVal.value;
    names.forEach((a, i) => {
        if (a.x < 0 || a.end > width + 1 || a.y < 10) flaws.push(`outside: ${a.name}`);
        for (const b of names.slice(0, i)) {
            if (a.x < b.end && b.x < a.end && Math.abs(a.y - b.y) < 11)
                flaws.push(`${a.name} covers ${b.name}`);
        }
    });
    return flaws;"""


@functools.cache
def shared_browser():
    browser = Browser()
    atexit.register(browser.close)
    return browser


@functools.cache
def shared_daemon():
    daemon = Daemon()
    atexit.register(daemon.close)
    return daemon


class InspectorTest(unittest.TestCase):
    """Each test has a world of its own, unless its class names one."""

    own_daemon = None  # the arguments of one, for a class that cannot share
    world = None

    @classmethod
    def setUpClass(cls):
        cls.page = shared_browser()
        cls.daemon = shared_daemon() if cls.own_daemon is None else Daemon(**cls.own_daemon)
        if cls.own_daemon is not None:
            cls.addClassCleanup(cls.daemon.close)

    def setUp(self):
        self.world = self.world or self.id().rsplit(".", 1)[1]
        self.t = 0

    def tearDown(self):
        self.assertEqual(self.page.errors(), [])

    def call(self, method, **args):
        return self.daemon.call(method, world=self.world, **args)

    def load(self, rows):
        self.daemon.load(self.world, rows)

    def pass_on(self, chain, **what):
        """Each tells the next, an hour apart."""
        for teller, hearer in pairwise(chain.split()):
            self.t += HOUR
            self.call("tell", npc=teller, to=hearer, t=self.t, **what)

    def open(self, view, **params):
        self.page.open(self.daemon, view, **{"world": self.world, **params})

    def assert_tidy(self):
        self.assertEqual(self.page.run(FIND_FLAWS), [])

    def path(self):
        return self.page.texts(".path li")

    def links(self, kind=""):
        """A rumour's links, as (teller, hearer)."""
        selector = f".graph .link{kind}:not(.later)"
        return sorted(self.page.attributes(selector, "data-from", "data-to"))

    def people(self, kind=""):
        return sorted(self.page.attributes(f".graph .stop{kind}:not(.later)", "data-npc"))
