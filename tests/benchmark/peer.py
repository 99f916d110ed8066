"""Real Phaser in Chromium, on the sample's own coins and background."""

import json
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from tests.phaser.browser import HERE as PHASER_FOLDER
from tests.samples import sample_root


def measure_peer(only):
    art = sample_root() / "art"
    with tempfile.TemporaryDirectory() as folder:
        background = Path(folder) / "background.png"
        Image.open(art / "felt_landscape.jpg").resize((1280, 720)).save(background)
        command = ["node", Path(__file__).with_name("peer.mjs"), "--coins", art / "coins.png"]
        command += ["--background", background, "--only", only]
        return json.loads(
            subprocess.run(command, cwd=PHASER_FOLDER, stdout=subprocess.PIPE, check=True).stdout
        )
