"""Small atlases, fonts and audio sprites, as other people's tools write them."""

import json
import wave

import numpy as np
from PIL import Image

SPRITE_RATE = 44_100
PHASER_SPRITE = {
    "resources": ["assets/audio/sfx.ac3", "assets/audio/sfx.wav"],
    "spritemap": {"click": {"start": 0, "end": 0.3}, "card flip": {"start": 1, "end": 1.25, "loop": True}},
}
HOWLER_SPRITE = {"src": "./sfx.wav?v=2", "sprite": {"click": [0, 300], "card flip": [1000, 250, True]}}


def atlas_of(path, names, side=64, **extras):
    """Magenta squares. `extras` go into each frame's entry."""
    Image.new("RGB", (side * len(names), side), "magenta").save(path.with_suffix(".png"))
    boxes = ({"x": side * at, "y": 0, "w": side, "h": side} for at in range(len(names)))
    frames = {name: {"frame": box, **extras} for name, box in zip(names, boxes, strict=True)}
    path.write_text(json.dumps({"frames": frames}))
    return path


def digits_font(path):
    """With a glyph whose id is no number."""
    Image.new("RGB", (20, 40), "magenta").save(path.with_suffix(".png"))
    chars = "".join(
        f'<char id="{code}" x="0" y="0" width="20" height="40" xadvance="24"/>'
        for code in (*range(48, 58), "star.png")
    )
    path.write_text(f'<font><info size="40"/><common lineHeight="40"/><chars>{chars}</chars></font>')
    return path


def audio_sprite(folder, description=PHASER_SPRITE):
    """A tone of 400 Hz for the first second, and one of 1000 Hz for the next."""
    seconds = np.arange(2 * SPRITE_RATE) / SPRITE_RATE
    tones = np.sin(2 * np.pi * np.where(seconds < 1, 400, 1000) * seconds)
    with wave.open(str(folder / "sfx.wav"), "wb") as sound:
        sound.setparams((1, 2, SPRITE_RATE, 0, "NONE", ""))
        sound.writeframes((16384 * tones).astype("<i2").tobytes())
    (folder / "sfx.json").write_text(json.dumps(description))
    return folder / "sfx.json"
