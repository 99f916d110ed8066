"""Every clip, played through `createShow` in each engine, against the studio's frames."""

import numpy as np
import pytest

from tests.clip_making import with_clip
from tests.runtime.conftest import RANDOM_CLIPS
from tests.runtime.engines import ENGINES
from tests.runtime.frames import SEED, Studio, failures, judged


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
    """A random one may happen to draw nothing."""
    unjudged = [clip for (_, clip, _), case in clip_cases.items() if not case]
    assert all(clip.startswith("random") for clip in unjudged)
    assert len(unjudged) <= RANDOM_CLIPS // 10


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


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_the_studio_draws_a_turned_solid_with_smooth_edges(site, blend):
    """So do the engines, and Qt and the rasteriser each have their own way to draw one."""
    studio = site.studios["slot"]
    solid = {"solid": {"width": 100, "height": 60, "color": "#ffffff"}, "angle": 20, "blend": blend}
    project = with_clip({"layers": {"box": solid}}, project=studio.project)
    case = Studio(site.folder, "slot", studio.media.root, project).case("fx", "landscape", 1)
    shares = np.frombuffer((site.folder / case["moments"][0]["file"]).read_bytes(), np.uint8)[::3] / 255
    assert shares.sum() == pytest.approx(100 * 60, rel=0.01)
    assert np.count_nonzero((shares > 0.2) & (shares < 0.8)) > 100 + 60
