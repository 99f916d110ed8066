"""Five seconds of the win to a 720p60 MP4 with sound, beside Phaser's two routes."""

from dataclasses import replace
from statistics import median
from time import perf_counter

import av
import numpy as np

from studio.base.time import SECOND
from studio.capture.job import CaptureJob
from studio.capture.shoot import Shoot
from tests.benchmark.peer import measure_peer
from tests.benchmark.rows import faster, target
from tests.samples import played, sample_root
from ui.drawing.offscreen import capture_offscreen
from ui.drawing.renderer import StageRenderer

_LUMA_OF_BGR = np.array([0.0722, 0.7152, 0.2126], np.float32) * 219 / 255


def luma_psnr(job):
    """Of every seventh frame in the file, against the picture that was drawn."""
    shoot, errors = Shoot(job, StageRenderer, lambda _done: None), []
    with av.open(job.output) as file:
        for index, (frame, time) in enumerate(zip(file.decode(video=0), shoot.times(), strict=True)):
            if index % 7 == 0:
                drawn = shoot.frame(time).pixels[..., :3] @ _LUMA_OF_BGR + 16
                errors.append(np.mean((frame.to_ndarray()[: frame.height] - drawn) ** 2))
    return 10 * np.log10(255**2 / np.mean(errors))


def win_job(folder):
    timeline = played()
    start = timeline.find_phase("win").start
    span = start, start + 5 * SECOND
    return CaptureJob(
        sample_root(), timeline.project, timeline.take, *span, 60, (1280, 720), folder / "a.mp4"
    )


def seconds(job):
    began = perf_counter()
    capture_offscreen(job, lambda _done: None)
    return perf_counter() - began


def measure(folder):
    peer, job = measure_peer("capture"), win_job(folder)
    seconds(replace(job, end=job.start + SECOND // 4))  # Start-up, which the peer's time leaves out too.
    ours, work = median(seconds(job) for _ in range(3)), "5 s of the win to a 720p60 MP4 with sound"
    faster(work, ours, "Phaser to WebCodecs, silent", peer["webcodecs_s"], 1.6, 2)
    faster("The same", ours, "Phaser to ffmpeg, silent", peer["ffmpeg_s"], 3.5, 6)
    psnr, size = luma_psnr(job), job.output.stat().st_size / 1e6
    target("Its luma PSNR", f"{psnr:.1f} dB in {size:.1f} MB", must=("42 dB", psnr >= 42))
