import random

import pytest

from studio.art.footage import open_footage
from studio.base.errors import InputError
from studio.base.time import SECOND, frame_start
from tests.ffmpeg import ffmpeg
from tests.footage import counting_video, number_of


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.mp4", ("-bf", "3")), ("b.webm", ("-lossless", "1")), ("late.mkv", ("-output_ts_offset", "5"))],
)
def test_each_time_gives_its_own_frame_in_any_order(tmp_path, name, options):
    video = open_footage(counting_video(tmp_path / name, *options, rate=60), (64, 64))
    for frame in [*range(60), *random.Random(1).sample(range(60), 60)]:
        assert number_of(video.at(frame_start(frame, 60)).pixels[9, 9]) == frame
    assert [number_of(video.at(time).pixels[9, 9]) for time in (99 * SECOND, -SECOND)] == [59, 0]
    assert video.at(0).pixels.shape == (36, 64, 4)


def test_a_phones_recording_is_upright_and_in_its_own_colours(tmp_path):
    source = "color=0x008040:s=160x90,drawbox=w=80:color=white:t=fill,format=rgb24,"
    source += "scale=out_color_matrix=bt709,format=yuv420p"
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        source,
        "-t",
        "0.2",
        "-pix_fmt",
        "yuv420p",
        "-colorspace",
        "bt709",
        tmp_path / "a.mp4",
    )
    ffmpeg("-i", tmp_path / "a.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", tmp_path / "b.mp4")
    shown = ffmpeg("-i", tmp_path / "b.mp4", "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "bgra", "-")
    pixels = open_footage(tmp_path / "b.mp4", (160, 160)).at(0).pixels
    flat = pixels.reshape(-1, 4)
    assert flat[0].tolist() == pytest.approx(list(shown[:4]), abs=4)
    assert flat[-1].tolist() == pytest.approx(list(shown[-4:]), abs=4)
    assert min(flat[0].tolist(), flat[-1].tolist()) == pytest.approx([64, 128, 0, 255], abs=4)


def test_only_a_video_itself_is_read(tmp_path):
    counting_video(tmp_path / "real.mp4", frames=2)
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile real.mp4\n")
    ffmpeg("-f", "lavfi", "-i", "sine", "-t", "0.1", tmp_path / "sound.mp4")
    for name, cause in (("list", "is not an MP4"), ("sound", "has no video"), ("gone", "cannot be read")):
        with pytest.raises(InputError, match=f"{name}.mp4.*{cause}"):
            open_footage(tmp_path / f"{name}.mp4", (64, 64))
