"""What the trials of every host are given."""

import json
import random

from PIL import Image

from studio.handoff.show.presets import preset_data
from studio.particles.preset import Preset
from studio.timeline.nodes import Node, Particles
from tests.phaser.random_presets import random_preset
from tests.runtime.nodes import nodes_data
from tests.studio.particles.test_changes import CASES

MAGENTA, GREEN = [255, 0, 255], [0, 200, 0]
STEPS = [0, 1, 30, 70, 20, 21]
"""Going back starts the emitter again."""


def _emitters():
    """Random presets, and each form of value under keyed changes, all carried away from home."""
    keyed = [(Preset(config=config), changes) for config, changes in CASES]
    for seed, (preset, changes) in enumerate([*keyed, *((random_preset(seed), ()) for seed in range(30))]):
        chance = random.Random(seed)
        stop, rate = chance.choice([None, 0, 40]), chance.choice([30, 60, 144])
        particles = Particles(preset, chance.getrandbits(32), rate, stop, 0, (400, 300), "", changes)
        yield Node("emitter", "", 0, particles, 90, 20, chance.choice([1, 0.6]), 2, 1, 30, shear=0.4)


EMITTERS = [*_emitters()]


class _OnePreset:
    def __init__(self, preset):
        self.presets = {"only": preset}


def emitter_case(node):
    preset = node.content.preset
    return {
        "preset": preset_data(preset, node.content.rate) | {"texture": "coins"},
        "node": nodes_data([node], _OnePreset(preset))[0],
        "steps": STEPS,
    }


def _variant(pack, name, key, **art):
    show = json.loads((pack / "show.json").read_bytes())
    show["art"][key] |= art
    (pack / f"{name}.json").write_text(json.dumps(show))
    return f"/slot/{name}.json"


def spoiled_shows(pack):
    """The addresses of shows with a bad file each, and of one whose background is green."""
    (pack / "torn.png").write_bytes(b"\x89PNG")
    Image.new("RGB", (1280, 720), tuple(GREEN)).save(pack / "green.png")
    bad = [
        _variant(pack, "absent", "logo", images=["absent.png"]),
        _variant(pack, "torn", "logo", images=["torn.png"]),
        _variant(pack, "no_page", "coins", images=["show.json"]),
        _variant(pack, "no_font", "outline_font", face="green.png"),
    ]
    changed = _variant(pack, "changed", "background_landscape", images=["green.png"])
    return bad, changed
