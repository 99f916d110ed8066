"""Checks, blocks and the flow document read clips."""

import pytest

from studio.blocks.block import blocks
from studio.blocks.pasting import paste
from studio.checks.registry import RULES
from studio.project.edits import edited
from studio.project.media import Media
from tests.clip_making import BOX, keys, with_clip, with_row
from tests.samples import sample_root

COIN = {"asset": "coins", "width": 40, "height": 40}
MONEY = {name: {"type": "money", "sample": 100} for name in ("amount", "bet")}


def found(rule, project):
    findings = RULES[rule].run(project, Media(sample_root(project.settings.template), project.assets.assets))
    return [each for each in findings if each.path[:2] == ("clips", "fx")]


@pytest.mark.parametrize(
    ("rule", "clip", "words"),
    [
        (
            "missing-clip-frames",
            {"layers": {"a": {"picture": COIN | {"frames": ["1", "99"]}}}},
            "no frame 99",
        ),
        (
            "missing-clip-frames",
            {"layers": {"a": {"picture": COIN}}, "tracks": {"a.frame": keys((0, "x"))}},
            "no frame x",
        ),
        (
            "never-reached",
            {"layers": {"a": BOX}, "tracks": {"a.x": keys((0, 0), (1500, 9))}},
            "a.x of the clip fx goes on to 1500 ms",
        ),
        ("never-reached", {"marks": {"late": 1001}}, "The mark late"),
        (
            "never-reached",
            {
                "parameters": MONEY,
                "tiers": {"section": "main"},
                "sounds": {"s": {"key": "tick", "at": "reached_huge"}},
            },
            "no such tier",
        ),
    ],
)
def test_a_fault_in_a_clip_is_found_and_its_fix_clears_it(rule, clip, words):
    (finding,) = found(rule, project := with_clip(clip, "slot"))
    assert words in finding.message.replace("“", "").replace("”", "").replace("'", "")
    assert not any(found(rule, edited(project, fix.changes)) for fix in finding.fixes)


def test_a_block_reads_its_clips_length_loop_and_sounds():
    clip = {
        "sections": [{"name": "in", "ms": 200}, {"name": "stay", "ms": 500, "fill": "loop"}],
        "layers": {"rays": BOX},
    }
    clip |= {
        "tracks": {"rays.angle": keys((0, 0), (400, 360), repeat=-1)},
        "sounds": {"s": {"key": "card_flip", "at": "stay"}},
    }
    project = with_row(with_clip(clip), anchor="settle.start", target="board")
    every = blocks(project)
    block = next(each for each in every if each.phase == "settle")
    assert "the clip fx lasts 700 ms" in block["duration"].text
    assert block["loop"].text == "none; the clip fx loops its section stay and keeps rays moving"
    assert block["audio"].text == "card_flip at stay of the clip fx"
    pasted = paste(project, every, f"Loop: {block['loop'].text.replace('none', 'until signal')}", "settle")
    assert not pasted.reports and edited(project, pasted.changes).timing.of("settle").loop == "until signal"
