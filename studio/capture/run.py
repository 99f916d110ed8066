"""Carries out a capture with a renderer that it is handed. Only a video or a GIF loads the encoders."""

from collections.abc import Callable

from studio.capture.job import CaptureJob
from studio.capture.sheet import write_sheet
from studio.capture.shoot import MakeRenderer, Shoot
from studio.capture.still import write_png, write_sequence
from studio.capture.storyboard import write_storyboard
from studio.project.own_files import refuse_own


def _video(shoot: Shoot) -> None:
    from studio.capture.video import write_video

    job = shoot.job
    write_video(
        job.output,
        shoot.frames(),
        size=shoot.size,
        fps=job.fps,
        samples=shoot.samples,
        transparent=job.transparent,
        compact=job.compact,
    )


def _gif(shoot: Shoot) -> None:
    from studio.capture.gif import write_gif

    write_gif(shoot)


_WRITERS: dict[str, Callable[[Shoot], None]] = {
    "mp4": _video,
    "webm": _video,
    "gif": _gif,
    "png": lambda shoot: write_png(shoot.job.output, next(shoot.frames()).pixels),
    "sequence": lambda shoot: write_sequence(shoot.job.output, shoot.frames(), shoot.job.frames),
    "storyboard": write_storyboard,
    "sheet": write_sheet,
}


def run_capture(job: CaptureJob, make_renderer: MakeRenderer, progress: Callable[[int], None]) -> None:
    """`progress` hears how many of `job.frames` are drawn, and may raise to cancel."""
    refuse_own(job.root, job.project, job.output)
    _WRITERS[job.format.name](Shoot(job, make_renderer, progress))
