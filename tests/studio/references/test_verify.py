from dataclasses import replace

import pytest
from PIL import Image

from studio.project.edits import edited
from studio.references.capture_comparison import compare
from studio.references.staleness import Judge
from studio.references.verify import verify
from tests.referencing import GRAVITY, captured, judge_after, new_project, recipe_of, render


@pytest.fixture(scope="module")
def win(qapp, tmp_path_factory):
    root, project = new_project(tmp_path_factory.mktemp("win") / "game")
    recipe = recipe_of(project, first_ms=800, last_ms=1300, fps=20, size=(1280, 720))
    return root, project, captured(root, project, recipe).current


def test_another_encoders_rendering_passes(win):
    root, project, version = win
    assert (
        verify(Judge(root, project), version, lambda job: render(replace(job, compact=not job.compact)))
        is None
    )


@pytest.mark.parametrize("change", ["two pixels", "dimmer", "quieter", "later"])
def test_a_small_change_in_how_it_is_rendered_fails(win, change):
    root, project, version = win
    ramp = ("timing", "cues", [row.id for row in project.timing.cues].index("ramp_start"))
    title = project.layout.layers["win_title"].landscape
    edit = {
        "two pixels": {("layout", "layers", "win_title", "landscape", "x"): title.x + 2},
        "dimmer": {("presets", "coin_spill", "config", "tint"): 0xF0F0F0},
        "quieter": {(*ramp, "gain"): 0.7},
        "later": {(*ramp, "offset_ms"): 10},
    }[change]
    drifted = edited(project, edit)
    failure = verify(Judge(root, project), version, lambda job: render(replace(job, project=drifted)))
    assert failure.fault == "different"
    assert ("sound" in failure.words) == (change in ("quieter", "later"))
    assert failure.picture.width > failure.picture.height


@pytest.mark.parametrize(
    ("kind", "named"),
    [("webm", "video"), ("gif", "GIF"), ("sequence", "screenshot sequence"), ("storyboard", "storyboard")],
)
def test_each_kind_holds_until_it_is_stale_altered_or_missing(qapp, cards, kind, named):
    root, project = cards
    version = captured(root, project, recipe_of(project, first_ms=900, last_ms=1200, kind=kind)).current
    assert version.type == named
    assert verify(Judge(root, project), version, render) is None
    stale = verify(judge_after(root, project, {GRAVITY: 420}), version, render)
    assert (stale.fault, stale.words) == ("stale", "preset coin_spill: gravityY 300 → 420")
    path = root / version.file
    (min(path.iterdir()) if path.is_dir() else path).write_bytes(b"overwritten")
    altered = verify(Judge(root, project), version, render)
    path.rename(root / "elsewhere")
    missing = verify(Judge(root, project), version, render)
    assert (altered.fault, missing.fault) == ("altered", "missing")
    assert all(failure.picture for failure in (stale, altered, missing))


def test_the_frame_that_differs_most_is_counted_from_one(tmp_path):
    for name, colours in {"approved": ("red", "red", "red"), "now": ("red", "blue", "red")}.items():
        (tmp_path / name).mkdir()
        for index, colour in enumerate(colours):
            Image.new("RGB", (64, 64), colour).save(tmp_path / name / f"{index}.png")
    assert compare(tmp_path / "approved", tmp_path / "now").words == "1 of 3 frames differ, frame 2 most"
