"""The Trace Center's recipes for test videos, made into frames as their README describes."""

import csv
import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from tests.outside import shared

_PADDING = 10
_STANDARDS = {"30fps": ("wcag", "broadcast"), "broadcast": ("broadcast",), "wcagc": ("wcag",)}


class Recipe(NamedTuple):
    path: Path
    standard: str
    fails: bool
    kinds: set | None
    """Those that fail, where the set says."""

    @property
    def name(self):
        return f"{self.path.parent.name}/{self.path.stem}"


def recipes():
    """The verdicts are those of each set's table. The ones inside the recipes are often not filled in."""
    found = []
    for table in sorted(shared("flashes/video_creation").glob("*/*.csv")):
        for row in csv.DictReader(table.read_text("utf-8-sig").splitlines()):
            # The combined set's two `pass_` columns are TRUE where it fails, so its `dimension` is read.
            why = row["dimension"].lower()
            kinds = {"fail_both": {"luminance", "red"}, "fail_red": {"red"}, "fail_luminance": {"luminance"}}
            for standard in _STANDARDS[table.stem.split("_")[0]]:
                path = table.with_name(f"{row['filename']}.json")
                found.append(Recipe(path, standard, why.startswith("fail"), kinds.get(why)))
    return found


@lru_cache(4)
def mask_of(path):
    return np.asarray(Image.open(path).convert("RGBA"))[..., 3] > 0


def layers_of(recipe):
    for layer in json.loads(recipe.path.read_text())["pattern"]:
        rows = csv.DictReader(
            (recipe.path.parent / layer["temporal_color"]).read_text("utf-8-sig").splitlines()
        )
        colours = [tuple(int(row[channel]) for channel in "rgba") for row in rows]
        yield mask_of((recipe.path.parent / layer["spatial"]).resolve()), colours


def pictures_of(recipe):
    """BGRA, at 30 frames a second."""
    ground = [int(each) for each in json.loads(recipe.path.read_text())["bgcolor"].strip("()").split(",")]
    layers, made = list(layers_of(recipe)), {}
    for index in range(-_PADDING, max(len(colours) for _, colours in layers)):
        shown = tuple(colours[min(max(index, 0), len(colours) - 1)] for _, colours in layers)
        if shown not in made:
            words = np.full(layers[0][0].shape, _word(*ground), np.uint32)
            for (mask, _), colour in zip(layers, shown, strict=True):
                if colour[3]:
                    words[mask] = _word(*colour)
            made[shown] = words[..., None].view(np.uint8)
        yield made[shown]


def _word(red, green, blue, _alpha):
    return 255 << 24 | red << 16 | green << 8 | blue
