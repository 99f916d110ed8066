import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.base.time import MS
from studio.flashes.video import VideoFile
from tests.samples import winstage
from tests.studio.flashes.patterns import BLACK, WHITE, picture, strobe, write

DARK, LIGHT = picture(BLACK), picture(WHITE)


def hazards(path, standard="wcag"):
    return VideoFile(path).hazards(standard)


def test_the_command_gives_its_verdict_by_the_standard(tmp_path):
    size = 640, 360
    pictures = strobe(picture(BLACK, size), picture(WHITE, size, (80, 40, 200, 120)))
    video = write(tmp_path / "take.mp4", pictures, codec="libx264", pixel_format="yuv420p")
    report = json.loads(winstage("flashes", video, "--json", status=1).stdout)
    assert (report["standard"], report["verdict"], report["frames"]) == ("wcag", "fail", 90)
    (found,) = report["findings"]
    assert (found["kind"], found["start_ms"], found["per_second"]) == ("luminance", 50, 10)
    assert found["box"] == {"x": 80, "y": 40, "width": 200, "height": 120}
    assert "No flashing found" in winstage("flashes", video, "--standard", "broadcast").stdout
    assert "gone.mp4" in winstage("flashes", tmp_path / "gone.mp4", status=2).stderr


def test_times_are_the_frames_own_at_a_variable_rate(tmp_path):
    for name, gap_ms, starts in (("quick", 160, [2000 * MS]), ("slow", 170, [])):
        times = [5000, *range(7000, 7000 + 9 * gap_ms, gap_ms)]
        video = write(tmp_path / f"{name}.mkv", [DARK, LIGHT] * 5, times_ms=times)
        assert [each.start for each in hazards(video)] == starts


@pytest.mark.parametrize(
    ("size", "tags", "conversion"),
    [
        ((1280, 720), {"colorspace": 2}, {"dst_colorspace": "ITU709"}),
        ((320, 180), {"colorspace": 2}, {"dst_colorspace": "ITU601"}),
        ((1280, 720), {"colorspace": 6}, {"dst_colorspace": "ITU601"}),
        ((320, 180), {"colorspace": 1}, {"dst_colorspace": "ITU709"}),
        (
            (320, 180),
            {"colorspace": 1, "color_range": 2},
            {"dst_colorspace": "ITU709", "dst_color_range": "JPEG"},
        ),
    ],
)
def test_colour_is_as_a_player_shows_it(tmp_path, size, tags, conversion):
    path = write(
        tmp_path / "felt.mkv", [picture((20, 200, 64), size)], pixel_format="yuv444p", tags=tags, **conversion
    )
    ((_, frame),) = VideoFile(path).frames()
    assert np.abs(frame.pixels[9, 9, :3].astype(int) - (64, 200, 20)).max() <= 2


def test_a_large_turned_video_is_measured_as_it_is_shown(tmp_path):
    size = 2560, 1440
    pictures = strobe(picture(BLACK, size), picture(WHITE, size, (0, 0, 640, 320)), hz=30, seconds=0.15)
    flat, turned = (
        write(tmp_path / "flat.mov", pictures, codec="png", pixel_format="rgb24"),
        tmp_path / "up.mov",
    )
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", flat, "-c", "copy", "-metadata:s:v", "rotate=90", turned], check=True
    )
    assert [each.box for each in hazards(flat)] == [(0, 0, 640, 320)]
    assert [(each.size, each.box) for each in hazards(turned)] == [((1440, 2560), (0, 1920, 320, 640))]


def test_a_gif_of_two_frames_is_a_strobe_only_if_it_loops(tmp_path):
    first, second = (Image.new("RGB", (64, 64), each) for each in (BLACK, WHITE))
    for name, options in (("once", {}), ("loops", {"loop": 0})):
        first.save(tmp_path / f"{name}.gif", save_all=True, append_images=[second], duration=50, **options)
    assert not hazards(tmp_path / "once.gif")
    assert [each.per_second for each in hazards(tmp_path / "loops.gif")] == [10]


@pytest.mark.parametrize("pitch", [2, 3, 4, 8])
def test_faint_thin_lines_late_in_a_video_do_not_slip_through_the_sample(tmp_path, pitch):
    dark = picture((64, 64, 64), (1024, 320))
    lined = dark.copy()
    lined[np.arange(320) % pitch >= pitch - (pitch + 2) // 3, 300:700, :3] = 109
    times = [0, 400, 800, *range(9000, 9350, 50)]
    (found,) = hazards(write(tmp_path / "lines.mkv", [dark] * 2 + [dark, lined] * 4, times_ms=times))
    assert (found.start, found.end) == (9000 * MS, 9300 * MS)


def test_what_is_clear_is_black(tmp_path):
    clear = LIGHT * np.uint8([1, 1, 1, 0])
    assert hazards(write(tmp_path / "effect.mkv", strobe(clear, LIGHT), pixel_format="bgra"))


def test_what_cannot_be_judged_is_refused_and_never_passed(tmp_path):
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    (tmp_path / "empty.mkv").touch()
    write(tmp_path / "hdr.mkv", [DARK], pixel_format="yuv420p10le", tags={"color_trc": 16})
    noise = np.random.default_rng(1).integers(0, 255, (240, 36, 64, 4), np.uint8)
    whole = write(tmp_path / "whole.mkv", noise).read_bytes()
    (tmp_path / "cut.mkv").write_bytes(whole[: len(whole) // 3])
    for name, cause in (
        ("list.mp4", "not a video"),
        ("empty.mkv", "not a video"),
        ("hdr.mkv", "HDR"),
        ("cut.mkv", "cut short"),
    ):
        with pytest.raises(InputError, match=f"{name}.*{cause}"):
            hazards(tmp_path / name)
