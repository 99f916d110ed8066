"""Clips are made here by PyAV and Pillow, with each frame's number as its brightness."""

import random

import av
import numpy as np
import pytest
from PIL import Image

from studio.base.errors import InputError
from studio.base.time import MS, SECOND
from studio.references.clip import open_clip

FRAMES, FPS, STEP = 50, 30, 5


def grey(frame):
    return Image.new("RGB", (64, 36), (STEP * frame,) * 3)


def write_video(path, video_codec, audio_codec):
    """With a click at exactly one second."""
    with av.open(str(path), "w") as file:
        video = file.add_stream(video_codec, FPS, {"g": "12"}, width=64, height=36, pix_fmt="yuv420p")
        audio = file.add_stream(audio_codec, 48_000, layout="mono")
        for frame in range(FRAMES):
            file.mux(video.encode(av.VideoFrame.from_image(grey(frame))))
        samples = np.zeros((1, 80_000), np.float32)
        samples[0, 48_000:48_100] = 0.8
        sound = av.AudioFrame.from_ndarray(samples, "flt", "mono")
        sound.sample_rate, sound.pts = 48_000, 0
        file.mux([*audio.encode(sound), *audio.encode(), *video.encode()])


def make(path):
    if path.suffix == ".gif":
        lengths = [10 * (round(100 * (n + 1) / FPS) - round(100 * n / FPS)) for n in range(FRAMES)]
        grey(0).save(path, save_all=True, append_images=map(grey, range(1, FRAMES)), duration=lengths)
    elif path.suffix:
        write_video(path, *{".mp4": ("libx264", "aac"), ".webm": ("libvpx-vp9", "libopus")}[path.suffix])
    else:
        path.mkdir()
        for frame in range(FRAMES):
            grey(frame).save(path / f"{frame:04}.png")
    return path


@pytest.mark.parametrize("known", [(), (FPS, FRAMES)], ids=["outside", "captured"])
@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.gif", "sequence"])
def test_any_frame_in_any_order(tmp_path, name, known):
    clip = open_clip(make(tmp_path / name), *known)
    assert clip.frames == FRAMES
    order = [*random.Random(1).sample(range(FRAMES), FRAMES), *reversed(range(FRAMES))]
    assert [round(clip.pixels(frame)[..., 1].mean() / STEP) for frame in order] == order
    if known or name != "sequence":
        assert abs(clip.edges[-1] - FRAMES * SECOND // FPS) < 10 * MS


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_sound_is_in_step(tmp_path, name):
    sound = open_clip(make(tmp_path / name)).sound
    assert np.argmax(sound[:, 0] > 0.4) == pytest.approx(48_000, abs=48)


def test_a_still_is_one_frame_and_a_damaged_file_is_named(tmp_path):
    grey(3).save(tmp_path / "sheet.png")
    assert open_clip(tmp_path / "sheet.png", FPS, FRAMES).frames == 1
    (tmp_path / "bad.mp4").write_text("not a video")
    with pytest.raises(InputError, match=r"bad\.mp4.*damaged"):
        open_clip(tmp_path / "bad.mp4")
