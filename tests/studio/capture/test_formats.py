"""Every format, made from the card sample and decoded again."""

from dataclasses import replace

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence
from scipy.ndimage import uniform_filter

from studio.art.sheets import read_sheet
from studio.base.errors import InputError
from studio.base.time import MS, SECOND
from studio.capture.formats import FORMATS
from studio.capture.job import CaptureJob
from studio.capture.moments import MAX_PANELS, key_moments
from studio.capture.packing import PAGE_SIDE, pack
from studio.capture.strip import Strip
from studio.project.edits import edited
from tests.ffmpeg import decode_rgb, decode_sound, ffmpeg, probe
from tests.phaser.browser import run_in_phaser
from tests.phaser.exported import texture_of
from tests.samples import played, sample, sample_root
from tests.senses import heard, media_of, renderer_of
from ui.drawing.offscreen import capture_offscreen
from ui.drawing.renderer import StageRenderer

pytestmark = pytest.mark.usefixtures("qapp")
SIZE = (320, 180)


def job_of(output, fps=10, size=SIZE, length=SECOND, timeline=None, **options):
    timeline = timeline or played()
    start = timeline.find_phase("win").start + SECOND
    return CaptureJob(
        sample_root(), timeline.project, timeline.take, start, start + length, fps, size, output, **options
    )


def made(output, **options):
    job = job_of(output, **options)
    capture_offscreen(job, lambda done: None)
    return job


