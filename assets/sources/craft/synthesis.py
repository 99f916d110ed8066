"""Small instruments, a room to play them in, and WAV output."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import signal
from scipy.io import wavfile

from assets.sources.craft.canvas import Field

RATE = 48_000


def clock(seconds: float) -> Field:
    return np.arange(round(seconds * RATE)) / RATE


def pitch_hz(midi_note: float) -> float:
    return float(440 * 2 ** ((midi_note - 69) / 12))


def noise(seconds: float, low_hz: float, high_hz: float, seed: int) -> Field:
    white = np.random.default_rng(seed).standard_normal(round(seconds * RATE))
    band = signal.sosfilt(signal.butter(2, (low_hz, high_hz), "bandpass", fs=RATE, output="sos"), white)
    return np.asarray(band / band.std())


def struck(hz: float, decay_s: float, partials: Iterable[tuple[float, float]]) -> Field:
    """Partials, each a (frequency ratio, level), of which the higher die sooner."""
    t = clock(decay_s * 8)
    tone = np.zeros_like(t)
    for ratio, level in partials:
        if hz * ratio < 16_000:
            tone += level * np.sin(2 * np.pi * hz * ratio * t) * np.exp(-t * ratio**0.7 / decay_s)
    return np.asarray(tone * np.minimum(t / 0.0008, 1))


def bell(midi_note: float, decay_s: float) -> Field:
    partials = (1, 1), (1.003, 0.3), (2, 0.4), (3.01, 0.16), (4.07, 0.14), (5.43, 0.06)
    return struck(pitch_hz(midi_note), decay_s, partials)


def pluck(midi_note: float, decay_s: float) -> Field:
    return struck(pitch_hz(midi_note), decay_s, ((n, n**-1.4) for n in range(1, 10)))


def clink(hz: float) -> Field:
    """One coin on another: a thin disc's modes are not in tune with each other."""
    return struck(hz, 0.06, ((1, 1), (1.012, 0.6), (1.73, 0.7), (2.33, 0.6), (3.91, 0.3)))


def mix(seconds: float, events: Iterable[tuple[float, Field, float]], loop: bool = False) -> Field:
    """Stereo from (start in seconds, sound, pan from -1 to 1). In a loop, tails wrap round to the start."""
    track = np.zeros((round(seconds * RATE), 2))
    for start_s, sound, pan in events:
        where = round(start_s * RATE) + np.arange(len(sound))
        kept = loop | (where < len(track))
        gains = np.sqrt([(1 - pan) / 2, (1 + pan) / 2])
        np.add.at(track, where[kept] % len(track), sound[kept, None] * gains)
    return track


def reverberate(track: Field, wet: float, loop: bool = False) -> Field:
    t = clock(0.9)
    room = np.stack([noise(0.9, 300, 7000, seed) * np.exp(-t / 0.16) * (t > 0.012) for seed in (1, 2)], 1)
    room /= np.linalg.norm(room, axis=0)
    size = len(track) if loop else len(track) + len(room)
    echo = np.fft.irfft(np.fft.rfft(track, size, 0) * np.fft.rfft(room, size, 0), size, 0)
    return np.asarray(track + wet * echo[: len(track)])


def faded(track: Field, fade_out_s: float) -> Field:
    """Start and end on silence, with an attack too short to soften the sound."""
    t = np.arange(len(track)) / RATE
    gain = np.minimum(t / 0.0004, 1) * np.sin(np.minimum(t[::-1] / fade_out_s, 1) * np.pi / 2) ** 2
    return np.asarray(track * gain[:, None])


def write_wav(track: Field, path: Path, peak_db: float = -6) -> None:
    """16-bit, peaking low enough to leave room for other sounds."""
    wavfile.write(
        path, RATE, np.rint(track / np.abs(track).max() * 10 ** (peak_db / 20) * 32767).astype(np.int16)
    )
