"""One sheet of a range's key moments, each with its time, its phase and the cues since the one before."""

import numpy as np

from studio.base.time import Ticks, timecode
from studio.capture.lettering import GOLD, GREY, PAPER, WHITE, letter, letter_both
from studio.capture.moments import cues_between, key_moments
from studio.capture.shoot import Shoot
from studio.capture.still import write_png
from studio.timeline.timeline import Timeline


def panel_times(timeline: Timeline, start: Ticks, end: Ticks, size: tuple[int, int]) -> list[Ticks]:
    return key_moments(timeline, start, end, _columns(size))


def _columns(size: tuple[int, int]) -> int:
    return 4 if size[0] >= size[1] else 6


def write_storyboard(shoot: Shoot) -> None:
    job, timeline = shoot.job, shoot.timeline
    width, height = job.size
    columns, moments = _columns(job.size), panel_times(timeline, job.start, job.end, job.size)
    text = max(min(job.size) // 18, 11)
    line, gap = text * 3 // 2, text * 3 // 2
    across, down, header = width + gap, height + 3 * line + gap, 2 * line + gap
    rows = -(-len(moments) // columns)
    sheet = np.full((header + rows * down, gap + columns * across, 4), PAPER, np.uint8)
    length = timecode(job.end - job.start, minute_digits=1)
    about = f"{job.project.settings.name}  ·  {length}  ·  seed {job.take.seed}"
    letter_both(sheet[gap // 2 : header - gap // 2, gap:-gap], job.title, about, text * 3 // 2, (GOLD, GREY))
    for number, (before, time) in enumerate(zip([job.start - 1, *moments], moments, strict=False)):
        row, column = divmod(number, columns)
        panel = sheet[header + row * down :, gap + column * across :][:, :width]
        panel[:height] = shoot.frame(time).pixels
        heading, *below = (panel[height + text // 4 + each * line :][:line] for each in range(3))
        name = f"{number + 1}  {timeline.phase_at(time).path}"
        letter_both(heading, name, timecode(time - job.start, minute_digits=1), text, (WHITE, GOLD))
        cues = zip(("Effects", "Sounds"), cues_between(timeline, before, time), strict=True)
        captions = [f"{kind}: {', '.join(names)}" for kind, names in cues if names]
        for place, caption in zip(below, captions, strict=False):
            letter(place, caption, text, GREY)
        shoot.progress((number + 1) * job.frames // len(moments))
    write_png(job.output, sheet)
