"""One audio output, fed with the mixer's samples. Importing this loads QtMultimedia, which can fail."""

from PySide6.QtCore import QElapsedTimer, QIODevice
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink

from studio.audio.samples import SAMPLE_RATE, Samples, to_audio_frame

BUFFER_MS = 64
"""Rides out a dropped frame. PulseAudio keeps a quarter of it for the hardware."""

_PATIENCE_MS = 3000
"""Long enough for a sleeping or wireless device to wake."""

_FFMPEG_NAMES = {
    QAudioFormat.SampleFormat.UInt8: "u8",
    QAudioFormat.SampleFormat.Int16: "s16",
    QAudioFormat.SampleFormat.Int32: "s32",
    QAudioFormat.SampleFormat.Float: "flt",
}


def mixer_format() -> QAudioFormat:
    form = QAudioFormat()
    form.setSampleRate(SAMPLE_RATE)
    form.setChannelCount(2)
    form.setSampleFormat(QAudioFormat.SampleFormat.Float)
    return form


class Converter:
    """Turns a run of the mixer's samples into the bytes of another rate, channel count or sample format."""

    def __init__(self, form: QAudioFormat) -> None:
        import av

        name = _FFMPEG_NAMES[form.sampleFormat()]
        self._resampler = av.AudioResampler(name, f"{form.channelCount()}c", form.sampleRate())

    def __call__(self, samples: Samples) -> bytes:
        frames = self._resampler.resample(to_audio_frame(samples))
        return b"".join(frame.to_ndarray().tobytes() for frame in frames)


class Output:
    """Counts in the mixer's samples, whatever the device's own format is."""

    def __init__(self, device: QAudioDevice) -> None:
        self.device = device
        self._format = (
            mixer_format() if device.isFormatSupported(mixer_format()) else device.preferredFormat()
        )
        self._sink = QAudioSink(device, self._format)
        self._stream: QIODevice | None = None
        self._converter: Converter | None = None
        self._unsent = b""
        self._writes = 0
        self._since_write = QElapsedTimer()

    def start(self) -> None:
        """Begin again with an empty buffer."""
        self.stop()
        self._converter = None if self._format == mixer_format() else Converter(self._format)
        self._sink.setBufferSize(self._format.bytesForDuration(BUFFER_MS * 1000))
        self._stream = self._sink.start()
        self._writes = 0
        self._since_write.start()

    def stop(self) -> None:
        if self._stream is not None:
            self._sink.reset()  # `stop` would block until the buffer had played.
        self._stream = None
        self._unsent = b""

    @property
    def running(self) -> bool:
        # The enum's home moved from QAudio to QtAudio, and versions differ in which they return.
        if self._stream is None or self._sink.state().name == "StoppedState":
            return False
        # Qt 6.12 still calls a PulseAudio device active when it has gone. It only stops making room.
        return self.room() > 0 or not self._since_write.hasExpired(_PATIENCE_MS)

    @property
    def proven(self) -> bool:
        """Whether it has played some of what it was given, and taken more."""
        return self._writes > 1

    def room(self) -> int:
        """How many samples `write` would take now."""
        return self._samples_in(self._sink.bytesFree())

    def capacity(self) -> int:
        return self._samples_in(self._sink.bufferSize())

    def write(self, samples: Samples) -> None:
        if self._stream is not None:
            data = self._unsent + (self._converter(samples) if self._converter else samples.tobytes())
            self._unsent = data[max(self._stream.write(data), 0) :]
            self._writes += 1
            self._since_write.start()

    def _samples_in(self, size: int) -> int:
        return self._format.framesForBytes(size) * SAMPLE_RATE // self._format.sampleRate()
