import pytest

from studio.build_comparison.aligned_pair import aligned_pair
from studio.references.build_result import BuildResult
from tests.ffmpeg import ffmpeg
from tests.referencing import captured, new_project, recipe_of

FACTS = {
    "video": "",
    "video_sha256": "0" * 64,
    "tolerance_ms": 100,
    "frame_ms": 100,
    "phases": (),
    "sounds": (),
}


@pytest.mark.parametrize("options", [{"strip": True}, {"kind": "sequence"}, {"kind": "storyboard"}])
def test_the_game_is_cut_out_and_starts_with_any_kind_of_reference(qapp, tmp_path, options):
    root, project = new_project(tmp_path / "game")
    version = captured(root, project, recipe_of(project, "flop", last_ms=600, **options)).version()
    # Black, but for a white game that shows from 1 s to 2 s.
    game = "drawbox=80:40:160:90:white:t=fill:enable='between(t,1,1.95)'"
    ffmpeg("-f", "lavfi", "-i", f"color=s=320x200:r=10:d=3,{game}", video := tmp_path / "screen.mp4")
    result = BuildResult(**FACTS, offset_ms=1000, box=(0.25, 0.2, 0.75, 0.65), drift=((0, 0), (500, 800)))
    for in_step, at_half_a_second in ((False, 255), (True, 0)):
        reference, build = aligned_pair(root, version, result, video, in_step)
        assert build.pixels(0).shape == (90, 160, 4)
        assert build.pixels(0)[..., :3].min() > 240
        assert build.pixels(30)[..., :3].mean() == pytest.approx(at_half_a_second, abs=10)
        assert version.type == "storyboard" or reference.pixels(0).shape == (180, 320, 4)
