"""Sounds' outlines at any zoom, from peaks that are worked out once for each sound."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from studio.audio.samples import SAMPLE
from studio.base.time import Ticks
from studio.project.media import Media

_SAMPLES_A_PEAK = 16


class Waveforms:
    def __init__(self, media: Media) -> None:
        self.media, self.revision = media, media.revision
        self._peaks: dict[tuple[str, int], NDArray[np.float32]] = {}

    def picture(self, key: str, since: Ticks, scale: float, width: int, height: int, colour: str) -> QImage:
        """From `since` into the sound, at `scale` ticks to a pixel. Past its end, it repeats."""
        level = max(int(scale / (SAMPLE * _SAMPLES_A_PEAK)).bit_length(), 0)
        peaks = self._level(key, level)
        samples = ((since + (np.arange(width) + 0.5) * scale) // SAMPLE) % max(len(self.media.sound(key)), 1)
        reach = peaks[samples.astype(np.int64) // (_SAMPLES_A_PEAK << level)] * height / 2
        inside = np.abs(np.arange(height) - (height - 1) / 2)[:, None] <= np.maximum(reach, 0.5)
        pixels = inside * np.uint32(QColor(colour).rgba())
        return QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()

    def _level(self, key: str, level: int) -> NDArray[np.float32]:
        """Each level has half as many peaks as the last. The loudest is 1."""
        if (key, level) not in self._peaks:
            finer = self._level(key, level - 1) if level else np.abs(self.media.sound(key)).ravel()
            group = 2 if level else 2 * _SAMPLES_A_PEAK
            peaks = np.maximum.reduceat(np.append(finer, 0), np.arange(0, len(finer) + 1, group))
            self._peaks[key, level] = (peaks / max(peaks.max(), 0.05)).astype(np.float32)
        return self._peaks[key, level]
