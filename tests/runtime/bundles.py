"""A module and its imports as one minified file."""

import subprocess

from tests.phaser import browser


def bundle(entry, *left_out):
    browser.require_node("esbuild")
    command = [browser.HERE / "node_modules/.bin/esbuild", entry, "--bundle", "--minify", "--format=esm"]
    done = subprocess.run([*command, *(f"--external:{name}" for name in left_out)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
