"""Real Phaser in real Chromium. Run `npm install` in this folder first, or its tests are skipped."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TRACES = sorted((HERE / "traces").glob("*.json"))
# The npm packages of Phaser 3.90 and Phaser 4.
PACKAGES = ("phaser", "phaser4")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def run_in_phaser(script, inputs, *, package="phaser", renderer="CANVAS", size=(64, 64), timeout_s=600):
    """Call the JavaScript function `script`, which may be async, on each input; return its results.

    All calls share one page and game. page.js has the globals that they can use.
    """
    game = {"renderer": renderer, "width": size[0], "height": size[1]}
    job = {"package": package, "game": game, "script": script, "inputs": list(inputs)}
    return run_in_chromium("drive.mjs", job, package, timeout_s=timeout_s)


def _lacking(what):
    """CI must never pass for want of a tool."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def require_node(*packages):
    node = shutil.which("node") or _lacking("Node.js on the PATH")
    if not all((HERE / "node_modules" / name).is_dir() for name in packages):
        _lacking("`npm install` in tests/phaser")
    return node


def programs(*packages):
    """Node.js and Chromium."""
    chromium = next(filter(None, map(shutil.which, _BROWSERS)), None) or _lacking("Chromium on the PATH")
    return require_node(*packages, "playwright-core"), chromium


def run_in_chromium(driver, job, *packages, timeout_s=120):
    """Run a Node.js script of this folder, which reads its job as JSON and answers in JSON."""
    node, chromium = programs(*packages)
    done = subprocess.run(
        [node, HERE / driver],
        input=json.dumps(job | {"chromium": chromium}),
        capture_output=True,
        encoding="utf-8",
        timeout=timeout_s,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def record(cases, package="phaser"):
    """Phaser's `alive` and `samples` for each case, which is in the form of traces/README.md."""
    return run_in_phaser("runCase", cases, package=package)
