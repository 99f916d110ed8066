"""Seeded clips for the slot template, which mix all that depends on time and on parameters."""

import random

from studio.base.easing import EASE_NAMES
from studio.base.model import validate
from studio.project.clips.layers import ClipLayer
from studio.project.clips.properties import PROPERTIES
from tests.runtime.random_clips import random_clip

_WORDS = ("{amount}", "×{many} {title}", "{amount:digits} at {to}", "", "{} 😀")
_FRAMES = ("0", "3", "{title}")
_RANGES = {"add": (0, 150), "multiply": (0.2, 1)}


def _value(chance, name):
    own = PROPERTIES[name]
    match own.type:
        case "flag":
            return chance.choice([True, True, False, {"parameter": "many"}])
        case "colour":
            return chance.choice([f"#{chance.getrandbits(24):06x}", {"parameter": "paint"}])
        case "words":
            return chance.choice([*(_FRAMES if name == "frame" else _WORDS), {"parameter": "title"}])
        case "place":
            return chance.choice([[chance.randint(0, 999), 80.5], "balance", {"parameter": "to"}])
    number = chance.uniform(*_RANGES[own.joining])
    return number if chance.random() < 0.85 else {"parameter": "many", "times": 0.01, "plus": number}


def _keys(chance, name, length):
    def key(ms):
        bezier = [chance.random(), chance.uniform(-1, 2), chance.random(), chance.uniform(-1, 2)]
        ease = chance.choice([*EASE_NAMES, "Hold", "Stepped", bezier, bezier])
        shape = {"ease": ease, "overshoot": chance.choice([None, 0.5, 3]), "bend": chance.uniform(-1, 1)}
        return {"ms": ms, "value": _value(chance, name)} | shape

    return [key(ms) for ms in sorted(chance.choices(range(0, length + 100, 50), k=chance.randint(1, 4)))]


def _track(chance, name, length):
    is_number = PROPERTIES[name].type == "number"
    extras = {
        "portrait": (0.15, _keys(chance, name, length)),
        "repeat": (0.2, chance.choice([-1, 2])),
        "yoyo": (0.2, True),
        "snap": (0.15 * is_number, 0.25),
        "shake": (0.15 * is_number, {"rate_hz": 7.5, "wave": chance.choice(["noise", "sine"])}),
    }
    chosen = {key: value for key, (odds, value) in extras.items() if chance.random() < odds}
    return {"keys": _keys(chance, name, length)} | chosen


def random_timed_clip(seed, presets):
    chance, clip = random.Random(seed), random_clip(seed, presets)
    layers, tracks = clip["layers"], clip["tracks"]
    samples = {
        "bet": ("money", chance.choice([10, 110, 9000])),
        "many": ("number", chance.choice([0, 2.5, 1 / 3, 12])),
        "title": ("text", "4"),
        "paint": ("text", chance.choice(["#20c0ff", "teal"])),
        "to": ("place", chance.choice(["win", [300.25, 90]])),
    }
    clip["parameters"] |= {name: {"type": kind, "sample": value} for name, (kind, value) in samples.items()}
    sections = clip["sections"] = [
        {"name": name, "ms": chance.choice([0, 333.3, 500, 700]), "fill": chance.choice(["stretch", "loop"])}
        for name in ("enter", "count", "leave")
    ]
    length = int(sum(each["ms"] for each in sections))
    clip["skip_to"], clip["fast"] = chance.choice([None, "leave"]), chance.random() < 0.8
    clip["marks"] = {name: chance.randrange(0, length + 50, 50) for name in ("hit", "flash")}
    marks = ["hit", "flash", "leave"]
    layers["total"] = {"text": {"words": "{amount}", "roll_from": chance.choice([0, 500])}, "on": "balance"}
    if chance.random() < 0.5:
        clip["tiers"] = {"section": "count", "first_ms": 300, "each_ms": 250, "landing_ms": 100}
        clip["tiers"]["ease"] = chance.choice(EASE_NAMES)
        layers["tier"], marks = {"text": {"words": "{tier} {count}"}}, [*marks, "tier_up", "reached_super"]
    later = marks
    if chance.random() < 0.5:
        target = chance.choice(["balance", {"layer": "total"}, {"parameter": "to"}])
        layers["coins"] = {
            "emitter": {"preset": chance.choice(presets), "fly_to": target},
            "parent": "group1",
        }
        layers["total"]["text"]["rolls_with"], later = "coins", [*marks, "coins_arrive", "coins_done"]
    layers["veil"] = {"solid": {}, "hidden": chance.random() < 0.5}
    layers["stage"] = {"drives": chance.choice(["balance", "symbols"])}
    for name, layer in layers.items():
        kind = validate(ClipLayer, layer).kind
        for key in chance.sample([key for key, own in PROPERTIES.items() if kind in own.kinds], 4):
            for mark in chance.choices(["", "", "", "", *(marks if name == "coins" else later)], k=2):
                tracks[f"{name}.{key}" + (mark and f"@{mark}")] = _track(chance, key, 300 if mark else length)
        if kind == "emitter" and chance.random() < 0.6:
            tracks[f"{name}.emitting" + chance.choice(["", "@hit"])] = _track(chance, "emitting", length)
    for track in (each for name, each in tracks.items() if name.startswith("stage.") and each["keys"][1:]):
        track["keys"][0]["value"] = chance.choice([None, 1])
    clip["sounds"] = {
        key: {"key": key, "at": chance.choice([100, *marks]), "until": chance.choice([None, 600, *marks])}
        | {"loop": chance.random() < 0.4, "gain": 0.5, "fade_out_ms": chance.choice([0, 80])}
        for key in ("big_win", "tier_up")
    }
    return clip
