"""Seeded clips for the slot template, which mix all that a host has to draw."""

import json
import random

from PIL import Image

from studio.project.assets import Asset
from tests.clip_making import keys
from tests.outline_fonts import TTF

PICTURES = [
    {"asset": "logo"},
    {"asset": "popup_plate"},
    {"asset": "symbols"},
    {"asset": "panel", "border": 24},
    {"asset": "coins", "frames": ["0", "2", "4", "6"], "rate": 5},
    {"asset": "symbols", "blur": 0.2},
    {"asset": "lopsided"},
    {"asset": "lopsided", "border": 30},
]
EASES = ("Linear", "Sine.easeInOut", "Back.easeOut", "Quad.easeIn", "Bounce.easeOut")
MOVES = {
    **{"x": (-200, 200), "y": (-150, 150), "angle": (-120, 120), "alpha": (0.4, 1)},
    **{"scale": (0.6, 1.6), "scale_x": (0.5, 1.5), "scale_y": (0.5, 1.5)},
}
CHANGES = {"config.speed": (0.3, 1.5), "config.scale": (0.5, 2), "config.gravityX": (-400, 400)}
MS = 1500


def write_odd_art(root):
    """The assets that the template has none like: an outline font, and a trimmed frame with a pivot."""
    (root / "art/outline.ttf").write_bytes(TTF)
    ramp = Image.linear_gradient("L").resize((90, 61))
    Image.merge("RGB", (ramp, ramp.rotate(90), ramp.rotate(180))).save(root / "art/lopsided.png")
    frame = {"filename": "one", "frame": {"x": 0, "y": 0, "w": 90, "h": 61}, "trimmed": True}
    frame |= {"spriteSourceSize": {"x": 25, "y": 5, "w": 90, "h": 61}, "sourceSize": {"w": 120, "h": 100}}
    atlas = {"frames": [frame | {"pivot": {"x": 0.2, "y": 0.9}}], "meta": {"image": "lopsided.png"}}
    (root / "art/lopsided.json").write_text(json.dumps(atlas))
    return {
        ("assets", "assets", "outline_font"): Asset(kind="font", file="art/outline.ttf"),
        ("assets", "assets", "lopsided"): Asset(kind="picture", file="art/lopsided.json"),
    }


def _colour(chance):
    return "#" + bytes(chance.randint(70, 255) for _ in "rgb").hex()


def _size(chance):
    return {"width": chance.randint(120, 420), "height": chance.randint(120, 360)}


def _content(chance, kind, presets):
    match kind:
        case "picture":
            fit = chance.choice(["contain", "cover", "stretch"])
            return {"picture": chance.choice(PICTURES) | _size(chance) | {"fit": fit}}
        case "solid":
            return {"solid": _size(chance) | {"color": _colour(chance), "radius": chance.choice([0, 30])}}
        case "text":
            text = {"words": chance.choice(["WIN {amount}", "AVATAR 17", "FREE SPINS"])}
            text |= {"size": chance.randint(30, 110), "color": _colour(chance), "bold": chance.random() < 0.5}
            text |= {
                "font": chance.choice(["", "display_font", "outline_font"]),
                "max_width": chance.choice([0, 300]),
            }
            return {"text": text | ({"backing": {}} if chance.random() < 0.3 else {})}
        case "emitter":
            return {"emitter": {"preset": chance.choice(presets)}}
    return {}


def random_clip(seed, presets):
    chance, layers, tracks = random.Random(seed), {}, {}
    kinds = [
        "solid",
        "group",
        *chance.choices(["picture", "picture", "text", "solid", "group", "emitter"], k=5),
    ]
    for number, kind in enumerate(kinds):
        name, layer = f"{kind}{number}", _content(chance, kind, presets)
        layer |= {key: chance.uniform(*MOVES[key]) for key in chance.sample(list(MOVES), 3)}
        mask = _size(chance) | {"x": chance.randint(-60, 60), "y": chance.randint(-60, 60)}
        extras = {
            "parent": (0.6 * (number > 1), chance.choice([*layers][1:] or [""])),
            "blend": (0.35, chance.choice(["add", "multiply", "screen"])),
            "mask": (0.3, mask | chance.choice([{}, {"asset": "popup_plate"}, {"asset": "symbols"}])),
            "tint": (0.3, _colour(chance)),
            "depth": (0.15, chance.randint(-5, 300)),
            "pivot_x": (0.3, chance.randint(-80, 80)),
            "flip_x": (0.2, True),
            "flip_y": (0.1, True),
            "portrait": (0.3, {"y": chance.randint(-300, 300)}),
        }
        layers[name] = layer | {key: value for key, (odds, value) in extras.items() if chance.random() < odds}
        ranges = MOVES | (CHANGES if kind == "emitter" else {})
        for key in chance.sample(list(ranges), 3 if kind == "emitter" else 2):
            times = sorted(chance.sample(range(0, MS, 50), 3))
            tracks[f"{name}.{key}"] = keys(
                *((ms, chance.uniform(*ranges[key]), chance.choice(EASES)) for ms in times)
            )
    return {
        "parameters": {"amount": {"type": "money", "sample": chance.randint(1, 999_999)}},
        "sections": [{"name": "main", "ms": MS}],
        "layers": layers,
        "tracks": tracks,
    }
