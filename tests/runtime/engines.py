"""The runtime in real engines in Chromium, with packs served from 127.0.0.1."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.phaser import browser

PAGES = Path(__file__).parent / "pages"
# `page` is a module in `pages`, `name` the npm package, and the rest is for that module's `boot`.
ENGINES = {
    "phaser3": {"page": "phaser.js", "name": "phaser"},
    "phaser4": {"page": "phaser.js", "name": "phaser4"},
    "pixi": {"page": "pixi.js", "name": "pixi.js"},
}

PLUGINS = {
    ("phaser3", "4.1"): {"isGlobal": True, "plugin": "spine-phaser3-41/dist/iife/spine-phaser.js"},
    ("phaser3", "4.2"): {"isGlobal": True, "plugin": "spine-phaser3-42/dist/iife/spine-phaser-v3.js"},
    ("phaser4", "4.3"): {"isGlobal": True, "plugin": "spine-phaser4-43/dist/iife/spine-phaser-v4.js"},
    ("pixi", "4.2"): {"plugin": "spine-pixi-42/dist/esm/spine-pixi-v8.mjs"},
    ("pixi", "4.3"): {"plugin": "spine-pixi-43/dist/esm/spine-pixi-v8.mjs"},
}
"""Options for an engine that has Spine's plug-in of that version."""


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextmanager
def serving(site):
    """The address of a folder, which gains `pages` and `node_modules`."""
    for folder in (PAGES, browser.HERE / "node_modules"):
        if not (site / folder.name).is_symlink():
            (site / folder.name).symlink_to(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def run_in_engine(engine, site, calls, **options):
    """Each call is a JavaScript function, perhaps async, and its input. All share one page and one game.

    pages/page.js has the globals that they can use. `site` is the folder that holds the packs.
    """
    with serving(site) as address:
        job = {"url": f"{address}/pages/index.html", "engine": ENGINES[engine] | options, "calls": [*calls]}
        return browser.run_in_chromium("runtime.mjs", job, ENGINES[engine]["name"], timeout_s=900)
