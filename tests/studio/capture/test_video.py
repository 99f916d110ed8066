import sys
from fractions import Fraction

import av
import numpy as np
import pytest

from studio.audio.samples import silence
from studio.base.errors import InputError
from studio.capture.frames import RenderedFrame
from studio.capture.video import write_video
from tests.ffmpeg import decode_rgb, decode_sound, probe

SIZE = (98, 66)
FELT = (0, 128, 64)


def flat(rgb):
    return np.full((SIZE[1], SIZE[0], 4), (*rgb[::-1], 255), np.uint8)


def still(count, rgb=FELT):
    return [RenderedFrame(flat(rgb), None)] * count


def write(path, frames, size=SIZE, fps=60, samples=lambda first, count: silence(count)):
    write_video(path, frames, size=size, fps=fps, samples=samples)
    return path


@pytest.mark.parametrize(("count", "fps"), [(1, 60), (61, 60), (30, 25), (3, 1), (50, 144), (20, 7)])
def test_the_frame_count_is_exact_and_the_sound_is_as_long(tmp_path, count, fps):
    streams = probe(write(tmp_path / "clip.mp4", still(count), fps=fps))
    video, audio = streams["video"], streams["audio"]
    assert (video["codec_name"], video["pix_fmt"], audio["codec_name"]) == ("h264", "yuv420p", "aac")
    assert (video["width"], video["height"]) == SIZE
    assert (int(video["nb_read_frames"]), Fraction(video["avg_frame_rate"])) == (count, fps)
    for stream in (video, audio):
        assert float(stream["start_time"]) == 0
        assert float(stream["duration"]) == pytest.approx(count / fps, abs=0.001)


@pytest.mark.parametrize("rgb", [FELT, (255, 200, 40), (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)])
@pytest.mark.parametrize("name", ["clip.mp4", "clip.webm"])
def test_colour_is_converted_to_bt709_and_tagged(tmp_path, name, rgb):
    path = write(tmp_path / name, still(2, rgb))
    video = probe(path)["video"]
    tags = [video[f"color_{tag}"] for tag in ("space", "primaries", "transfer")]
    assert tags == ["bt709", "bt709", "iec61966-2-1"]
    assert video["color_range"] == "tv"
    assert np.abs(decode_rgb(path, SIZE) - np.array(rgb)).max() <= 2


@pytest.mark.parametrize("name", ["clip.mp4", "clip.webm"])
def test_a_flash_and_its_beep_come_out_together(tmp_path, name):
    def frames():
        canvas = flat(FELT)
        for number in range(60):
            canvas[11:41, 21:51] = 255 if number == 37 else canvas[0, 0]
            yield RenderedFrame(canvas, (21, 11, 51, 41) if number in (37, 38) else None)

    track = silence(48_000)
    for at in (0, 37 * 800):
        track[at : at + 800, 0] = 0.5 * np.cos(np.arange(800) * 0.1)
    path = write(tmp_path / name, frames(), samples=lambda first, count: track[first : first + count])
    assert np.flatnonzero(decode_rgb(path, SIZE)[:, 25, 35, 0] > 128).tolist() == [37]
    heard = decode_sound(path)[:48_000]
    assert np.argmax(heard[2000:, 0] > 0.25) + 2000 == 37 * 800
    assert np.abs(heard - track).max() < (0.15 if name == "clip.mp4" else 0.3)
    # A player goes by the times in the file, not by the order of the samples.
    with av.open(path) as file:
        first_sound = next(file.decode(audio=0)).time
    with av.open(path) as file:
        assert first_sound == pytest.approx(next(file.decode(video=0)).time, abs=0.0011)


def test_it_streams_sound_along_with_the_frames(tmp_path):
    asked = []

    def frames():
        for number, frame in enumerate(still(300)):
            assert number * 800 - sum(asked) < 48_000
            yield frame

    write(tmp_path / "clip.mp4", frames(), samples=lambda _, count: asked.append(count) or silence(count))
    assert sum(asked) == 5 * 48_000


def test_it_is_an_ordinary_mp4_with_its_index_first(tmp_path):
    data = write(tmp_path / "CLIP.MP4", still(10)).read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert b"moof" not in data


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_a_relative_folder_may_look_like_a_protocol(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "take:2").mkdir()
    write((tmp_path / "take:2/win 100%d é.mp4").relative_to(tmp_path), still(2))
    assert probe(tmp_path / "take:2/win 100%d é.mp4")["video"]["nb_read_frames"] == "2"


@pytest.mark.parametrize("after", [0, 100])
def test_a_cancel_leaves_the_earlier_file_and_nothing_else(tmp_path, after):
    def frames():
        yield from still(after)
        raise KeyboardInterrupt

    path = tmp_path / "clip.mp4"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write(path, frames())
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "earlier"


@pytest.mark.parametrize("count", [2, 200])
def test_running_out_of_room_is_named_and_leaves_nothing(tmp_path, count):
    resource = pytest.importorskip("resource")
    noise = np.random.default_rng(0).integers(0, 256, (count, SIZE[1], SIZE[0], 4), np.uint8)
    write(tmp_path / "warm.mp4", still(1)).unlink()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match=r"clip\.mp4: cannot be written: File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
        try:
            write(tmp_path / "clip.mp4", (RenderedFrame(pixels, (0, 0, *SIZE)) for pixels in noise))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "count", "cause"),
    [
        ("clip.mp4", 0, "no frames"),
        ("clip.avi", 1, r"should end in \.mp4"),
        ("nowhere/clip.mp4", 1, "cannot be written"),
    ],
)
def test_a_bad_request_is_explained(tmp_path, name, count, cause):
    with pytest.raises(InputError, match=cause) as caught:
        write(tmp_path / name, still(count))
    assert caught.value.source == str(tmp_path / name)
    assert not list(tmp_path.iterdir())
