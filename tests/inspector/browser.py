"""A real daemon, and headless Chromium to look at its inspector."""

import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.chrome.service import Service

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from launching import BIN, PATIENCE, await_ready, require, spawn_daemon
from launching import ROOT as ROOT
from launching import eventually as eventually

LAPTOP, PHONE = (1366, 768), (375, 740)
# The first takes less CPU than a whole browser. Started by its script, it would never end.
BROWSERS = ("/usr/lib/chromium/chromium-headless-shell", "chromium", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Daemon:
    def __init__(self, token=None, flags=(), faulty=False):
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.token = token
        self.flags, self.faulty = flags, faulty
        self.port = 0
        self.start()

    def start(self):
        flags = ["--listen", f"unix:{self.folder}/socket", "--http", f"127.0.0.1:{self.port}"]
        if self.token:
            (self.folder / "token").write_text(self.token)
            flags += ["--token-file", self.folder / "token"]
        self.process = spawn_daemon(self.folder, *flags, *self.flags, faulty=self.faulty)
        log = await_ready(self.process, self.folder)
        self.port = int(re.search(r"HTTP on \S+:(\d+)", log)[1])

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0, (self.folder / "log").read_text()

    def close(self):
        self.stop()
        self.scratch.cleanup()

    def hearsay(self, *words):
        command = [BIN / "hearsay", "--connect", f"unix:{self.folder}/socket", *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def load(self, world, rows):
        """Imports many writes at once."""
        path = self.folder / "rows.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        self.hearsay("--world", world, "import", path)

    def fetch(self, verb, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}".encode()} if self.token else {}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)
        try:
            connection.request(verb, path, body, headers)
            reply = connection.getresponse()
            return reply, reply.read()
        finally:
            connection.close()

    def call(self, method, **args):
        reply, body = self.fetch("POST", f"/v1/{method}", json.dumps(args))
        assert reply.status == 200, body
        return json.loads(body)


def find_chromium():
    """Gives the driver and the browser. A snap's driver can start only its own, which it finds."""
    if driver := shutil.which("chromium.chromedriver"):
        return driver, None
    programs = map(shutil.which, BROWSERS)
    program = require(next(filter(None, programs), None), "Chromium is not installed")
    return require(shutil.which("chromedriver"), "chromedriver is not installed"), program


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        driver, program = find_chromium()
        if program:
            options.binary_location = program
        for flag in ["--headless", "--disable-gpu", "--disable-dev-shm-usage", *OFFLINE]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        options.ignore_local_proxy_environment_variables()
        self.driver = webdriver.Chrome(service=Service(driver), options=options)
        self.resize(*LAPTOP)
        self.run = self.driver.execute_script

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def prefer(self, theme):
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def settle(self):
        """Waits for a change of address to take hold, and then until nothing is being fetched."""
        self.driver.execute_async_script("""
            const has = (selector) => document.querySelector(selector);
            const check = () => has("[aria-busy=true]") && !has("dialog[open]")
                ? setTimeout(check, 5) : arguments[0]();
            requestAnimationFrame(() => setTimeout(check));""")

    def open(self, daemon, view="", **params):
        self.driver.get(f"http://127.0.0.1:{daemon.port}/#{view}?{urlencode(params)}")
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def back(self):
        self.driver.back()
        self.settle()

    def share(self):
        """Comes to the address from elsewhere, as whoever is sent it would."""
        address = self.driver.current_url
        self.run("location.hash = 'health'")
        self.settle()
        self.driver.get(address)
        self.settle()

    def texts(self, selector):
        """The words in each element that matches, with single spaces."""
        script = """return [...document.querySelectorAll(arguments[0])].map((element) =>
            (element.innerText ?? element.textContent).replace(/\\s+/g, " ").trim())"""
        return self.run(script, selector)

    def text(self, selector="main"):
        [text] = self.texts(selector)
        return text

    def attributes(self, selector, *names):
        script = """return [...document.querySelectorAll(arguments[0])].map((element) =>
            arguments[1].map((name) => element.getAttribute(name)))"""
        rows = self.run(script, selector, names)
        return [row[0] if len(names) == 1 else tuple(row) for row in rows]

    def click(self, selector, words=""):
        """Clicks the first match that holds those words."""
        script = """const found = [...document.querySelectorAll(arguments[0])].find((element) =>
            element.textContent.includes(arguments[1]));
            found?.scrollIntoView({block: "nearest"});
            return found"""
        element = self.run(script, selector, words)
        assert element, f"no {selector} with {words!r} in: {self.text()}"
        element.click()
        self.settle()

    def click_at(self, x, y):
        for action in "mousePressed", "mouseReleased":
            event = {"type": action, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)
        self.settle()

    def box(self, selector):
        return self.run(
            "return document.querySelector(arguments[0]).getBoundingClientRect()", selector
        )

    def type(self, selector, text, submits=True):
        """Replaces a box's text, all at once, which costs far less than key by key."""
        self.run(
            "const box = document.querySelector(arguments[0]); box.focus(); box.select()", selector
        )
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})
        self.press(Keys.ENTER) if submits else self.settle()

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)
        self.settle()

    def errors(self):
        """What the page has logged since the last look, apart from calls that were refused."""
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if "/v1/" not in entry["message"].split()[0]]
