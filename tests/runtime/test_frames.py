"""Every clip, played through `createShow` in each engine, against the studio's frames."""

import pytest

from tests.runtime.engines import ENGINES
from tests.runtime.frames import SEED, failures, judged

# All that each draws is too dark to be judged on that orientation's ground.
TOO_DARK = {("slot", "dim", "landscape"), ("slot", "reel_strip", "portrait")}


def _spoiled(clip_cases):
    """Mistakes that the comparison must catch."""
    coins, count, words = (
        clip_cases["slot", clip, "landscape"] for clip in ("fountain", "roll_up", "message")
    )
    late = [moment | {"steps": [*moment["steps"], 34]} for moment in coins["moments"]]
    wrong = {
        "seed": coins | {"seed": SEED + 1},
        "time": coins | {"moments": late},
        "clip": count | {"clip": "dim", "parameters": {}},
        "words": words | {"parameters": {key: f"{value}." for key, value in words["parameters"].items()}},
    }
    return [case | {"name": f"wrong {name}"} for name, case in wrong.items()]


def test_every_clip_has_moments_to_judge(clip_cases):
    assert {name for name, case in clip_cases.items() if not case} <= TOO_DARK


@pytest.mark.parametrize("engine", ENGINES)
def test_clips_are_drawn_as_the_studio_draws_them(site, clip_cases, engine):
    spoiled = _spoiled(clip_cases)
    verdicts = judged(engine, site.folder, [*filter(None, clip_cases.values()), *spoiled])
    right = [each for each in verdicts if not each.name.startswith("wrong")]
    print(
        f"{engine}: {len(right)} frames",
        *(f"{each.decibels:.1f} dB: {each.name}" for each in right[:8]),
        sep="\n",
    )
    assert failures(right) == []
    assert len(failures(verdicts)) == sum(len(case["moments"]) for case in spoiled)
