"""A pack's example game, served by its own script with the tests' packages, and open in Chromium."""

import json
import re
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from PIL import Image

from tests.phaser import browser

_OPEN = """async (page, url) => {
  await page.goto('about:blank');
  await page.goto(url);
  await page.waitForFunction(() => window.show || document.getElementById('error').textContent);
  return page.textContent('#error');
}"""


class ExampleGame:
    def __init__(self, url, remote):
        self.url, self._remote = url, remote

    def do(self, script, given=None):
        """Call an async JavaScript function with Playwright's page. An error in the page fails the test."""
        print(json.dumps([script, given]), file=self._remote.stdin, flush=True)
        answer = json.loads(self._remote.stdout.readline())
        assert not answer["errors"], "\n".join(answer["errors"])
        return answer["result"]

    def ask(self, script, given=None):
        """Call a JavaScript function inside the page."""
        return self.do(f"(page, given) => page.evaluate({script}, given)", given)

    def open(self, engine, clip=""):
        assert self.do(_OPEN, f"{self.url}?{engine}#{clip}") == ""

    def stage(self):
        """The engine's canvas, as the screen shows it."""
        shot = self.do("async (page) => (await page.locator('canvas').screenshot()).toString('base64')")
        return np.asarray(Image.open(BytesIO(b64decode(shot))).convert("RGB")).astype(int)

    def paste_link(self, line, state="live"):
        self.do("(page, line) => page.fill('#link', line)", line)
        self.wait_for_link(state)

    def wait_for_link(self, state):
        self.do("async (page, state) => void await page.waitForSelector(`[data-state=${state}]`)", state)


@contextmanager
def example_game(pack):
    node, chromium = browser.programs("esbuild", "phaser", "phaser4", "pixi.js")
    if not (packages := pack / "examples/node_modules").exists():
        packages.symlink_to(browser.HERE / "node_modules")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        subprocess.Popen([node, "serve.js"], cwd=pack / "examples", **pipes) as server,
        subprocess.Popen([node, browser.HERE / "remote.mjs", chromium], **pipes) as remote,
    ):
        try:
            yield ExampleGame(re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0], remote)
        finally:
            server.terminate()
