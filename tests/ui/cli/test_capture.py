import json
import os

import av
import numpy as np
import pytest
from PIL import Image

from studio.audio.decode import read_sound
from studio.base.time import MS
from studio.timeline.log import DEFAULT_SEED
from tests.phaser.browser import TRACES
from tests.phaser.compare import difference
from tests.samples import played, sample_root, traces, winstage
from tests.senses import seen, times_heard_ms

NO_DISPLAY = {
    name: value
    for name, value in os.environ.items()
    if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
}


def capture(*options, root=None, status=0):
    return winstage(
        "capture", root or sample_root(), "--scenario", "win", *options, status=status, env=NO_DISPLAY
    )


def test_with_no_display_the_sample_is_rendered_with_each_sound_on_its_cue(tmp_path):
    video = tmp_path / "winstage-sample.mp4"
    assert winstage(cwd=tmp_path, env=NO_DISPLAY).stdout.strip() == str(video)
    (expected,) = traces(sample_root(), "--scenario", "win")
    with av.open(video) as file:
        context = file.streams.video[0].codec_context
        assert (context.colorspace, context.color_primaries, context.color_trc) == (1, 1, 13)  # sRGB
        assert sum(1 for _ in file.decode(video=0)) == np.ceil(expected["duration_ms"] * 60 / 1000)
    for key in ("dealing_cards", "card_flip", "ramp_loop_end"):
        cues = [sound["at_ms"] for sound in expected["sounds"] if sound["key"] == key]
        found = times_heard_ms(read_sound(video), read_sound(sample_root() / f"sounds/{key}.wav"))
        assert found == pytest.approx(cues, abs=2)


@pytest.mark.usefixtures("qapp")
def test_a_png_and_a_videos_frame_show_what_the_stage_does(tmp_path):
    timeline = played(seed=DEFAULT_SEED)
    expected = seen(timeline, timeline.find_phase("win").start + 1500 * MS)
    capture("--phase", "win", "--from", "1500", "-o", tmp_path / "win.png")
    assert np.array_equal(np.asarray(Image.open(tmp_path / "win.png").convert("RGB")), expected)
    capture("--phase", "win", "--from", "1000", "--to", "2000", "--fps", "24", "-o", tmp_path / "win.mp4")
    with av.open(tmp_path / "win.mp4") as file:
        frames = [frame.to_ndarray(format="rgb24", src_colorspace="itu709") for frame in file.decode(video=0)]
    errors = [np.abs(frame - expected).mean() for frame in frames]
    assert (len(frames), np.argmin(errors)) == (24, 12)
    assert errors[12] < 4


def test_portrait_size_and_the_phases_before_time_0(tmp_path):
    capture("--portrait", "--phase", "splash", "--size", "360x640", "-o", tmp_path / "splash.png")
    assert Image.open(tmp_path / "splash.png").size == (360, 640)


@pytest.mark.parametrize(
    ("options", "output", "cause"),
    [
        (["--size", "641x360"], "a.mp4", "must be even"),
        (["--size", "big"], "a.mp4", "1280x720"),
        (["--size", "99999x99999"], "a.png", "sides are"),
        (["--fps", "0"], "a.mp4", "frames a second"),
        (["--phase", "settle"], "a.mp4", "no phase 'settle'"),
        (["--from", "900", "--to", "100"], "a.mp4", "ends before it starts"),
        (["--from", "900000"], "a.png", "outside the round"),
        ([], "a.avi", "should end in"),
        ([], "missing/a.mp4", "cannot be written"),
    ],
)
def test_a_bad_request_names_its_cause_and_leaves_no_file(tmp_path, options, output, cause):
    assert cause in capture(*options, "-o", tmp_path / output, status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("file", ["art/coins.png", "sounds/card_flip.wav"])
@pytest.mark.parametrize("content", [None, b"not media"])
def test_a_missing_or_broken_picture_or_sound_is_named(tmp_path, file, content):
    root = tmp_path / "demo"
    winstage("new", root)
    (root / file).unlink() if content is None else (root / file).write_bytes(content)
    assert file.partition("/")[2] in capture("-o", tmp_path / "a.mp4", root=root, status=2).stderr
    assert list(tmp_path.iterdir()) == [root]


def test_the_particles_command_prints_what_phaser_recorded():
    path = next(path for path in TRACES if path.stem == "coin-spill-60hz")
    assert difference(json.loads(winstage("particles", path).stdout), json.loads(path.read_text())) is None


def test_each_format_has_its_own_defaults(tmp_path):
    capture("--phase", "win", "--to", "400", "-o", tmp_path / "win.gif")
    with Image.open(tmp_path / "win.gif") as gif:
        assert (gif.size, gif.n_frames) == ((640, 360), 10)
    options = "--as", "sequence", "--transparent", "--strip", "--label", "VIS-A-WIN-01"
    capture("--phase", "win", "--from", "900", "--to", "1100", *options, "-o", tmp_path / "shots")
    first, _ = (Image.open(file) for file in sorted((tmp_path / "shots").iterdir()))
    assert (first.getpixel((0, 719))[3], first.getpixel((0, 720))[3]) == (0, 255)
