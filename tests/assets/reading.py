"""The committed pictures and sounds of a sample game, as arrays."""

import json
import wave

import numpy as np
from PIL import Image

from studio.project.templates import sample_file


def pixels(name, game="cards"):
    with Image.open(sample_file(game, f"art/{name}")) as image:
        return np.asarray(image.convert("RGBA"), int)


def frames(name, game="cards"):
    atlas = json.loads(sample_file(game, f"art/{name}.json").read_text())
    page = pixels(atlas["meta"]["image"], game)
    boxes = {key: entry["frame"] for key, entry in atlas["frames"].items()}
    return {key: page[b["y"] : b["y"] + b["h"], b["x"] : b["x"] + b["w"]] for key, b in boxes.items()}


def assert_whole(picture, size):
    """It has the size, shows something, and is not cut off by its own border."""
    alpha = picture[..., 3]
    assert alpha.shape[::-1] == size
    assert alpha.max() > 100
    assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) <= 16


def samples(name, game="cards"):
    with wave.open(str(sample_file(game, f"sounds/{name}.wav"))) as file:
        assert (file.getframerate(), file.getsampwidth()) == (48_000, 2)
        data = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return data.reshape(-1, file.getnchannels()) / 32768
