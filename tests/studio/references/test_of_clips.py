"""References, staleness and packs follow clips."""

import pytest
from PIL import Image

from studio.base.time import from_ms
from studio.flow.lone_clip import lone_take
from studio.handoff.pack import export_pack
from studio.project.edits import ABSENT, edited
from studio.project.storage import save_project
from studio.references.record import Recipe
from studio.references.replay import Replay, Span
from studio.references.restore import restore
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge
from tests.clip_making import BOX, keys, with_clip
from tests.handing_off import approved
from tests.packs import exact_output, packed_output, read
from tests.referencing import GRAVITY, recorded
from tests.samples import winstage

CLIP = {
    "parameters": {"amount": {"type": "money", "sample": 100}},
    "layers": {
        "box": BOX,
        "sum": {"text": {"words": "{amount}"}},
        "coins": {"emitter": {"preset": "coin_spill"}},
    },
    "tracks": {"box.scale": keys((0, 0.4), (120, 1.3)), "sum.alpha": keys((700, 1), (1000, 0))},
    "sounds": {"flip": {"key": "card_flip", "at": 800}},
}
FX = ("clips", "fx")


def alone(last_ms=None):
    span = Span.of_phase("clip", last=last_ms and from_ms(last_ms))
    return Recipe(replay=Replay(take=lone_take("fx", {"amount": 5500})), span=span, fps=10, size=(160, 90))


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (
            {(*FX, "tracks", "box.scale", "keys", 1, "value"): 1.5},
            "clip fx: box.scale, key at 120 ms: value 1.3 → 1.5",
        ),
        (
            {(*FX, "tracks", "box.scale", "keys", 1, "ms"): 200},
            "clip fx: box.scale, key at 120 ms: ms 120 → 200",
        ),
        (
            {(*FX, "tracks", "box.scale", "keys", 2): {"ms": 400, "value": 1}},
            "clip fx: box.scale, key at 400 ms added",
        ),
        ({(*FX, "tracks", "sum.alpha"): ABSENT}, "clip fx: track sum.alpha removed"),
        (
            {(*FX, "layers"): dict(reversed(CLIP["layers"].items()))},
            "clip fx: the order of its layers has changed",
        ),
        ({(*FX, "sections", 0, "ms"): 1200}, "clip fx: section main: ms 1000 → 1200"),
        ({GRAVITY: 420}, "preset coin_spill: gravityY 300 → 420"),
    ],
)
def test_staleness_names_the_key_and_restoring_brings_it_back(cards, edit, words):
    root, project = cards[0], with_clip(CLIP, project=cards[1])
    reference = recorded(root, project, alone())
    assert (reference.id, reference.version().played.partition(", seed")[0]) == (
        "VIS-HEDGE-CLIP_FX-01",
        "clip fx with amount 5500",
    )
    unrelated = edited(project, {(*FX, "about"): "New words", (*FX, "parameters", "amount", "sample"): 7})
    assert not Judge(root, unrelated).is_stale(reference.current)
    judge = Judge(root, edited(unrelated, edit))
    assert [*map(str, changes(judge, reference.current))] == [words]
    assert edited(judge.project, restore(judge, reference.current)) == unrelated


def test_a_capture_approves_only_the_tracks_and_sounds_that_it_shows(cards, tmp_path, qapp):
    root, project = cards[0], with_clip(CLIP, project=cards[1])
    approved(root, project, alone(500))
    tuned = edited(project, {(*FX, "tracks", "box.scale", "keys", 1, "value"): 3})
    manifest = export_pack(root, tuned, pack := tmp_path / "pack").manifest
    assert manifest.unapproved_by_group["clip fx"] == ["sum.alpha", "flip"]
    assert read(pack, "project/clips/fx.json")["tracks"]["box.scale"]["keys"][1]["value"] == 1.3
    assert [each.name for each in manifest.presets] == ["coin_spill"]
    assert packed_output(pack, manifest.references[0]) == exact_output(root, project, alone(500))


def test_the_command_line_captures_approves_and_verifies_a_clip(cards, tmp_path):
    root, project = cards
    save_project(with_clip(CLIP, project=project), root, project)
    winstage("capture", root, "--clip", "fx", "--no-effects", "--from", 120, "-o", tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        across = picture.convert("L").crop((0, 330, 1280, 331)).point(lambda level: level > 127 and 255)
        assert across.getbbox() == (640 - 65, 0, 640 + 65, 1)
    ref_id = winstage(
        "ref", "add", root, "--clip", "fx", "--with", "amount=5500", "--size", "160x90"
    ).stdout.strip()
    winstage("ref", "approve", root, ref_id, "--by", "Pat")
    assert winstage("ref", "verify", root).stdout == "VIS-HEDGE-CLIP_FX-01 v1 ok\n"
    for given, cause in (
        ("amount=5.50", "whole minor units"),
        ("sum=1", "no parameter 'sum'; it has amount"),
    ):
        assert (
            cause
            in winstage(
                "capture", root, "--clip", "fx", "--with", given, "-o", tmp_path / "b.png", status=2
            ).stderr
        )
