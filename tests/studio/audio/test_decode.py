import wave

import numpy as np
import pytest

from studio.audio.decode import MAX_MINUTES, read_sound
from studio.base.errors import InputError
from tests.ffmpeg import ffmpeg


def write_wav(path, samples, rate):
    with wave.open(str(path), "wb") as file:
        file.setparams((samples.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


def burst(rate):
    """Two seconds of mono, with a tone at half level from 100 ms to 300 ms."""
    seconds = np.arange(2 * rate) / rate
    return (0.5 * np.cos(2 * np.pi * 1000 * seconds) * ((seconds >= 0.1) & (seconds < 0.3)))[:, None]


@pytest.mark.parametrize("rate", [22_050, 44_100, 48_000])
@pytest.mark.parametrize(
    ("suffix", "codec"),
    [("wav", "pcm_s24le"), ("mp3", "libmp3lame"), ("m4a", "aac"), ("ogg", "libvorbis"), ("ogg", "libopus")],
)
def test_every_format_keeps_its_attack_length_and_level(tmp_path, suffix, codec, rate):
    path = tmp_path / f"sound é #1.{suffix}"
    ffmpeg("-i", write_wav(tmp_path / "source.wav", burst(rate), rate), "-c:a", codec, path)
    samples = read_sound(path)
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(96_000, abs=48)
    assert np.argmax(samples[:, 0] > 0.25) == pytest.approx(4800, abs=24)
    assert samples[6000:12_000].std(axis=0) == pytest.approx([0.5 / 2**0.5] * 2, rel=0.08)


def test_stereo_keeps_its_sides(tmp_path):
    samples = read_sound(write_wav(tmp_path / "left.wav", burst(48_000) * [1, 0], 48_000))
    assert samples.max(axis=0) == pytest.approx([0.5, 0], abs=0.001)


def test_the_centre_of_surround_sound_is_in_both_ears(tmp_path):
    samples = read_sound(write_wav(tmp_path / "six.wav", burst(48_000) * [0, 0, 1, 0, 0, 0], 48_000))
    assert samples[:, 0].max() == samples[:, 1].max() > 0.1


def test_a_title_in_a_windows_code_page_is_harmless(tmp_path):
    path = tmp_path / "titled.wav"
    ffmpeg("-i", write_wav(tmp_path / "source.wav", burst(48_000), 48_000), "-metadata", "title=Cafe", path)
    path.write_bytes(path.read_bytes().replace(b"Cafe", "Café".encode("cp1252")))
    assert len(read_sound(path)) == 96_000


def test_content_decides_the_format_not_the_name(tmp_path):
    assert len(read_sound(write_wav(tmp_path / "really-wav.mp3", burst(48_000), 48_000))) == 96_000


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"not a sound at all",
        b"RIFF\x24\x00\x00\x00WAVEfmt ",
        b"ffconcat version 1.0\nfile other.wav\n",
        b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nother.wav\n#EXT-X-ENDLIST\n",
    ],
)
@pytest.mark.parametrize("name", ["bad.wav", "bad.mp3", "bad.m3u8"])
def test_anything_else_is_refused_and_a_playlist_is_not_followed(tmp_path, monkeypatch, content, name):
    monkeypatch.chdir(tmp_path)
    write_wav(tmp_path / "other.wav", burst(48_000), 48_000)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: is not a WAV, MP3, M4A or OGG"):
        read_sound(tmp_path / name)


def test_a_missing_or_empty_sound_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.wav: cannot be read"):
        read_sound(tmp_path / "gone.wav")
    with pytest.raises(InputError, match=r"empty\.wav: has no sound"):
        read_sound(write_wav(tmp_path / "empty.wav", np.zeros((0, 1)), 48_000))


@pytest.mark.parametrize("rate", [1, 1000])
def test_a_sound_past_the_limit_is_refused(tmp_path, rate):
    with pytest.raises(InputError, match=f"limit for a sound, {MAX_MINUTES} minutes"):
        read_sound(write_wav(tmp_path / "long.wav", np.zeros((700_000, 1)), rate))


@pytest.mark.parametrize("suffix", ["wav", "mp3", "m4a", "ogg"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path, suffix):
    path = tmp_path / f"sound.{suffix}"
    ffmpeg("-i", write_wav(tmp_path / "source.wav", burst(8000), 8000), path)
    whole = np.fromfile(path, np.uint8)
    random = np.random.default_rng(0)
    refused = 0
    for _ in range(40):
        damaged = whole[: random.choice([len(whole), random.integers(1, len(whole))])].copy()
        damaged[random.integers(0, min(len(damaged), random.choice([60, 10**6])), 4)] = random.integers(256)
        damaged.tofile(path)
        try:
            assert np.isfinite(read_sound(path)).all()
        except InputError:
            refused += 1
    assert refused
