import numpy as np
import pytest

QAudioFormat = pytest.importorskip("PySide6.QtMultimedia", exc_type=ImportError).QAudioFormat


@pytest.mark.parametrize(
    ("rate", "channels", "name", "dtype", "full"),
    [(44_100, 2, "Int16", "i2", 2**15), (96_000, 6, "Int32", "i4", 2**31), (16_000, 1, "Float", "f4", 1)],
)
def test_a_tone_keeps_its_pitch_and_length_in_another_format(rate, channels, name, dtype, full):
    from ui.playback.device import Converter

    form = QAudioFormat()
    form.setSampleRate(rate)
    form.setChannelCount(channels)
    form.setSampleFormat(QAudioFormat.SampleFormat[name])
    tone = np.repeat(0.5 * np.sin(np.arange(48_000) * 2 * np.pi / 48), 2).reshape(-1, 2).astype(np.float32)
    data = b"".join(map(Converter(form), np.array_split(tone, 77)))
    left = np.frombuffer(data, dtype).reshape(-1, channels)[:, 0] / full
    assert len(left) == pytest.approx(rate, abs=rate / 500)
    assert np.abs(np.fft.rfft(left, rate)).argmax() == 1000
    assert 0.49 < left.max() < 0.72