def game(job, frame):
    timeline = played()
    nodes = timeline.frame(job.start + frame * SECOND // job.fps)
    return renderer_of(timeline, job.size).render(nodes).pixels[..., 2::-1].astype(int)


def coins(job, frame, ground="transparent"):
    """Premultiplied `[row][column][B, G, R, A]`."""
    timeline = played(project=job.project)
    nodes = [
        node for node in timeline.frame(job.start + frame * SECOND // job.fps) if node.layer == "coin_spill"
    ]
    return StageRenderer(media_of(timeline), timeline.size, job.size, ground).render(nodes).pixels.astype(int)


def premultiplied(rgba):
    rgba = np.asarray(rgba).astype(float)
    return np.dstack([rgba[..., 2::-1] * rgba[..., 3:] / 255, rgba[..., 3]])


@pytest.mark.parametrize("name", ["win.mp4", "win.webm"])
@pytest.mark.parametrize("compact", [False, True])
def test_a_video_has_the_games_frames_and_sound(tmp_path, name, compact):
    job = made(tmp_path / name, fps=30, compact=compact)
    frames = decode_rgb(job.output, SIZE)
    errors = np.abs(frames - game(job, 12)).mean(axis=(1, 2, 3))
    assert (len(frames), errors.argmin()) == (30, 12)
    assert errors[12] < 6
    first = job.start * 48_000 // SECOND
    expected, sound = heard(played())[first : first + 48_000, 0], decode_sound(job.output)[:, 0]
    assert 48_000 <= len(sound) < 48_000 + 1024
    assert np.corrcoef(expected, sound[:48_000])[0, 1] > 0.95


@pytest.mark.parametrize("name", ["win.mp4", "win.webm"])
def test_a_compact_video_has_a_key_frame_every_second(tmp_path, name):
    job = made(tmp_path / name, fps=10, length=3500 * MS, compact=True)
    with av.open(job.output) as file:
        keys = [number for number, frame in enumerate(file.decode(video=0)) if frame.key_frame]
    assert np.diff([*keys, 35]).max() <= 10


def test_a_transparent_webm_keeps_the_coins_alpha_and_colour(tmp_path):
    job = made(tmp_path / "coins.webm", transparent=True)
    raw = ffmpeg("-c:v", "libvpx-vp9", "-i", job.output, "-f", "rawvideo", "-pix_fmt", "rgba", "-")
    frames = np.frombuffer(raw, np.uint8).reshape(-1, *SIZE[::-1], 4)
    assert (len(frames), probe(job.output)["audio"]["codec_name"]) == (10, "opus")
    for number in (0, 9):
        expected = coins(job, number)
        error = np.abs(premultiplied(frames[number]) - expected)
        assert error[expected[..., 3] > 0].mean() < 12
        assert error[expected[..., 3] == 0].mean() < 1


@pytest.mark.parametrize(("fps", "length_ms"), [(50, 400), (25, 1000), (30, 1000), (1, 1000)])
def test_a_gif_plays_at_true_speed(tmp_path, fps, length_ms):
    job = made(tmp_path / "win.gif", fps=fps, length=length_ms * MS)
    with Image.open(job.output) as gif:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert np.abs(np.asarray(gif.convert("RGB")) - game(job, len(delays) - 1)).mean() < 6
    assert (len(delays), sum(delays)) == (fps * length_ms // 1000, length_ms)
    assert min(delays) >= 20  # Browsers stretch anything shorter.


def test_a_gifs_gold_does_not_band(tmp_path):
    """Bands are errors that last over an area, so they survive a blur, which dither does not."""
    job = made(tmp_path / "win.gif", fps=5, size=(640, 360))
    with Image.open(job.output) as gif:
        expected, shown = game(job, 0), np.asarray(gif.convert("RGB"))
    red, green, blue = expected.transpose(2, 0, 1)
    gold = (red > 150) & (green > 100) & (blue < green - 40)
    blurred = uniform_filter((shown - expected).astype(float), (4, 4, 1))
    assert gold.sum() > 10_000
    assert np.abs(blurred[gold]).mean() < 2


@pytest.mark.parametrize("transparent", [False, True])
def test_a_sequence_is_exact(tmp_path, transparent):
    job = made(tmp_path / "shots", kind="sequence", fps=5, transparent=transparent)
    files = sorted(job.output.iterdir())
    assert [file.name for file in files] == [f"frame_000{number}.png" for number in range(5)]
    last = np.asarray(Image.open(files[4]))
    error = premultiplied(last) - coins(job, 4) if transparent else last[..., :3] - game(job, 4)
    assert np.abs(error).max() <= 1
    with pytest.raises(InputError, match="new or empty folder"):
        made(job.output, kind="sequence")
    assert sorted(job.output.iterdir()) == files


def test_the_strip_counts_frames_from_one_as_the_player_does(tmp_path, monkeypatch):
    clocks = []
    monkeypatch.setattr("studio.capture.strip.letter_both", lambda *given: clocks.append(given[2]))
    made(tmp_path / "shots", kind="sequence", fps=3, strip=True)
    assert [clock.split()[-1] for clock in clocks] == ["0001", "0002", "0003"]


def test_the_strip_lies_below_the_whole_game_and_follows_the_clock(tmp_path):
    job = made(tmp_path / "shots", kind="sequence", fps=3, strip=True, label="VIS-<b>-01" * 30)
    frames = [np.asarray(Image.open(file))[..., :3] for file in sorted(job.output.iterdir())]
    for number, frame in enumerate(frames):
        assert np.abs(frame[:180] - game(job, number)).max() <= 3
    assert len({frame[180:].tobytes() for frame in frames}) == 3
    timeline = played()
    strip = Strip(job, timeline, media_of(timeline))
    assert strip.sounds_at(job.start) == ["ramp_loop"]
    assert strip.sounds_at(timeline.end + 30 * SECOND) == []


def test_a_storyboard_shows_each_phase_and_the_effect(tmp_path):
    timeline = played()
    job = replace(job_of(tmp_path / "board.png", kind="storyboard"), start=0, end=timeline.end)
    capture_offscreen(job, lambda done: None)
    moments = key_moments(timeline, 0, timeline.end, 4)
    assert {timeline.phase_at(time).name for time in moments} >= {"hole", "flop", "turn", "river", "win"}
    assert any(node.layer == "coin_spill" for time in moments for node in timeline.frame(time))
    board = np.asarray(Image.open(job.output))[..., :3]
    top, left = np.argwhere((board[40:] != board[0, 0]).any(axis=2))[0] + (40, 0)
    assert np.array_equal(board[top : top + 180, left : left + 320], game(replace(job, start=moments[0]), 0))


@given(st.integers(0, 30_000), st.integers(1, 30_000), st.sampled_from([4, 6]))
def test_moments_are_few_distinct_and_in_range(start_ms, length_ms, columns):
    start, end = start_ms * MS, (start_ms + length_ms) * MS
    moments = key_moments(played("bonus-trigger", sample("slot")), start, end, columns)
    assert moments == sorted(set(moments))
    assert start <= moments[0] <= moments[-1] < end
    assert len(moments) <= MAX_PANELS


@given(st.lists(st.tuples(st.integers(1, PAGE_SIDE), st.integers(1, PAGE_SIDE)), min_size=1, max_size=20))
def test_packed_frames_stay_on_their_page_and_never_touch(sizes):
    cuts = pack(sizes)
    assert {cut.page for cut in cuts} == set(range(max(cut.page for cut in cuts) + 1))
    for number, one in enumerate(cuts):
        assert max(one.x + one.width, one.y + one.height) <= PAGE_SIDE
        for other in cuts[:number]:
            across = one.x > other.x + other.width or other.x > one.x + one.width
            down = one.y > other.y + other.height or other.y > one.y + one.height
            assert one.page != other.page or across or down


@pytest.mark.parametrize("page_side", [PAGE_SIDE, 250])
def test_our_reader_gets_a_sheets_frames_back(tmp_path, monkeypatch, page_side):
    monkeypatch.setattr("studio.capture.packing.PAGE_SIDE", page_side)
    for _ in range(2):  # A bake replaces an earlier one.
        job = made(tmp_path / "coins.png", kind="sheet", fps=4)
    assert (tmp_path / "coins-2.png").exists() == (page_side == 250)
    frames = read_sheet(tmp_path / "coins.json").frames
    assert len(frames) == 4
    for name, picture in frames.items():
        rows, columns = picture.pixels.shape[:2]
        assert (picture.width, picture.height) == SIZE
        assert columns < SIZE[0]
        whole = np.zeros((*SIZE[::-1], 4), int)
        whole[picture.top : picture.top + rows, picture.left : picture.left + columns] = picture.pixels
        assert np.abs(whole - coins(job, int(name))).max() <= 1


def test_phaser_draws_a_baked_additive_effect_as_the_stage_does(tmp_path):
    project = edited(sample(), {("presets", "coin_spill", "config", "blendMode"): "ADD"})
    job = made(tmp_path / "glow.png", kind="sheet", fps=4, timeline=played(project=project))
    script = """async (job) => {
      const image = Object.assign(new Image(), { src: job.image });
      await image.decode();
      scene.textures.addAtlas('baked', image, job.atlas);
      scene.add.rectangle(0, 0, 320, 180, 0x23262d).setOrigin(0);
      scene.add.image(160, 90, 'baked', '0002').setBlendMode(job.atlas.meta.blendMode);
      tick(16);
      return [...game.canvas.getContext('2d').getImageData(0, 0, 320, 180).data];
    }"""
    (drawn,) = run_in_phaser(script, [texture_of(tmp_path / "glow.json")], size=SIZE)
    expected = coins(job, 2, "dark")[..., 2::-1]
    assert expected.max() == 255
    assert np.abs(np.reshape(drawn, (180, 320, 4))[..., :3] - expected).max() <= 3


def test_a_sheet_spares_a_file_that_it_was_not_told_of(tmp_path):
    (tmp_path / "layout.json").write_text("[]")
    with pytest.raises(InputError, match=r"layout\.json: is in the way"):
        made(tmp_path / "layout.png", kind="sheet")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("layout.json", "[]")]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.webm", {"size": (1279, 720)}, "must be even: try 1280×720"),
        ("a.mp4", {"size": (0, 720)}, "16 to 4096 pixels"),
        ("a.mp4", {"fps": 0}, "1 to 240 frames a second"),
        ("a.gif", {"fps": 60}, "browsers slow a faster GIF down"),
        ("a.mp4", {"transparent": True}, "no transparent ground"),
        ("a.png", {"kind": "sheet", "strip": True}, "has no strip"),
        ("a.mp4", {"kind": "storyboard"}, r"should end in \.png"),
        ("a.png", {"kind": "poster"}, "not a format"),
        ("shots", {}, "--as sequence"),
        ("a.webm", {"transparent": True, "timeline": played(no_effects=True)}, "no effect plays"),
    ],
)
def test_a_bad_request_is_explained(tmp_path, name, options, cause):
    with pytest.raises(InputError, match=cause):
        made(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("row", FORMATS.values(), ids=list(FORMATS))
def test_a_cancel_or_a_full_disk_leaves_nothing(tmp_path, row):
    resource = pytest.importorskip("resource")
    job = job_of(tmp_path / f"out{row.suffix}", kind=row.name)

    def cancel(done):
        if done >= job.frames // 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        capture_offscreen(job, cancel)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match="cannot be written: File too large"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
        try:
            capture_offscreen(job, lambda done: None)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())
