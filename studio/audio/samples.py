"""Sound in the one form that the mixer, the speakers and the encoders share."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from studio.base.time import SECOND, Ticks

if TYPE_CHECKING:
    from av import AudioFrame

Samples: TypeAlias = NDArray[np.float32]
"""`[sample][left, right]` at `SAMPLE_RATE`, where full level is 1."""

SAMPLE_RATE = 48_000
SAMPLE: Ticks = SECOND // SAMPLE_RATE


def silence(count: int) -> Samples:
    return np.zeros((count, 2), np.float32)


def sample_step(speed: float) -> Ticks:
    """The timeline time between two samples played at `speed`. It is whole, so that blocks join exactly."""
    return round(SAMPLE * speed)


def to_audio_frame(samples: Samples) -> "AudioFrame":
    from av import AudioFrame

    frame = AudioFrame.from_ndarray(np.ascontiguousarray(samples).reshape(1, -1), "flt", "stereo")
    frame.sample_rate = SAMPLE_RATE
    return frame
