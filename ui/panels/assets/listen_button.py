"""A button that plays one sound, apart from the timeline."""

import asyncio

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton

from studio.audio.cue import SoundCue
from studio.audio.mixer import mix
from studio.audio.samples import SAMPLE, SAMPLE_RATE, Samples
from ui.playback.clock import Clock
from ui.playback.speakers import Speakers
from ui.style.theme import icon
from ui.workbench import Workbench

_TAIL_S = 0.3


class ListenButton(QPushButton):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(icon("mdi6.play", "mdi6.stop"), "Listen")
        self.setAccessibleName("Listen")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self._bench = bench
        self._samples: Samples | None = None
        self._playing: asyncio.Task[None] | None = None
        self.toggled.connect(self._toggle)

    def offer(self, samples: Samples | None) -> None:
        if samples is not self._samples:
            self.setChecked(False)
            self._samples = samples
        self.setHidden(samples is None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setChecked(False)

    def _toggle(self, on: bool) -> None:
        if self._playing:
            self._playing.cancel()
        if on and self._samples is not None:
            self._playing = self._bench.tasks.start(self._play(self._samples))

    async def _play(self, samples: Samples) -> None:
        self._bench.transport.pause()
        clock, cues = Clock(), [SoundCue(key="", start=0)]
        clock.bounds = 0, (len(samples) + SAMPLE_RATE) * SAMPLE
        speakers = Speakers(
            clock, lambda start, count, speed: mix(cues, lambda _: samples, start, count, speed)
        )
        try:
            clock.play()
            speakers.open()
            if speakers.silent_reason:
                self._bench.notice.emit(speakers.silent_reason)
            clock.seek(0)
            await asyncio.sleep(len(samples) / SAMPLE_RATE + _TAIL_S)
        finally:
            speakers.close()
        self.setChecked(False)
