"""The burnt-in strip. It lies below the picture, so it hides none of the game."""

import numpy as np

from studio.audio.samples import SAMPLE
from studio.base.time import Ticks, frame_at, timecode
from studio.capture.frames import RenderedFrame
from studio.capture.job import CaptureJob
from studio.capture.lettering import GOLD, GREY, PAPER, WHITE, letter, letter_both
from studio.project.media import Media
from studio.timeline.intervals import Intervals
from studio.timeline.timeline import Timeline


class Strip:
    def __init__(self, job: CaptureJob, timeline: Timeline, media: Media) -> None:
        width, self._top = job.size
        self._job, self._timeline = job, timeline
        self._text_size = text = max(min(job.size) // 40, 11)
        line, margin = text * 3 // 2, text // 3
        self.size = width, self._top + 2 * (line + margin)
        self._pixels = np.empty((self.size[1], width, 4), np.uint8)
        self._blank = np.full_like(self._pixels[self._top :], PAPER)
        lines = self._pixels[self._top + margin : -margin, 2 * margin : -2 * margin]
        self._upper, self._lower = lines[:line], lines[line:]
        ends = (
            cue.stop + cue.fade_out
            if cue.loop
            else min(cue.stop + cue.fade_out, cue.start + len(media.sound(cue.key)) * SAMPLE)
            for cue in timeline.sounds
        )
        self._sounding = Intervals(
            (cue.key, cue.start, end) for cue, end in zip(timeline.sounds, ends, strict=True)
        )

    def sounds_at(self, time: Ticks) -> list[str]:
        """The newest first."""
        cues = (self._timeline.sounds[number] for number in self._sounding.at(time))
        return list(dict.fromkeys(cue.key for cue in sorted(cues, key=lambda cue: -cue.start)))

    def under(self, frame: RenderedFrame, time: Ticks) -> RenderedFrame:
        job, size = self._job, self._text_size
        left, top, right, bottom = frame.changed or (0, self._top, 0, self._top)
        self._pixels[top:bottom, left:right] = frame.pixels[top:bottom, left:right]
        self._pixels[self._top :] = self._blank
        if job.is_still:
            clock = timecode(max(time, 0), minute_digits=1)
        else:
            elapsed = time - job.start
            clock = f"{timecode(elapsed, minute_digits=1)}  ·  frame {frame_at(elapsed, job.fps) + 1:04}"
        letter_both(self._upper, job.title, clock, size, (GOLD, WHITE))
        where = f"{self._timeline.phase_at(time).path}  ·  seed {job.take.seed}"
        taken = letter(self._lower, where, size, WHITE)
        if sounds := self.sounds_at(time):
            letter(self._lower[:, taken + size :], f"sound: {', '.join(sounds)}", size, GREY, right=True)
        return RenderedFrame(self._pixels, (0, top, *self.size))
