"""Random days of tuning, reviewing and merging in two clones, judged by what is really rendered and mixed."""

import os
import random
import shutil
from contextlib import suppress

import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.handoff.pack import export_pack
from studio.project.changes.emitters import add_emitter
from studio.project.edits import edited
from studio.references.review import add_note, approve, request_changes
from studio.references.store import load_references
from tests.cloning import clone, pull
from tests.packs import exact_output, packed_output
from tests.random_edits import random_edit
from tests.referencing import GRAVITY, new_project, recipe_of, recorded
from tests.samples import played

STEPS = 36
SEEDS = [
    ("slot" if seed % 2 else "cards", seed) for seed in range(int(os.environ.get("WINSTAGE_PACK_SEEDS", 2)))
]
RANGES = {
    "cards": [
        ("win", "win", 0, 600),
        ("win", "tie", 1800, 2400),
        ("river", "win", 900, 1232),
        ("flop", "win", 0, None),
        ("splash", "win", 0, 400),
    ],
    "slot": [
        ("big_win", "big-win", 0, 500),
        ("reel_stop", "line-win", 0, None),
        ("total_win", "big-win", 0, 400),
        ("free_spin_rest", "bonus-close", 0, None),
    ],
}


class Desk:
    """A clone. Its tuning stays unsaved, as it may be in the window, so only references are merged."""

    def __init__(self, root, project, chance, outputs, said):
        self.root, self.project, self.chance, self.outputs, self.said = root, project, chance, outputs, said
        self.ranges = RANGES[project.settings.template]

    def tune(self):
        chance, phase = self.chance, self.chance.choice(self.ranges)[0]
        with suppress(InputError):
            edit = chance.choice(
                [
                    lambda: {GRAVITY: chance.randrange(100, 900)},
                    lambda: add_emitter(self.project, f"dust{chance.randrange(99)}", "coin_spill", phase),
                    *[lambda: random_edit(chance, self.project, phase)] * 5,
                ]
            )()
            self.project = edited(self.project, edit)

    def save_over(self):
        """Under a name of this clone's own, since git cannot merge two pictures."""
        key, name = self.chance.choice(["hud_bar", "logo", "ramp_loop"]), f"{self.root.name}-own"
        if key == "ramp_loop":
            sound = self.chance.choice(sorted((self.root / "sounds").glob("*.wav")))
            shutil.copyfile(sound, self.root / (file := f"{name}.wav"))
        else:
            Image.new("RGB", (40, 20), self.chance.randrange(2**24)).save(self.root / (file := f"{name}.png"))
        self.project = edited(self.project, {("assets", "assets", key, "file"): file})

    def capture(self):
        phase, scenario, first_ms, last_ms = self.chance.choice(self.ranges)
        play = {"orientation": self.chance.choice(["landscape"] * 3 + ["portrait"])}
        options = {"fps": 8, "size": (128, 72), "kind": self.chance.choice(["mp4", "mp4", "gif"])}
        with suppress(InputError):  # The tuning has left the round without that phase.
            path = played(scenario, self.project).find_phase(phase).path
            recipe = recipe_of(self.project, path, scenario, first_ms, last_ms, play, **options)
            output, content = exact_output(self.root, self.project, recipe), self.chance.randbytes(8)
            reference = recorded(self.root, self.project, recipe, content)
            self.outputs[reference.versions[-1].sha256] = output
            if self.chance.random() < 0.7:
                self.speak(approve, reference, reference.versions[-1].number)

    def review(self):
        if references := load_references(self.root).references:
            reference = self.chance.choice(references)
            how = self.chance.choice([approve, approve, request_changes, add_note])
            self.speak(how, reference, self.chance.choice(reference.versions).number)

    def speak(self, how, reference, number):
        words = f"remark {len(self.said)}"
        self.said[words] = reference.version(number).sha256
        how(self.root, reference.id, "Pat", words, version=number)


@pytest.mark.parametrize(("template", "seed"), SEEDS)
def test_every_reference_in_a_pack_plays_as_approved_and_no_remark_is_lost(qapp, tmp_path, template, seed):
    root, project = new_project(tmp_path / "one", template)
    chance, outputs, said = random.Random(seed), {}, {}
    desks = [Desk(each, project, chance, outputs, said) for each in (root, clone(root, "other"))]
    checked = 0
    for step in range(1, STEPS + 1):
        own, other = chance.sample(desks, 2)
        chance.choice(
            [own.tune, own.tune, own.save_over, own.capture, own.capture, own.capture, own.review]
        )()
        if step % 9:
            continue
        pull(own.root, other.root)
        manifest = export_pack(own.root, own.project, pack := tmp_path / "pack").manifest
        references = {each.id: each for each in load_references(own.root).references}
        for packed in manifest.references:
            assert packed_output(pack, packed) == outputs[packed.sha256], (step, packed.id)
            assert references[packed.id].verdict(packed.version) == "approved"
            checked += 1
        accounted = {each.id for each in manifest.references} | {
            each.what.split()[0] for each in manifest.left_out
        }
        assert references.keys() <= accounted
        entries = [entry for each in references.values() for entry in each.history]
        assert sorted(
            (getattr(each, "text", None) or each.comment, each.sha256) for each in entries
        ) == sorted(said.items())
    assert checked >= 4
