"""The system's own FFmpeg, as a witness that shares no code with the one that the product bundles."""

import json
import shutil
import subprocess

import numpy as np
import pytest


def _run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    return subprocess.run([program, "-v", "error", *arguments], stdout=subprocess.PIPE, check=True).stdout


def ffmpeg(*arguments):
    return _run("ffmpeg", "-nostdin", "-y", *arguments)


def probe(path):
    """The file's streams by type, `video` and `audio`, with their frames counted by decoding them."""
    streams = json.loads(_run("ffprobe", "-count_frames", "-show_streams", "-of", "json", path))["streams"]
    return {stream["codec_type"]: stream for stream in streams}


def decode_rgb(path, size):
    """`[frame][row][column][R, G, B]`, by the file's own colour tags."""
    exact = "-sws_flags", "accurate_rnd+full_chroma_int"
    raw = ffmpeg("-i", path, *exact, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 3)


def decode_sound(path):
    return np.frombuffer(ffmpeg("-i", path, "-f", "f32le", "-"), "<f4").reshape(-1, 2)
