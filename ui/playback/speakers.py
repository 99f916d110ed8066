"""The timeline's sound on the default audio device, in step with the clock."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal, qInstallMessageHandler

from studio.base.time import Ticks
from ui.playback.clock import Clock
from ui.playback.feed import Feed, Source

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QMediaDevices

    from ui.playback.device import Output

_TOP_UP_MS = 5
_DEVICE_CHECK_MS = 1000
_NO_DEVICE = "No audio device was found."


@contextmanager
def _without_chatter() -> Iterator[None]:
    """Qt reports video backends, which nothing here uses, and a lack of sound, as the status bar does."""

    def report(_kind: object, _context: object, message: str) -> None:
        if not message.startswith(("No QtMultimedia backends", "PulseAudioService", "Using Qt multimedia")):
            print(message, file=sys.stderr)

    previous = qInstallMessageHandler(report)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)


class Speakers(QObject):
    """Silent until `open`, and whenever the clock is paused or going backwards."""

    changed = Signal()
    """`silent_reason` has changed."""

    def __init__(self, clock: Clock, source: Source, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.silent_reason: str | None = None
        """Why this machine can make no sound, as a sentence for the user."""
        self._clock = clock
        self._source = source
        self._devices: QMediaDevices | None = None
        self._output: Output | None = None
        self._feed: Feed | None = None
        self._top_ups = QTimer(self)
        self._top_ups.setTimerType(Qt.TimerType.PreciseTimer)
        self._top_ups.timeout.connect(self._top_up)
        self._device_checks = QTimer(self)
        self._device_checks.timeout.connect(self._choose_device)

    def open(self) -> None:
        """Find the device. This loads QtMultimedia, so call it once the window is showing."""
        try:
            from PySide6.QtMultimedia import QMediaDevices
        except ImportError as error:
            self._set_reason(f"Qt's sound library cannot be loaded ({error}).")
            return
        with _without_chatter():
            self._devices = QMediaDevices(self)
            self._devices.audioOutputs()
        self._devices.audioOutputsChanged.connect(self._choose_device)
        # That signal does not cover a device that was busy and is free again.
        self._device_checks.start(_DEVICE_CHECK_MS)
        self._choose_device()

    def close(self) -> None:
        self._device_checks.stop()
        self._devices = None
        self._drop_output()

    def resync(self) -> None:
        """Follow the clock after a play, pause, seek, or change of speed or loop. Returns at once."""
        if self._output is not None and not self._top_ups.isActive():
            self._top_ups.start(_TOP_UP_MS)

    def horizon(self) -> Ticks:
        """The earliest time whose samples the device does not have yet: a cue from then on is heard whole."""
        self._top_up()
        return self._feed.horizon() if self._feed else self._clock.now()

    def _choose_device(self) -> None:
        from ui.playback.device import Output

        if self._devices is None:
            return
        device = self._devices.defaultAudioOutput()
        if self._output is not None and self._output.device.id() == device.id():
            return
        self._drop_output()
        if device.isNull():
            self._set_reason(_NO_DEVICE)
        else:
            self._output = Output(device)
            self.resync()
            if self.silent_reason == _NO_DEVICE:
                self._set_reason(None)

    def _top_up(self) -> None:
        if (output := self._output) is None:
            return
        course = self._clock.course
        if not course.playing or course.speed < 0:
            self._fall_silent()
            return
        if self._feed is None or self._feed.since != course.since:
            output.start()
            self._feed = Feed(self._clock, self._source)
            self.resync()
        if not output.running:
            self._drop_output()
            self._set_reason(f"The audio device “{output.device.description()}” is not responding.")
            return
        if room := output.room():
            output.write(self._feed.take(room, queued=max(output.capacity() - room, 0)))
        if output.proven:
            self._set_reason(None)

    def _fall_silent(self) -> None:
        self._top_ups.stop()
        self._feed = None
        if self._output is not None:
            self._output.stop()

    def _drop_output(self) -> None:
        self._fall_silent()
        self._output = None

    def _set_reason(self, reason: str | None) -> None:
        if reason != self.silent_reason:
            self.silent_reason = reason
            self.changed.emit()
