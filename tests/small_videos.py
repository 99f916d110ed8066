"""Clips made by PyAV and Pillow, with each frame's number as its brightness."""

import av
import numpy as np
from PIL import Image

FRAMES, FPS, STEP = 50, 30, 5


def grey(frame):
    return Image.new("RGB", (64, 36), (STEP * frame,) * 3)


def write_video(path, video_codec, audio_codec):
    """With a click at exactly one second."""
    with av.open(str(path), "w") as file:
        video = file.add_stream(video_codec, FPS, {"g": "12"}, width=64, height=36, pix_fmt="yuv420p")
        audio = file.add_stream(audio_codec, 48_000, layout="mono")
        for frame in range(FRAMES):
            file.mux(video.encode(av.VideoFrame.from_image(grey(frame))))
        samples = np.zeros((1, 80_000), np.float32)
        samples[0, 48_000:48_100] = 0.8
        sound = av.AudioFrame.from_ndarray(samples, "flt", "mono")
        sound.sample_rate, sound.pts = 48_000, 0
        file.mux([*audio.encode(sound), *audio.encode(), *video.encode()])


def make(path):
    if path.suffix == ".gif":
        lengths = [10 * (round(100 * (n + 1) / FPS) - round(100 * n / FPS)) for n in range(FRAMES)]
        grey(0).save(path, save_all=True, append_images=map(grey, range(1, FRAMES)), duration=lengths)
    elif path.suffix:
        write_video(path, *{".mp4": ("libx264", "aac"), ".webm": ("libvpx-vp9", "libopus")}[path.suffix])
    else:
        path.mkdir()
        for frame in range(FRAMES):
            grey(frame).save(path / f"{frame:04}.png")
    return path
