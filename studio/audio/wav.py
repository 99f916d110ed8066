"""Writing samples as a WAV file."""

import wave
from pathlib import Path

import numpy as np

from studio.audio.samples import SAMPLE_RATE, Samples

_FULL_SCALE = 2**15


def write_wav(samples: Samples, path: Path) -> None:
    levels = np.clip(np.rint(samples * _FULL_SCALE), -_FULL_SCALE, _FULL_SCALE - 1)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(levels.astype("<i2").tobytes())
